"""A name must be the same name: in another spelling, or as the other language knows it."""

import re
import unicodedata
from collections.abc import Collection
from difflib import SequenceMatcher
from functools import lru_cache

from parabox_projector.support.pairing import Pairing
from parabox_projector.support.word import Word

_PERSONAL = frozenset({"PER", "LIT"})
_SOUND_ALIKE = {"ph": "f", "th": "t", "ck": "k", "c": "k", "y": "i", "ij": "i", "ß": "ss", "ø": "o"}
_SOUND_ALIKE_LETTERS = re.compile("|".join(_SOUND_ALIKE))
_WELL_KNOWN = 10
"""Sightings of a name after which the tables would know its English form."""
_NEAR_SPELLING = 0.75
_GENDERED_ENDINGS = frozenset("ao")
_POSSESSIVE_ENDING = "s"


def check_name(pairing: Pairing, name: Word) -> None:
    """Rule on an English name and the words that stand for it."""
    name.settled = True
    if not name.partners:
        spare = (w for w in pairing.target if not any(p.token.sns for p in w.partners))
        if own := next((w for w in spare if _is_spelt(name.entry.key, [w.entry.key])), None):
            name.pair(own)
    if len(name.partners) == 1 and name.partners[0].entry.key == name.entry.key:
        name.partners[0].settled = True
        return
    words = [word for word in name.partners if _may_be_name(word)] or name.partners
    if not words:
        pairing.report("dropped", True, [name], [])
    elif _is_spelt(name.entry.key, ["".join(word.entry.key for word in words)]):
        for word in words:
            word.settled = True
    elif name.token.sem in _PERSONAL and _share_script(name, words[0]):
        _check_person(pairing, name, words)
    elif not name.is_backed:
        parts = [part for word in words for part in word.entry.parts]
        if not all(_is_spelt(part, parts) for part in name.entry.parts):
            is_another = not name.entry.parts[1:] and all(map(_is_well_known, words))
            _report(pairing, name.vetoed or is_another, name, words)


def _may_be_name(word: Word) -> bool:
    return not (word.entry.is_filler or "auxiliary" in word.entry.families)


def _is_well_known(word: Word) -> bool:
    return word.gloss.frequency >= _WELL_KNOWN and word.token.form[:1].isupper()


def _check_person(pairing: Pairing, name: Word, words: list[Word]) -> None:
    """People's names are seldom translated, and parallel text swaps them: a link is not enough."""
    parts = [part for word in words for part in word.entry.parts]
    known = {*parts, *(variant for word in words for variant in word.entry.values("name"))}
    known.update(word.gloss.english for word in words if word in name.backers)
    strays = [part for part in name.entry.parts if not _is_spelt(part, known)]
    if not all(_is_near(stray, known) for stray in strays):
        _report(pairing, not (name.is_backed and name.token.sem == "LIT"), name, words)
    elif len(parts) > len(name.entry.parts) or (strays and _may_be_another(name, parts[0])):
        _report(pairing, False, name, words)
    else:
        for word in words:
            word.settled = True


def _may_be_another(name: Word, other: str) -> bool:
    """Daniela is not Daniel, but with a surname to go by, one letter is a matter of spelling."""
    if len(name.entry.parts) > 1:
        return False
    endings = {name.entry.key[-1], other[-1:]}
    return not name.is_backed or (len(endings) > 1 and not endings.isdisjoint(_GENDERED_ENDINGS))


def _report(pairing: Pairing, contradicts: bool, name: Word, words: list[Word]) -> None:
    is_reported = pairing.report("name", contradicts, [name], words)
    for word in words:
        word.settled = True
        if is_reported and contradicts and word.token.sym == name.token.sym:
            pairing.rewrite(word, sym=word.token.form.lower())


def _is_spelt(english: str, others: Collection[str]) -> bool:
    ours = _skeleton(english)
    return any(_skeleton(other) in (ours, ours + _POSSESSIVE_ENDING) for other in others)


def _is_near(english: str, others: Collection[str]) -> bool:
    ratios = (SequenceMatcher(None, _skeleton(english), _skeleton(o)).ratio() for o in others)
    return max(ratios) >= _NEAR_SPELLING


@lru_cache(maxsize=16384)
def _skeleton(name: str) -> str:
    """What the spellings of one name share: no accents, punctuation or doubled letters."""
    letters = "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name)))
    sounds = _SOUND_ALIKE_LETTERS.sub(lambda match: _SOUND_ALIKE[match[0]], letters)
    return re.sub(r"(\D)\1", r"\1", sounds)


def _share_script(first: Word, second: Word) -> bool:
    letters = (next(filter(str.isalpha, word.entry.key), "a") for word in (first, second))
    return len({unicodedata.name(letter, "").partition(" ")[0] for letter in letters}) == 1
