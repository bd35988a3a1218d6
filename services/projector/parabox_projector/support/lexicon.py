"""What a language's closed-class words can mean, read from its `words.toml` file.

A mark is a family and a value, such as `pronoun.he` or `tense.past`. All languages use the same
marks, so two words can translate each other if they have a meaning in common.
"""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from parabox_core.errors import SetupError
from parabox_core.folding import fold, plain
from parabox_core.models import check_format_version
from parabox_projector.support.numerals import Numerals

FORMAT_VERSION = 1

MEANING_FAMILIES = frozenset(
    {"pronoun", "negation", "quantifier", "article", "modal", "wh", "relation", "degree", "adverb"}
)
_GRAMMAR_FAMILIES = frozenset(
    {"sort", "case", "marker", "enclitic", "auxiliary", "tense", "voice", "mood", "time"}
    | {"aspect", "grade", "converse", "filler", "name", "clock", "negated", "future"}
    | {"addressee", "pointer"}
)
_INHERITED_FAMILIES = MEANING_FAMILIES - {"pronoun", "article"} | {"sort", "time", "name", "clock"}
_NO_VALUES: frozenset[str] = frozenset()
_BRACES = re.compile(r"\{([^{}]*)\}")


@dataclass(frozen=True, slots=True)
class Grammar:
    decimal_mark: str = ""
    drops_subjects: bool = False
    """A subject pronoun may be left out where the verb's ending agrees with it."""
    drops_pronouns: bool = False
    """Any pronoun or possessive may be left to the context."""
    head_final: bool = False
    """Adpositions and case markers follow their phrase."""
    complementisers: Sequence[str] = ()
    """The words for the "that" of "knows that"."""
    genitives: Sequence[str] = ()
    """The endings of an owner that comes before what it owns."""
    unmarked_tenses: tuple[str, ...] = ()
    """The tenses of a verb with no tense mark. If there are none, the verb model decides."""


class Entry:
    """All that the lexicon says of one word."""

    __slots__ = ("families", "is_filler", "key", "marks", "meanings", "number", "parts")

    def __init__(self, key: str, marks: frozenset[str], number: float | None = None) -> None:
        self.key = key
        self.parts = tuple(key.split("~"))
        self.marks = marks
        self.number = number
        self.meanings, self.families = _sort_marks(marks)
        # Punctuation and empty elements are fillers too.
        self.is_filler = "filler.any" in marks or not any(map(str.isalnum, key))

    def values(self, family: str) -> frozenset[str]:
        return self.families.get(family, _NO_VALUES)


def family_of(mark: str) -> str:
    return mark.partition(".")[0]


@lru_cache(maxsize=4096)
def _sort_marks(marks: frozenset[str]) -> tuple[frozenset[str], Mapping[str, frozenset[str]]]:
    """The marks that are meanings, and the values of all of them by family."""
    families = {
        family: frozenset(mark.partition(".")[2] for mark in marks if family_of(mark) == family)
        for family in map(family_of, marks)
    }
    return frozenset(mark for mark in marks if family_of(mark) in MEANING_FAMILIES), families


class Lexicon:
    """The closed classes of one language. With no tables, it knows only digits."""

    def __init__(self, tables: Mapping[str, Mapping[str, Any]]) -> None:
        tables = dict(tables)
        self.is_empty = not tables
        self.grammar = Grammar(**tables.pop("grammar", {}))
        self.opposites = frozenset(
            frozenset(f"{family}.{value}" for value in pair.split("/"))
            for family, pairs in tables.pop("opposites", {}).items()
            for pair in pairs.split()
        )
        self.relations_of_role = {
            role: frozenset(relations.split())
            for role, relations in tables.pop("roles", {}).items()
        }
        parts = {
            part: None if value == "glue" else float(value)
            for value, spellings in tables.pop("numeral", {}).items()
            for part in _expand(spellings)
        }
        self.numerals = Numerals(parts, self.grammar.decimal_mark)
        self.families = frozenset(tables)
        self._listed: dict[str, set[str]] = defaultdict(set)
        for family, table in tables.items():
            if family not in MEANING_FAMILIES | _GRAMMAR_FAMILIES:
                raise ValueError(f"[{family}] is not a family of marks")
            for value, spellings in table.items():
                for spelling in _expand(spellings):
                    self._listed[spelling].add(f"{family}.{value}")
        self._prefixes = tuple(it[:-1] for it in self._listed if it.endswith("*"))
        self._suffixes = tuple(it[1:] for it in self._listed if it.startswith("*"))
        self._affix_lengths = set(map(len, self._prefixes + self._suffixes))
        self.entry = lru_cache(maxsize=65536)(self._look_up)
        self.borrow = lru_cache(maxsize=65536)(self._borrow)

    @staticmethod
    def read(path: Path) -> "Lexicon":
        try:
            tables = tomllib.loads(path.read_text(encoding="utf-8"))
            check_format_version(tables.pop("format_version", 0), FORMAT_VERSION, path)
            return Lexicon(tables)
        except (OSError, ValueError, TypeError, AttributeError) as error:
            raise SetupError(f"this word list cannot be read: {error}", str(path)) from error

    def lists(self, key: str) -> bool:
        return key in self._listed

    def _look_up(self, form: str, lemma: str = "", initial: bool = True, kind: str = "") -> Entry:
        """`initial` says that the word opens a sentence, so that a capital tells nothing.

        `kind` is the word class that the tokenizer gave, which a list spells as `<EPS>`.
        """
        key = fold(form)
        marks = self._marks(key) | self._listed.get(fold(lemma), _NO_VALUES)
        marks |= self._listed.get(f"<{kind}>", _NO_VALUES)
        if form != key and (capitalised := self._listed.get(plain(form))):
            marks = marks | capitalised if initial else capitalised
        if lemma[:1].isdigit():
            key = lemma
        number = self.numerals.value(fold(lemma)) if lemma else None
        return Entry(key, frozenset(marks), self.numerals.value(key) if number is None else number)

    def _borrow(self, entry: Entry, gloss: str) -> Entry:
        """A word of a language that has no lexicon, with the marks of its gloss in this one."""
        model = self.entry(gloss)
        marks = frozenset(mark for mark in model.marks if family_of(mark) != "case")
        return Entry(entry.key, marks, model.number if entry.number is None else entry.number)

    def _marks(self, key: str) -> set[str]:
        if "~" in key and key not in self._listed:
            # A phrase is no filler, article or verb for having one among its words.
            marks = {mark for part in key.split("~") for mark in self._marks(part)}
            return {mark for mark in marks if family_of(mark) in _INHERITED_FAMILIES}
        marks = set(self._listed.get(key, ()))
        if not (key.startswith(self._prefixes) or key.endswith(self._suffixes)):
            return marks
        decided = set(map(family_of, marks))
        for length in self._affix_lengths:
            for affix in (f"{key[:length]}*", f"*{key[-length:]}"):
                if affix in self._listed:
                    marks.update(m for m in self._listed[affix] if family_of(m) not in decided)
        return marks


def _expand(spellings: str) -> Iterator[str]:
    """The words of a list, with braces spelt out as a shell would: `mein{,e}` is two."""
    for spelling in spellings.split():
        if braces := _BRACES.search(spelling):
            for choice in braces[1].split(","):
                yield from _expand(spelling[: braces.start()] + choice + spelling[braces.end() :])
        else:
            yield spelling
