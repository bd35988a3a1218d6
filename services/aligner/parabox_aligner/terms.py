"""Tokens as the aligner sees them: terms made of words, with what the table says of each."""

from collections.abc import Mapping
from typing import NamedTuple

from parabox_aligner.words import is_punctuation
from parabox_core.alignment import Gloss


class EnglishWord(NamedTuple):
    text: str
    sightings: float
    """How often its stem occurs in the parallel text."""
    unlinked: float
    """The share of those in which it is linked to nothing."""
    is_function: bool
    stem: str


class TargetWord(NamedTuple):
    text: str
    sightings: float
    unlinked: float
    is_function: bool
    gloss: str
    links: Mapping[str, float]
    """How often it was linked to each English stem."""


class EnglishTerm(NamedTuple):
    """A token, as the words that it is made of."""

    form: str
    words: tuple[EnglishWord, ...]
    head: EnglishWord
    """The rarest of its content words."""
    needed: frozenset[str]
    """Nothing vouches for the token until each of these words is accounted for."""
    wholes: tuple[EnglishWord, ...]
    """Other names for the whole token: its symbol, and its words as one phrase."""
    sense: str
    is_name: bool
    is_person: bool
    is_content: bool
    is_punctuation: bool


class TargetTerm(NamedTuple):
    form: str
    words: tuple[TargetWord, ...]
    head: TargetWord
    needed: frozenset[str]
    gloss: Gloss
    is_content: bool
    is_punctuation: bool


def is_content(word: EnglishWord | TargetWord) -> bool:
    return not (word.is_function or is_punctuation(word.text))
