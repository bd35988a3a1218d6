"""Segments a document anew, so that given spans are its tokens and sentences."""

from bisect import bisect_left
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from parabox_core.document import Document, Sentence, Span, Token


def resegmented(
    document: Document, token_spans: Collection[Span], sentence_spans: Collection[Span]
) -> Document:
    """The spans of one kind do not overlap. A sentence that is unchanged keeps its derivation."""
    tokens = _with_tokens(document, sorted(token_spans))
    starts = {sentence.tokens[0].start for sentence in document.sentences}
    ordered = sorted(starts)
    for start, end in sentence_spans:
        starts -= set(ordered[bisect_left(ordered, start) : bisect_left(ordered, end)])
    starts |= {offset for span in sentence_spans for offset in span}
    boundaries = sorted(starts)

    unchanged = {sentence.tokens: sentence for sentence in document.sentences}
    # An empty element at a sentence's very end is taken for the start of the next.
    groups = groupby(tokens, key=lambda token: bisect_left(boundaries, token.start + 1))
    sentences = (tuple(group) for _, group in groups)
    return replace(document, sentences=tuple(unchanged.get(s) or Sentence(s) for s in sentences))


def _with_tokens(document: Document, spans: Sequence[Span]) -> list[Token]:
    """A new token has the layers of the old one that it shares most characters with."""
    ends = [end for _, end in spans]
    kept: list[Token] = []
    donors: dict[Span, tuple[int, Token]] = {}
    for token in document.tokens:
        overlapping = []
        for index in range(bisect_left(ends, token.start + 1), len(spans)):
            start, end = spans[index]
            if start >= token.end:
                break
            overlapping.append((start, end))
            shared = min(end, token.end) - max(start, token.start)
            if shared >= donors.get((start, end), (0,))[0]:
                donors[start, end] = shared, token
        kept += _remains(document.text, token, overlapping) if overlapping else [token]
    for span in spans:
        donor = donors[span][1] if span in donors else Token("", 0, 0)
        kept.append(_moved(donor, document.text, *span))
    return sorted(kept, key=lambda token: (token.start, token.end))


def _remains(text: str, token: Token, taken: Sequence[Span]) -> Iterator[Token]:
    edges = [token.start, *(offset for span in taken for offset in span), token.end]
    for start, end in zip(edges[::2], edges[1::2], strict=True):
        if start < end and text[start:end].strip():
            yield _moved(token, text, *trimmed(text, start, end))


def _moved(token: Token, text: str, start: int, end: int) -> Token:
    if (start, end) == (token.start, token.end):
        return token
    form = "~".join(text[start:end].split())
    # Without a semtag, a symbol is the tokenizer's dictionary form of the old token.
    return token._replace(form=form, start=start, end=end, sym=token.sym if token.sem else "")


def trimmed(text: str, start: int, end: int) -> Span:
    part = text[start:end]
    first = start + len(part) - len(part.lstrip())
    return first, first + len(part.strip())
