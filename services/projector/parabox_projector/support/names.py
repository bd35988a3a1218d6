"""A name must be the same name: in another spelling, or as the other language knows it."""

import re
import unicodedata
from difflib import SequenceMatcher
from functools import lru_cache

from parabox_projector.support.pairing import Pairing, Word

_PERSONAL = frozenset({"PER", "LIT"})
_SOUND_ALIKE = {"ph": "f", "th": "t", "ck": "k", "c": "k", "y": "i", "ij": "i", "ß": "ss", "ø": "o"}
_NEAR_SPELLING = 0.75
_SOUND_ALIKE_LETTERS = re.compile("|".join(_SOUND_ALIKE))
_GENDERED_ENDINGS = frozenset("ao")
_POSSESSIVE_ENDING = "s"


def check_name(pairing: Pairing, name: Word) -> None:
    """Rule on an English name and the words that stand for it."""
    words = [word for word in name.partners if not word.entry.is_filler] or name.partners
    name.settled = True
    if not words:
        pairing.report("dropped", True, [name], [])
        return
    if len(words) == 1 and words[0].entry.key == name.entry.key:
        words[0].settled = True
        return
    parts = [part for word in words for part in word.entry.parts]
    spelt = [part for part in name.entry.parts if any(_is_spelt(part, p) for p in parts)]
    if len(spelt) == len(name.entry.parts) or _is_spelt(name.entry.key, "".join(parts)):
        # Words beyond the name are left for the other checks.
        for word in words:
            word.settled = _is_covered(word, name)
        if name.token.sem not in _PERSONAL or all(
            word.settled or word.entry.parts[0] not in spelt for word in words
        ):
            return
        pairing.report("name", False, [name], words)
        return
    contradicts = _judge(pairing, name, words)
    if contradicts is None:
        return
    for word in words:
        word.settled = True
    if pairing.report("name", contradicts, [name], words) and contradicts:
        for word in words:
            if word.token.sym == name.token.sym:
                pairing.rewrite(word, sym=word.token.form.lower())


def _judge(pairing: Pairing, name: Word, words: list[Word]) -> bool | None:
    """Whether a name that is spelt otherwise is another name, or None if it is the same."""
    if name.token.sem not in _PERSONAL or not _share_script(name, words[0]):
        return None if name.is_backed() else name.vetoed
    # People's names are translated seldom, and parallel text swaps them freely.
    known = {variant for word in words for variant in word.entry.values("name")}
    known.update(part for word in words for part in word.entry.parts)
    known.update(word.gloss.english for word in words if word in name.backers)
    strays = [p for p in name.entry.parts if not any(_is_spelt(p, other) for other in known)]
    if not all(any(_is_near(stray, other) for other in known) for stray in strays):
        return not (name.is_backed() and name.token.sem == "LIT")
    # Daniela is not Daniel, but with a surname to go by, one letter is a matter of spelling.
    if strays and len(name.entry.parts) == 1:
        endings = {name.entry.key[-1], words[0].entry.key[-1]}
        if not name.is_backed() or (len(endings) > 1 and endings & _GENDERED_ENDINGS):
            return False
    for word in words:
        word.settled = True
    return None


def _is_covered(word: Word, name: Word) -> bool:
    own = (*name.entry.parts, name.entry.key)
    return (
        all(any(_is_spelt(known, part) for known in own) for part in word.entry.parts)
        or (name.token.sem not in _PERSONAL and word in name.backers)
        or _skeleton(word.entry.key) in _skeleton(name.entry.key)
    )


def _is_spelt(english: str, other: str) -> bool:
    ours, theirs = _skeleton(english), _skeleton(other)
    return theirs in (ours, ours + _POSSESSIVE_ENDING)


def _is_near(english: str, other: str) -> bool:
    return SequenceMatcher(None, _skeleton(english), _skeleton(other)).ratio() >= _NEAR_SPELLING


@lru_cache(maxsize=16384)
def _skeleton(name: str) -> str:
    """What the spellings of one name share: no accents, punctuation or doubled letters."""
    letters = "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name)))
    sounds = _SOUND_ALIKE_LETTERS.sub(lambda match: _SOUND_ALIKE[match[0]], letters)
    return re.sub(r"(\D)\1", r"\1", sounds)


def _share_script(first: Word, second: Word) -> bool:
    scripts = (unicodedata.name(w.entry.key[0], "").partition(" ")[0] for w in (first, second))
    return len(set(scripts)) == 1
