"""The corrections of one request, sorted into those that apply and those that cannot."""

from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from parabox.corrections.boundaries import resegmented, trimmed
from parabox.corrections.values import TOKEN_LAYERS, parse_value, span_of, spell_value
from parabox_core.alignment import Alignment, Evidence, Link
from parabox_core.correction import Correction, Layer, Side
from parabox_core.document import Document, Sentence, Span
from parabox_core.errors import LimitError, ParaboxError
from parabox_core.limits import MAX_CORRECTIONS
from parabox_core.result import Conflict


class Accepted(NamedTuple):
    given: Correction
    span: Span
    """Without the white space that a selection may take in."""
    value: Any


@dataclass(frozen=True, slots=True)
class Corrections:
    given: tuple[Correction, ...] = ()
    accepted: tuple[Accepted, ...] = ()
    rejected: tuple[Conflict, ...] = ()
    _layers: Mapping[tuple[Side, Span], Mapping[str, Any]] = field(default_factory=dict)

    @staticmethod
    def of(given: Sequence[Correction], source_text: str, target_text: str) -> "Corrections":
        """Where two contradict each other the later one applies, and the earlier is reported."""
        if not given:
            return NO_CORRECTIONS
        if len(given) > MAX_CORRECTIONS:
            raise LimitError(f"a document may have {MAX_CORRECTIONS:,} corrections at most")
        texts = {Side.SOURCE: source_text, Side.TARGET: target_text}
        claims = _Claims()
        accepted, rejected = [], []
        for correction in reversed(given):
            correction = correction._replace(
                side=Side(correction.side), layer=Layer(correction.layer)
            )
            try:
                candidate = _understood(correction, texts[correction.side])
            except ParaboxError as error:
                message = f"{describe(correction)} cannot be met: {error}"
                rejected.append(Conflict("unmet", message, correction))
                continue
            if rival := claims.rival_of(candidate):
                message = f"{describe(correction)} is contradicted by {describe(rival)}"
                rejected.append(Conflict("contradicted", message, correction))
            else:
                claims.add(candidate)
                accepted.append(candidate)
        return _indexed(tuple(given), accepted[::-1], rejected[::-1])

    @property
    def has_checked(self) -> bool:
        return any(correction.given.checked for correction in self.accepted)

    def without_checked(self) -> "Corrections":
        return _indexed(self.given, [c for c in self.accepted if not c.given.checked], ())

    @property
    def constraints(self) -> list[Correction]:
        """What the projector must respect. Any corrected token keeps its boundaries."""
        on_words = [c for c in self._on(Side.TARGET) if _claims_token(c)]
        spans = dict.fromkeys(correction.span for correction in on_words)
        return [Correction(Side.TARGET, *span, Layer.TOK) for span in spans] + [
            Correction(Side.TARGET, *span, given.layer, spell_value(given.layer, value))
            for given, span, value in on_words
            if given.layer in TOKEN_LAYERS and given.layer is not Layer.ANTECEDENT
        ]

    def set_boundaries(self, document: Document, side: Side) -> Document:
        if not (own := self._on(side)):
            return document
        tokens = {correction.span for correction in own if _claims_token(correction)}
        sentences = {span for given, span, _ in own if given.layer is Layer.SENTENCE}
        return resegmented(document, tokens, sentences)

    def set_layers(self, document: Document, side: Side, offset: int = 0) -> Document:
        """`offset` is where the document starts, if it is a passage of the corrected one."""
        if not self._layers:
            return document

        def corrected(sentence: Sentence) -> Sentence:
            tokens = []
            for token in sentence.tokens:
                values = dict(
                    self._layers.get((side, (offset + token.start, offset + token.end)), {})
                )
                if antecedent := values.get(Layer.ANTECEDENT):
                    start, end = antecedent[0] - offset, antecedent[1] - offset
                    is_inside = start >= 0 and end <= len(document.text)
                    values[Layer.ANTECEDENT] = (start, end) if is_inside else None
                tokens.append(token._replace(**values))
            fits = all(new.cat is old.cat for new, old in zip(tokens, sentence.tokens, strict=True))
            return Sentence(tuple(tokens), sentence.derivation if fits else None)

        return replace(document, sentences=tuple(map(corrected, document.sentences)))

    def set_links(self, alignment: Alignment, source: Document, target: Document) -> Alignment:
        """A corrected token has the links that the person gave it, and no others."""
        wanted = [c for c in self.accepted if c.given.layer is Layer.LINK]
        if not wanted:
            return alignment
        index_of = {
            side: {span_of(token): index for index, token in enumerate(document.tokens)}
            for side, document in ((Side.SOURCE, source), (Side.TARGET, target))
        }
        settled: dict[Side, set[int]] = {Side.SOURCE: set(), Side.TARGET: set()}
        fixed: set[tuple[int, int]] = set()
        for given, span, spans in wanted:
            if (own := index_of[given.side].get(span)) is None:
                continue
            settled[given.side].add(own)
            others = index_of[Side.TARGET if given.side is Side.SOURCE else Side.SOURCE]
            for other in (others[far] for far in spans if far in others):
                fixed.add((own, other) if given.side is Side.SOURCE else (other, own))
        free = [
            link
            for link in alignment.links
            if link.source not in settled[Side.SOURCE] and link.target not in settled[Side.TARGET]
        ]
        links = [Link(*ends, 1.0, Evidence.FOR, fixed=True) for ends in fixed]
        return replace(alignment, links=tuple(sorted(free + links)))

    def _on(self, side: Side) -> list[Accepted]:
        return [correction for correction in self.accepted if correction.given.side is side]


NO_CORRECTIONS = Corrections()


def describe(correction: Correction) -> str:
    side, start, end, layer, value, _ = correction
    return f"the correction of {side} {start},{end} to {layer}" + (f" {value}" if value else "")


def _understood(correction: Correction, text: str) -> Accepted:
    start, end = span_of(correction)
    if not 0 <= start <= end <= len(text):
        raise ParaboxError(f"its span is not within the text's {len(text)} characters")
    span = trimmed(text, start, end)
    is_boundary = correction.layer in (Layer.TOK, Layer.SENTENCE)
    if span[0] == span[1] and (is_boundary or start < end):
        raise ParaboxError("its span holds no text")
    return Accepted(correction, span, parse_value(correction.layer, correction.value))


def _indexed(
    given: tuple[Correction, ...], accepted: Sequence[Accepted], rejected: Sequence[Conflict]
) -> Corrections:
    layers: dict[tuple[Side, Span], dict[str, Any]] = defaultdict(dict)
    for correction, span, value in accepted:
        if correction.layer in TOKEN_LAYERS:
            layers[correction.side, span][correction.layer.value] = value
    return Corrections(given, tuple(accepted), tuple(rejected), dict(layers))


def _claims_token(correction: Accepted) -> bool:
    """A value for a span says that the span is one token, whatever a later tokenizer thinks."""
    start, end = correction.span
    return correction.given.layer is not Layer.SENTENCE and start < end


class _Claims:
    """The spans and values that corrections have taken so far."""

    def __init__(self) -> None:
        self._values: dict[tuple[Side, Span, Layer], Accepted] = {}
        self._spans: dict[tuple[Side, bool], list[Span]] = defaultdict(list)
        self._owners: dict[tuple[Side, bool, Span], Correction] = {}

    def rival_of(self, candidate: Accepted) -> Correction | None:
        given, span, value = candidate
        same_place = self._values.get((given.side, span, given.layer))
        if same_place and same_place.value != value:
            return same_place.given
        if span[0] == span[1]:
            return None
        kind = given.side, given.layer is Layer.SENTENCE
        spans = self._spans[kind]
        index = bisect_left(spans, span)
        for other in spans[max(index - 1, 0) : index + 1]:
            if other != span and other[0] < span[1] and span[0] < other[1]:
                return self._owners[(*kind, other)]
        return None

    def add(self, correction: Accepted) -> None:
        given, span, _ = correction
        self._values[given.side, span, given.layer] = correction
        kind = given.side, given.layer is Layer.SENTENCE
        if span[0] < span[1] and (*kind, span) not in self._owners:
            self._owners[(*kind, span)] = given
            insort(self._spans[kind], span)
