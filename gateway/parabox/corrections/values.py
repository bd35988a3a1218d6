"""The values of corrections: how they are spelt, and what a result has in their place."""

import re
from collections.abc import Iterable
from typing import Any

from parabox_core.category import parse_category
from parabox_core.correction import Correction, Layer, Side
from parabox_core.document import Span, Token
from parabox_core.errors import ParaboxError
from parabox_core.formats.spelling import (
    read_span,
    read_value,
    write_roles,
    write_span,
    write_value,
)
from parabox_core.result import Result
from parabox_core.semtags import SEMTAGS

TOKEN_LAYERS = (Layer.SYM, Layer.SEM, Layer.CAT, Layer.SNS, Layer.ROL, Layer.ANTECEDENT)

_SENSE = re.compile(r"[^\s\"]+\.[nvar]\.\d\d")
_ROLE = re.compile(r"[\w-]+")


def parse_value(layer: Layer, text: str) -> Any:
    """The value as a token's field holds it; for a link, the spans on the other side."""
    text = text.strip()
    match layer:
        case Layer.SYM:
            return read_value(text)
        case Layer.SEM if text.upper() in SEMTAGS:
            return text.upper()
        case Layer.SEM:
            raise ParaboxError(f"'{text}' is not a semantic tag")
        case Layer.CAT:
            return parse_category(text)
        case Layer.SNS if text in ("", "O"):
            return ""
        case Layer.SNS if _SENSE.fullmatch(text):
            return text
        case Layer.SNS:
            raise ParaboxError(f"'{text}' is not a sense such as dog.n.01")
        case Layer.ROL:
            roles = tuple(text.removeprefix("[").removesuffix("]").replace(",", " ").split())
            if not all(map(_ROLE.fullmatch, roles)):
                raise ParaboxError(f"'{text}' is not a list of roles such as [Theme,Agent]")
            return roles
        case Layer.ANTECEDENT:
            return read_span(text) if text else None
        case Layer.LINK:
            return tuple(sorted(set(map(read_span, text.split()))))
    if text:
        raise ParaboxError("a boundary is given by the span alone, so the value must be empty")
    return None


def spell_value(layer: Layer, value: Any) -> str:
    match layer:
        case Layer.SNS:
            return write_value(value)
        case Layer.ROL:
            return write_roles(value)
        case Layer.ANTECEDENT:
            return _spell_spans([value] if value else [])
        case Layer.LINK:
            return _spell_spans(value)
    return "" if value is None else str(value)


def _spell_spans(spans: Iterable[Span]) -> str:
    return " ".join(map(write_span, spans))


def span_of(part: Token | Correction) -> Span:
    return part.start, part.end


def layer_values(result: Result, side: Side, layer: Layer) -> dict[Span, Any]:
    """What a result has in one layer of one side, by span."""
    document, other = result.document, result.source
    if side is Side.SOURCE:
        if other is None:
            return {}
        document, other = other, document
    if layer is Layer.SENTENCE:
        return {(s.tokens[0].start, s.tokens[-1].end): None for s in document.sentences}
    tokens = document.tokens
    if layer is Layer.TOK:
        return {span_of(token): None for token in tokens if not token.is_empty_element}
    if layer is not Layer.LINK:
        return {span_of(token): getattr(token, layer.value) for token in tokens}
    others = other.tokens if other else ()
    linked: dict[Span, set[Span]] = {span_of(token): set() for token in tokens}
    for link in result.links:
        own, far = (link.source, link.target) if side is Side.SOURCE else (link.target, link.source)
        linked[span_of(tokens[own])].add(span_of(others[far]))
    return {span: tuple(sorted(spans)) for span, spans in linked.items()}


def checked_layer(result: Result, layer: Layer) -> list[Correction]:
    """The corrections that mark one layer of a translation as gold, just as it stands."""
    return [
        Correction(Side.TARGET, start, end, layer, spell_value(layer, value), checked=True)
        for (start, end), value in layer_values(result, Side.TARGET, layer).items()
        if start < end and (value or layer not in (Layer.SEM, Layer.CAT))
    ]
