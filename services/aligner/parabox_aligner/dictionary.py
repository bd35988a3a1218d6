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
_FARTHEST_PARTICLE = 5
_VERBAL = "to "
"""Marks a key that only a verb may match."""
_WORDS = """
    SELECT SenseGloss.text FROM Sense JOIN SenseGloss ON sid = Sense.ID WHERE idseq IN
    (SELECT idseq FROM Kanji WHERE text = ?1 UNION SELECT idseq FROM Kana WHERE text = ?2)"""
_NAMES = """
    SELECT NETransGloss.text FROM NETranslation JOIN NETransGloss ON tid = NETranslation.ID
    WHERE idseq IN
    (SELECT idseq FROM NEKanji WHERE text = ?1 UNION SELECT idseq FROM NEKana WHERE text = ?2)"""
_TRIMMINGS = re.compile(r"\([^()]*\)|^to (?:be(?:come)? |get |feel )?|^(?:an?|the) |[!?]")
_PREPOSITION = re.compile(r" (?:at|to|for|of|from|with|in|on|into|against|towards?)$")
_ACTION = re.compile(r"\w+ \w+(?:ion|ment)")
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

    def translations(
        self, source: Sequence[EnglishTerm], target: Sequence[TargetTerm]
    ) -> Iterator[Cell]:
        """Where an English word, or two in a row, is a whole gloss of a word or an idiom."""
        words: defaultdict[str, list[int]] = defaultdict(list)
        names: defaultdict[str, list[int]] = defaultdict(list)
        for i, term in enumerate(source):
            for key in _keys(term) if term.is_content else ():
                words[key].append(i)
            if term.is_name:
                names[_key(term.form)].append(i)
            if ".v." in term.sense:
                # A verb's particle may stand apart from it: `shaved it off`.
                for k in range(i + 1, min(i + _FARTHEST_PARTICLE, len(source))):
                    if not source[k].is_content:
                        words[_key(f"{term.form}~{source[k].form}")] += [i, k]
                words[_VERBAL + _key(term.form)].append(i)
        for i, (first, second) in enumerate(pairwise(source)):
            if first.is_content or second.is_content:
                words[_key(f"{first.form}~{second.form}")] += [i, i + 1]
        for places, spelling in _spellings(target):
            for query, rows in ((_WORDS, words), (_NAMES, names)):
                for key in sorted(self._glosses(query, spelling) & rows.keys()) if rows else ():
                    yield from product(rows[key], places)

    def _look_up(self, query: str, spelling: str) -> frozenset[str]:
        # Short words in hiragana have too many homophones.
        reading = "" if len(spelling) < 3 and _HIRAGANA.fullmatch(spelling) else spelling
        with self._lock:
            rows = self._database.execute(query, (spelling, reading)).fetchall()
        glosses = [_TRIMMINGS.sub("", text).strip() for (text,) in rows]
        keys = {_key(it) for gloss in glosses for it in (gloss, _PREPOSITION.sub("", gloss))}
        # A noun that makes a verb with する is glossed as a noun: `medical examination`.
        actions = (gloss.rpartition(" ")[2] for gloss in glosses if _ACTION.fullmatch(gloss))
        return frozenset(keys | {_VERBAL + _key(action) for action in actions})


def _spellings(target: Sequence[TargetTerm]) -> Iterator[tuple[list[int], str]]:
    """Each short run of tokens as a dictionary would list it, and where its content words are."""
    for last, term in enumerate(target):
        lemma = "・".join(word.text for word in term.words)
        for first in range(max(last - _LONGEST_IDIOM + 1, 0), last + 1):
            places = [j for j in range(first, last + 1) if target[j].is_content]
            if first == last or first in places:
                before = "".join(it.form for it in target[first:last])
                for ending in dict.fromkeys((lemma, term.form)):
                    yield sorted({*places, last}), before + ending


@lru_cache(maxsize=30_000)
def _keys(term: EnglishTerm) -> frozenset[str]:
    names = [term.form, term.sense.rsplit(".", 2)[0], *synonyms(term.sense)]
    return frozenset({*map(_key, filter(None, names)), *(word.stem for word in term.wholes)})


def _key(english: str) -> str:
    return stem("~".join(split_words(english.replace("_", " "))))
