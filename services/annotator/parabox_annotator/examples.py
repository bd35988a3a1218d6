"""Sentences as the models see them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from parabox_core.document import Document, Sentence, Token
from parabox_core.folding import fold, plain
from parabox_core.semtags import NAMES

OWN_NAME = "="
"""Stands for the symbol of a name that is its own symbol, so that all such names read alike."""


class Word(NamedTuple):
    form: str
    key: str
    """What it is looked up by: its folded form, or a dictionary form that the tokenizer gave."""

    @staticmethod
    def of(token: Token) -> Word:
        lemma = "" if token.cat else token.sym
        return Word(plain(token.form), fold(lemma or token.form))


class Reading(NamedTuple):
    """A symbol and its sense, which are chosen together."""

    sym: str
    sns: str = ""

    def __str__(self) -> str:
        return f"{self.sym} {self.sns}"

    @staticmethod
    def parse(text: str) -> Reading:
        sym, _, sns = text.rpartition(" ")
        return Reading(sym, sns)

    @staticmethod
    def of(row: Token) -> Reading:
        is_own_name = row.sem in NAMES and row.sym == fold(row.form)
        return Reading(OWN_NAME if is_own_name else row.sym, row.sns)


class Example(NamedTuple):
    """A sentence to learn from."""

    origin: str
    """The same for a document and its translations, which are held out together."""
    language: str
    words: tuple[Word, ...]
    rows: tuple[Token, ...]
    """The layers of each word."""
    gaps: tuple[tuple[Token, ...], ...] | None
    """The empty elements before each word. The PMB's files do not show them."""
    weight: float

    def readings(self) -> Iterator[Reading]:
        return map(Reading.of, self.rows)


def gold_examples(document: Document) -> Iterator[Example]:
    for sentence in document.sentences:
        rows, _ = _rows_and_gaps(sentence)
        if _is_complete(rows):
            yield Example(document.id, document.language, tuple(map(Word.of, rows)), rows, None, 1)


def projected_examples(
    projected: Document, segmented: Document, weight: float
) -> Iterator[Example]:
    """Learn from `projected`, with the words that the tokenizer made of it in `segmented`."""
    words = {(token.start, token.end): Word.of(token) for token in segmented.tokens}
    for sentence in projected.sentences:
        rows, gaps = _rows_and_gaps(sentence)
        if _is_complete(rows):
            its_words = tuple(words.get((row.start, row.end)) or Word.of(row) for row in rows)
            yield Example(projected.id, projected.language, its_words, rows, gaps, weight)


def _rows_and_gaps(sentence: Sentence) -> tuple[tuple[Token, ...], tuple[tuple[Token, ...], ...]]:
    rows: list[Token] = []
    gaps: list[tuple[Token, ...]] = [()]
    for token in sentence.tokens:
        if token.is_empty_element:
            gaps[-1] += (token,)
        else:
            rows.append(token)
            gaps.append(())
    return tuple(rows), tuple(gaps[:-1])


def _is_complete(rows: tuple[Token, ...]) -> bool:
    return bool(rows) and all(row.sem and row.cat for row in rows)
