"""Segmentation by Unicode's character properties alone, for a language that has no model."""

from collections.abc import Iterator

import regex

from parabox_core.document import Span
from parabox_tokenizer.characters import ATOM, CHUNK

_SENTENCE_END = regex.compile(
    r"""
    (?: \n[^\S\n]*\n | \u2029
      | [。！？｡।؟]++ (?![」』）]) [”’]*  # these need no space after them,
      | [。！？｡][」』] (?=\s|[「『])  # but a quotation may go on into its sentence
      | (?<! \b(?:\p{Lu}[bcdfghj-np-tv-z]{0,2}|\p{L}\.\p{L}|Mme|Mlle|Prof|Sra) (?=\.) )
        (?<![.!?…]) [.!?…]++ (?:[\p{Pe}\p{Pf}“"']|[^\S\n]»)*+ (?=\s++[^\p{Ll},;:])
    )
    """,
    regex.VERBOSE,
)
# French l'eau and qu'il lose a vowel; Afrikaans 'n and Dutch 't are whole words.
_ELISION = regex.compile(r"(?i)(?:\p{L}|\p{L}*qu)['’ʼ](?=[\p{L}])")
_CLIPPED = regex.compile(r"['’‘ʼ]\p{Ll}(?=$|[,.!?])")


def segment(text: str) -> list[list[Span]]:
    sentences = (list(_tokens(text, start, end)) for start, end in sentence_spans(text))
    return [sentence for sentence in sentences if sentence]


def sentence_spans(text: str) -> Iterator[Span]:
    """Stretches that cover the text, each with one sentence or only spaces."""
    start = 0
    for end in _SENTENCE_END.finditer(text):
        yield start, end.end()
        start = end.end()
    yield start, len(text)


def _tokens(text: str, start: int, end: int) -> Iterator[Span]:
    for chunk in CHUNK.finditer(text, start, end):
        rest = chunk.start()
        if clipped := _CLIPPED.match(text, *chunk.span()):
            yield clipped.span()
            rest = clipped.end()
        for atom in ATOM.finditer(text, rest, chunk.end()):
            if elision := _ELISION.match(text, *atom.span()):
                yield elision.span()
                yield elision.end(), atom.end()
            else:
                yield atom.span()
