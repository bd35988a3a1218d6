"""What the tagger chooses among. A label is a sum of parts, so rare labels borrow from common."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from parabox_annotator.examples import Example, Reading
from parabox_annotator.wordnet import WordNet, split_sense
from parabox_core.category import Category, head, is_modifier, parse_category, without_features
from parabox_core.document import EMPTY_FORM, Token
from parabox_core.semtags import CLASS_OF

_COMMON_READING = 20
_COMMON_GAP = 3


class Supertag(NamedTuple):
    sem: str
    cat: Category

    @staticmethod
    def of(token: Token) -> Supertag:
        assert token.cat is not None
        return Supertag(token.sem, token.cat)


@lru_cache(maxsize=4096)
def frame(category: Category) -> str:
    r"""What a category keeps in every word order, tense and mood.

    >>> frame(parse_category(r"(s:dcl\np)/np")), frame(parse_category(r"s:pss\np"))
    ('(s|np)|np', 's:pss|np')
    """
    text = re.sub(r"[/\\]", "|", str(category))
    return re.sub(r":(?!pss|adj)\w+", "", text)


def general_kind(reading: Reading, wordnet: WordNet) -> str:
    """The class of a reading: a WordNet domain, or the half of the day of a clock time."""
    if sense := wordnet.sense(reading.sns):
        return f"{sense.pos} {wordnet.synset(sense.synset).domain}"
    if re.fullmatch(r"\d\d:\d\d", reading.sym):
        return "am" if reading.sym < "12" else "pm"
    return split_sense(reading.sns)[1] or "-"


@dataclass(frozen=True)
class Labels:
    """Each head's labels, as text."""

    supertag: list[str]
    gap: list[str]
    """The empty elements before a word, one row of layers a line. The first label is for none."""
    kind: list[str]
    """A reading's general kind, followed by the reading itself if that is common."""
    roles: list[str]

    @staticmethod
    def of(examples: Sequence[Example], wordnet: WordNet) -> Labels:
        rows = [row for example in examples for row in example.rows]
        readings = Counter(reading for example in examples for reading in example.readings())
        gaps = Counter(_gap_label(gap) for example in examples for gap in example.gaps or ())
        kinds = {general_kind(reading, wordnet) for reading in readings} | {
            f"{general_kind(reading, wordnet)} {reading}"
            for reading, count in readings.items()
            if count >= _COMMON_READING
        }
        return Labels(
            sorted({f"{row.sem} {row.cat}" for row in rows}),
            sorted({"", *(gap for gap, count in gaps.items() if count >= _COMMON_GAP)}),
            sorted(kinds),
            sorted({" ".join(row.rol) for row in rows}),
        )

    @cached_property
    def supertags(self) -> list[Supertag]:
        pairs = (label.split(" ") for label in self.supertag)
        return [Supertag(sem, parse_category(cat)) for sem, cat in pairs]

    @cached_property
    def gaps(self) -> list[tuple[Token, ...]]:
        return [tuple(map(_empty_element, label.splitlines())) for label in self.gap]

    @cached_property
    def _indices(self) -> dict[tuple[str, str], int]:
        heads = self.parts()
        return {(name, it): i for name in heads for i, it in enumerate(getattr(self, name))}

    def supertag_index(self, tag: Supertag) -> int | None:
        return self._indices.get(("supertag", f"{tag.sem} {tag.cat}"))

    def gap_index(self, gap: Iterable[Token]) -> int | None:
        return self._indices.get(("gap", _gap_label(gap)))

    def kind_index(self, reading: Reading, wordnet: WordNet) -> int | None:
        general = general_kind(reading, wordnet)
        fallback = self._indices.get(("kind", general))
        return self._indices.get(("kind", f"{general} {reading}"), fallback)

    def roles_index(self, roles: Iterable[str]) -> int | None:
        return self._indices.get(("roles", " ".join(roles)))

    def parts(self) -> dict[str, list[list[str]]]:
        """For each head, the parts of each of its labels."""
        return {
            "supertag": [_supertag_parts(supertag) for supertag in self.supertags],
            "gap": [[label, *label.split()] for label in self.gap],
            "kind": [[f"={label}", *label.split()[:2]] for label in self.kind],
            "roles": [_roles_parts(label.split()) for label in self.roles],
        }


def _supertag_parts(supertag: Supertag) -> list[str]:
    sem, cat = supertag
    return [
        f"{sem} {cat}",
        sem,
        f"{CLASS_OF[sem]} {frame(cat)}",
        f"category {cat}",
        f"bare {without_features(cat)}",
        f"head {head(cat)} {is_modifier(cat)}",
    ]


def _roles_parts(roles: Sequence[str]) -> list[str]:
    return [f"={roles}", f"{len(roles)} roles", f"last {roles[-1:]}", *roles]


def _gap_label(gap: Iterable[Token]) -> str:
    return "\n".join("\t".join((it.sym, it.sem, str(it.cat), it.sns, *it.rol)) for it in gap)


def _empty_element(row: str) -> Token:
    sym, sem, cat, sns, *roles = row.split("\t")
    return Token(EMPTY_FORM, 0, 0, sym, sem, parse_category(cat), sns, tuple(roles))
