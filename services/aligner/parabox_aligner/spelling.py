"""How alike two words look or sound, across scripts: names, cognates, loans and misspellings."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import regex
from anyascii import anyascii
from rapidfuzz.distance import Indel

from parabox_aligner.english import stem

_similarity = Indel.normalized_similarity

_DIGITS = re.compile(r"0*(\d+)")
_KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}ー]+")
_SMALL_KANA = re.compile(r"(?<=.)([ャュョゃゅょァィゥェォ])")
_WITHOUT_VOWELS = str.maketrans("", "", "aeiouh")

# Spellings that languages swap for one another.
_LETTER_RULES = [
    (re.compile(old), new)
    for old, new in [
        (r"[^a-z0-9]|(?<=[tkgr])h|(?<=s)c(?=h)", ""),
        (r"ph|v|w", "f"),
        (r"c(?=[eiy])|z|t(?=i[oae])", "s"),
        (r"ch?|q", "k"),
        (r"x", "ks"),
        (r"ij|y", "i"),
        (r"(\D)\1", r"\1"),
    ]
]
# English sounds that kana cannot tell apart, and letters that they leave out.
_SOUND_RULES = [
    (re.compile(old), new)
    for old, new in [
        (r"(?<=[aeiou])r(?![aeiouy])|(?<=[^aeiou])e$|(?<=[aeiou])w", ""),
        (r"l", "r"),
        (r"v", "b"),
        (r"th|sh|ts", "s"),
        (r"g(?=[eiy])|dg", "j"),
        (r"m(?=[bp])", "n"),
        (r"w", "u"),
    ]
]


class Match(NamedTuple):
    strength: float
    """How well two words fit, from 0 to 1."""
    vouches: bool
    """Whether that is evidence of the same meaning."""


NO_MATCH = Match(0.0, False)


def likeness(english: str, target: str, is_name: bool = False) -> Match:
    """Compare two folded words.

    >>> likeness("algerian", "algerischer").vouches, likeness("possible", "impossibile").vouches
    (True, False)
    """
    if english == target:
        return Match(1.0, True)
    if not (english.isalpha() and target.isalpha()) and _DIGITS.search(english + target):
        return _number_likeness(english, target)
    if not target.isascii() and _KANA.fullmatch(target):
        return _sound_likeness(english, target)
    first, second = _letters(english), _letters(target)
    shortest = min(len(first), len(second))
    similarity = _similarity(first, second) if shortest >= 3 else 0.0
    if similarity < 0.45:
        return NO_MATCH
    if is_name:
        # Another ending makes another person: Robert and Roberta, Mario and Maria.
        respelt = shortest >= 6 and similarity >= 0.75 and first[0] == second[0]
        vouches = first == second or (respelt and (first[-1] == second[-1] or shortest >= 8))
    else:
        similarity = max(similarity, _root_similarity(_letters(stem(english)), second))
        vouches = similarity >= (0.65 if shortest >= 5 else 0.75) and _start_alike(first, second)
    return Match(similarity**4 * min(1.0, shortest / 6) ** 2, vouches)


def has_cognate(word: str, others: Iterable[str], least_similarity: float) -> bool:
    letters = _letters(word)
    return any(
        _similarity(letters, other) >= least_similarity and _start_alike(letters, other)
        for other in (_letters(it) for it in others if abs(len(it) - len(word)) <= 4)
    )


def _root_similarity(root: str, word: str) -> float:
    """Languages share roots, not endings. A long ending may be a word of its own, though."""
    fits = 4 <= len(root) < len(word) <= len(root) + 6
    return _similarity(root, word[: len(root)]) - 0.08 if fits else 0.0


def _start_alike(first: str, second: str) -> bool:
    """A prefix on one side only may well be a negation, or turn buying into selling."""
    shifted = (
        _similarity(one[cut : cut + 4], other[:4])
        for one, other in [(first, second), (second, first)]
        for cut in (1, 2, 3, 4)
    )
    return _similarity(first[:4], second[:4]) >= max(0.25, *shifted)


def _number_likeness(english: str, target: str) -> Match:
    """`3rd` and `3.`, `07.30` and `7.30`, `1960s` and `1960er`."""
    first, second = _DIGITS.findall(english), _DIGITS.findall(target)
    if first == second:
        return Match(0.9, True)
    return Match(0.2, False) if set(first) & set(second) else NO_MATCH


def _sound_likeness(english: str, kana: str) -> Match:
    """Kana spell a foreign word's consonants fairly well, and add vowels between them."""
    sounds = _sounds(english), _sounds(kana)
    first, second = (it.translate(_WITHOUT_VOWELS) for it in sounds)
    similarity = (_similarity(first, second) + _similarity(*sounds)) / 2
    if similarity < 0.6:
        return NO_MATCH
    consonants = min(len(first), len(second))
    vouches = similarity >= (0.75 if consonants > 2 else 0.87)
    return Match(similarity**4 * min(1.0, (consonants + 0.5) / 3), vouches)


@lru_cache(maxsize=32768)
def _letters(word: str) -> str:
    return _rewrite(anyascii(word).lower(), _LETTER_RULES)


@lru_cache(maxsize=16384)
def _sounds(word: str) -> str:
    # A small kana replaces the vowel before it, and a small tsu only doubles a consonant.
    marked = anyascii(_SMALL_KANA.sub(r"_\1", re.sub("[ッっ]", "", word))).lower()
    return _letters(_rewrite(re.sub(r"[aeiou]_y?", "", marked), _SOUND_RULES))


def _rewrite(word: str, rules: list[tuple[re.Pattern[str], str]]) -> str:
    for old, new in rules:
        word = old.sub(new, word)
    return word
