"""How alike two words look or sound, across scripts: names, cognates, loans and misspellings."""

import re
from functools import lru_cache
from typing import NamedTuple

import regex
from anyascii import anyascii
from rapidfuzz.distance import Indel

_KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}ー]+")
_GLIDE = regex.compile(r"(?<=.)([ャュョゃゅょァィゥェォ])")

_LETTER_RULES = [
    (r"[^a-z0-9]", ""),
    (r"sch", "sh"),
    (r"ph", "f"),
    (r"(?<=[tkgr])h", ""),
    (r"c(?=[eiy])|z|t(?=i[oae])", "s"),
    (r"ch?|q", "k"),
    (r"x", "ks"),
    (r"ij|y", "i"),
    (r"(\D)\1", r"\1"),
]
_SOUND_RULES = [
    (r"(?<=[aeiou])r(?![aeiouy])|(?<=[^aeiou])e$|(?<=[aeiou])w", ""),
    (r"l", "r"),
    (r"v", "b"),
    (r"th|sh|ts", "s"),
    (r"g(?=[eiy])|dg", "j"),
    (r"m(?=[bp])", "n"),
    (r"w", "u"),
]
_COMPILED_LETTER_RULES = [(re.compile(old), new) for old, new in _LETTER_RULES]
_COMPILED_SOUND_RULES = [(re.compile(old), new) for old, new in _SOUND_RULES]
_VOWELS = str.maketrans("", "", "aeiouh")


class Likeness(NamedTuple):
    strength: float
    vouches: bool


UNLIKE = Likeness(0.0, False)


def likeness(english: str, target: str) -> Likeness:
    """Compare two folded words that are not the same."""
    if not (english.isalpha() and target.isalpha()):
        return _number_likeness(english, target)
    if _is_kana(target):
        return _sound_likeness(english, target)
    first, second = _letters(english), _letters(target)
    similarity = Indel.normalized_similarity(first, second, score_cutoff=0.55)
    if not similarity:
        return UNLIKE
    shortest = min(len(first), len(second))
    close = first == second or (shortest >= 5 and similarity >= 0.74 and first[0] == second[0])
    return Likeness(similarity**4 * min(1.0, shortest / 6) ** 2, close and shortest >= 3)


def _number_likeness(english: str, target: str) -> Likeness:
    """`3rd` and `3.`, `07.30` and `7.30`, `1960s` and `1960er`."""
    first, second = (re.findall(r"0*(\d+)", word) for word in (english, target))
    if first and first == second:
        return Likeness(0.9, True)
    return Likeness(0.2, False) if set(first) & set(second) else UNLIKE


def _sound_likeness(english: str, kana: str) -> Likeness:
    """Kana spell a foreign word's consonants fairly well, and add vowels between them."""
    first, second = _sounds(english), _sounds(kana)
    consonants = first.translate(_VOWELS), second.translate(_VOWELS)
    similarity = (
        Indel.normalized_similarity(*consonants) + Indel.normalized_similarity(first, second)
    ) / 2
    if similarity < 0.6:
        return UNLIKE
    length = min(map(len, consonants))
    return Likeness(
        similarity**4 * min(1.0, length / 3), similarity >= (0.75 if length > 2 else 0.87)
    )


@lru_cache(maxsize=16384)
def _is_kana(word: str) -> bool:
    return _KANA.fullmatch(word) is not None


@lru_cache(maxsize=16384)
def _letters(word: str) -> str:
    """The word in plain Latin letters, with the spellings that languages swap made one."""
    return _rewrite(anyascii(word).lower(), _COMPILED_LETTER_RULES)


@lru_cache(maxsize=16384)
def _sounds(word: str) -> str:
    # A small kana replaces the vowel before it, and a small tsu only doubles a consonant.
    marked = anyascii(_GLIDE.sub(r"_\1", word.replace("ッ", "").replace("っ", ""))).lower()
    return _letters(_rewrite(re.sub(r"[aeiou]_y?", "", marked), _COMPILED_SOUND_RULES))


def _rewrite(word: str, rules: list[tuple[re.Pattern[str], str]]) -> str:
    for old, new in rules:
        word = old.sub(new, word)
    return word
