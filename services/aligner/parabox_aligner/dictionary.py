"""JMdict and JMnedict, for the Japanese words and idioms that the parallel text never shows.

They are the Electronic Dictionary Research and Development Group's (CC BY-SA), and come with the
`ja` extra. Nothing is learnt from them: they are only looked up.
"""

import re
import sqlite3
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise, product
from pathlib import Path
from threading import Lock

from parabox_aligner.english import stem
from parabox_aligner.grid import Cell
from parabox_aligner.terms import EnglishTerm, TargetTerm
from parabox_aligner.words import split_words
from parabox_core.errors import import_extra
from parabox_core.wordnet import synonyms

LANGUAGE = "ja"
EDITION = "jamdict-data 1.5"
"""The `ja` extra pins it, so that results never depend on what happens to be installed."""

_LONGEST_IDIOM = 3
_LONGEST_COMPOUND = 6
_FARTHEST_PARTICLE = 5
_VERBAL = "to "
"""Marks a key that only a verb may match."""
_WITH_OBJECT = "to do "
"""Marks a key that only a verb and its object may match."""
_WORDS = """
    SELECT SenseGloss.text FROM Sense JOIN SenseGloss ON sid = Sense.ID WHERE idseq IN
    (SELECT idseq FROM Kanji WHERE text = ?1 UNION SELECT idseq FROM Kana WHERE text = ?2)"""
_SOUNDS = """
    SELECT SenseGloss.text FROM Sense JOIN SenseGloss ON sid = Sense.ID WHERE idseq IN
    (SELECT idseq FROM Kana WHERE text IN (?1, ?2))"""
_READINGS = "SELECT text FROM Kana WHERE idseq IN (SELECT idseq FROM Kanji WHERE text = ?)"
_NAMES = """
    SELECT NETransGloss.text FROM NETranslation JOIN NETransGloss ON tid = NETranslation.ID
    WHERE idseq IN
    (SELECT idseq FROM NEKanji WHERE text = ?1 UNION SELECT idseq FROM NEKana WHERE text = ?2)"""
_TRIMMINGS = re.compile(r"\([^()]*\)|^to (?:be(?:come)? |get |feel )?|^(?:an?|the) |[!?]")
_PREPOSITION = re.compile(r" (?:at|to|for|of|from|with|in|on|into|against|towards?)$")
_ACTION = re.compile(r"\w+ \w+(?:ion|ment)")
_VERB_AND_OBJECT = re.compile(r"(\w+) (?:an? |the |\w*one's )(\w+)")
_IDEOGRAPH = re.compile("[一-龯]")
_HIRAGANA = re.compile("[ぁ-ん]+")


@cache
def jmdict() -> "Dictionary":
    return Dictionary()


class Dictionary:
    def __init__(self) -> None:
        path = Path(import_extra("jamdict_data", "ja").JAMDICT_DB_PATH)
        address = f"{path.as_uri()}?immutable=1"
        self._database = sqlite3.connect(address, uri=True, check_same_thread=False)
        self._lock = Lock()
        self._glosses = lru_cache(maxsize=30_000)(self._look_up)
        self._readings = lru_cache(maxsize=30_000)(self._look_up_readings)

    def translations(
        self, source: Sequence[EnglishTerm], target: Sequence[TargetTerm]
    ) -> Iterator[Cell]:
        """Where an English word or phrase is a whole gloss of a word, an idiom or their parts."""
        words, names, idioms = _word_keys(source), _name_keys(source), _idiom_keys(source)
        for places, spelling in self._spellings(target):
            for query, rows in ((_WORDS, words), (_NAMES, names)):
                for key in sorted(self._glosses(query, spelling) & rows.keys()) if rows else ():
                    yield from product(rows[key], places)
            for key in sorted(self._glosses(_WORDS, spelling) & idioms.keys()):
                yield from zip(idioms[key], (places[-1], places[0]), strict=True)
        for j, term in enumerate(target):
            for homophone in self._homophones(term):
                for key in sorted(self._glosses(_SOUNDS, homophone) & words.keys()):
                    yield from product(words[key], [j])
            for i in self._compounds(source, term.form) if term.is_content else ():
                yield from ((i, j), (i + 1, j))
            for i, name in enumerate(source):
                if name.is_person and self._is_full_name(name, term.form):
                    yield i, j

    def _spellings(self, target: Sequence[TargetTerm]) -> Iterator[tuple[list[int], str]]:
        """Each short run of tokens as a dictionary would list it, and its content words."""
        for last, term in enumerate(target):
            lemma = "・".join(word.text for word in term.words)
            # An idiom is listed with its light verb in kana: 話をする.
            readings = self._readings(lemma) if _HIRAGANA.match(term.form) else ()
            for first in range(max(last - _LONGEST_IDIOM + 1, 0), last + 1):
                places = [j for j in range(first, last + 1) if target[j].is_content]
                if first == last or first in places:
                    before = "".join(it.form for it in target[first:last])
                    for ending in dict.fromkeys((lemma, term.form, *(readings if before else ()))):
                        yield sorted({*places, last}), before + ending

    def _homophones(self, term: TargetTerm) -> list[str]:
        """The dictionary forms of a word in hiragana, which may be any word of that sound."""
        if not _HIRAGANA.fullmatch(term.form) or not term.is_content:
            return []
        readings = dict.fromkeys((term.head.text, *self._readings(term.head.text)))
        return [it for it in readings if len(it) > 1 and term.form.startswith(it[:-1])]

    def _compounds(self, source: Sequence[EnglishTerm], spelling: str) -> Iterator[int]:
        """Where two English words in a row are the glosses of a word's two parts."""
        for left, right in _halves(spelling):
            glosses = self._glosses(_WORDS, left), self._glosses(_WORDS, right)
            for i, pair in enumerate(pairwise(source)):
                parts = zip(pair, glosses, strict=True)
                if all(term.is_content and _keys(term) & found for term, found in parts):
                    yield i

    def _is_full_name(self, name: EnglishTerm, spelling: str) -> bool:
        """Whether it is the family name and then the given name, in either English order."""
        keys = [_key(word.text) for word in name.words]
        return len(keys) == 2 and any(
            family in self._glosses(_NAMES, left) and given in self._glosses(_NAMES, right)
            for left, right in _halves(spelling)
            for family, given in (keys, keys[::-1])
        )

    def _look_up_readings(self, lemma: str) -> tuple[str, ...]:
        with self._lock:
            rows = self._database.execute(_READINGS, (lemma,)).fetchall()
        return tuple(sorted({text for (text,) in rows}))

    def _look_up(self, query: str, spelling: str) -> frozenset[str]:
        # Short words in hiragana have too many homophones.
        reading = "" if len(spelling) < 3 and _HIRAGANA.fullmatch(spelling) else spelling
        with self._lock:
            rows = self._database.execute(query, (spelling, reading)).fetchall()
        glosses = [_TRIMMINGS.sub("", text).strip() for (text,) in rows]
        keys = {_key(it) for gloss in glosses for it in (gloss, _PREPOSITION.sub("", gloss))}
        # A noun that makes a verb with する is glossed as a noun: `medical examination`.
        actions = (gloss.rpartition(" ")[2] for gloss in glosses if _ACTION.fullmatch(gloss))
        keys |= {_VERBAL + _key(action) for action in actions}
        idioms = filter(None, map(_VERB_AND_OBJECT.fullmatch, glosses))
        return frozenset(keys | {_WITH_OBJECT + _key(" ".join(it.groups())) for it in idioms})


def _halves(spelling: str) -> Iterator[tuple[str, str]]:
    """Each way to cut a word before an ideograph."""
    for ideograph in _IDEOGRAPH.finditer(spelling[:_LONGEST_COMPOUND], 1):
        yield spelling[: ideograph.start()], spelling[ideograph.start() :]


def _word_keys(source: Sequence[EnglishTerm]) -> dict[str, list[int]]:
    """The glosses that would translate a word or two in a row, and where those stand."""
    words: defaultdict[str, list[int]] = defaultdict(list)
    for i, term in enumerate(source):
        for key in _keys(term) if term.is_content else ():
            words[key].append(i)
        if ".v." in term.sense:
            # A verb's particle may stand apart from it: `shaved it off`.
            for k in range(i + 1, min(i + _FARTHEST_PARTICLE, len(source))):
                if not source[k].is_content:
                    words[_key(f"{term.form}~{source[k].form}")] += [i, k]
            words[_VERBAL + _key(term.form)].append(i)
    for i, (first, second) in enumerate(pairwise(source)):
        if first.is_content or second.is_content:
            words[_key(f"{first.form}~{second.form}")] += [i, i + 1]
    return words


def _name_keys(source: Sequence[EnglishTerm]) -> dict[str, list[int]]:
    names: defaultdict[str, list[int]] = defaultdict(list)
    for i, term in enumerate(source):
        if term.is_name:
            names[_key(term.form)].append(i)
    return names


def _idiom_keys(source: Sequence[EnglishTerm]) -> dict[str, tuple[int, int]]:
    """Each verb with a noun soon after it, whatever stands between: `tell a long story`."""
    return {
        _WITH_OBJECT + _key(f"{verb.form}~{source[k].form}"): (i, k)
        for i, verb in enumerate(source)
        if ".v." in verb.sense
        for k in range(i + 2, min(i + _FARTHEST_PARTICLE, len(source)))
        if ".n." in source[k].sense and source[k].is_content
    }


@lru_cache(maxsize=30_000)
def _keys(term: EnglishTerm) -> frozenset[str]:
    names = [term.form, term.sense.rsplit(".", 2)[0], *synonyms(term.sense)]
    return frozenset({*map(_key, filter(None, names)), *(word.stem for word in term.wholes)})


def _key(english: str) -> str:
    return stem("~".join(split_words(english.replace("_", " "))))
