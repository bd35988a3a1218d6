"""Cuts a token that says two English words, in a language with word classes.

One row of layers holds one sense, so 毎|日 is `every day`, and 捨て|て is `threw away and`.
"""

import unicodedata
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from parabox_core.alignment import Evidence, Link
from parabox_core.category import CONJ, Functor, N, head
from parabox_projector.frames import Family
from parabox_projector.layout import Layout

_SURE = 0.7
_CONJUNCTIVE_ENDINGS = "てで"
_NOUNS = ("CON", "PER", "PRO")


class Cut(NamedTuple):
    """Where to cut, and the word class and links of each part."""

    at: int
    classes: tuple[str, str]
    links: tuple[Sequence[Link], Sequence[Link]]


def find_cut(layout: Layout, position: int) -> Cut | None:
    token = layout.tokens[position]
    if len(token.form) < 2:
        return None
    if token.sem in _NOUNS:
        return _compound(layout, position)
    if token.sem == "EXS" and token.form[-1] in _CONJUNCTIVE_ENDINGS and _lacks_conjunction(layout):
        return Cut(len(token.form) - 1, (token.sem, "NIL"), (layout.links[position], ()))
    return None


def _compound(layout: Layout, position: int) -> Cut | None:
    """A noun that alone translates an English noun and the word before it."""
    words = layout.graph.words
    own = [
        link
        for link in layout.links[position]
        if link.evidence is Evidence.FOR and words[link.source].bit
        if not any(_is_rival(link, other) for links in layout.links for other in links)
    ]
    for first, second in pairwise(sorted(own)):
        modifier, noun = words[first.source].frame, words[second.source].frame
        takes_noun = isinstance(modifier.cat, Functor) and head(modifier.cat.argument) is N
        is_pair = first.source + 1 == second.source and takes_noun and head(noun.cat) is N
        if is_pair and modifier.family is not Family.POSSESSIVE:
            at = _seam(layout.tokens[position].form)
            word_class = "CON" if modifier.family is Family.NOUN else "IST"
            return Cut(at, (word_class, "CON"), ([first], [second])) if at else None
    return None


def _is_rival(link: Link, other: Link) -> bool:
    """Whether another token surely translates the same English word."""
    same_word = other.source == link.source and other.target != link.target
    return same_word and other.evidence is Evidence.FOR and other.score > _SURE


def _seam(form: str) -> int:
    """Where a new script starts a new stem, or else the middle of a run of ideographs, or 0."""
    scripts = [unicodedata.name(character, "")[:3] for character in form]
    for at, (before, after) in enumerate(pairwise(scripts), 1):
        if before != after and after != "HIR":
            return at
    return len(form) // 2 if set(scripts) == {"CJK"} else 0


def _lacks_conjunction(layout: Layout) -> bool:
    """Whether English joins two clauses with a word for which the translation has none."""
    for word in layout.graph.words:
        if word.token.sem in ("COO", "AND") and word.frame.cat is CONJ:
            link = layout.best.get(word.index)
            if link is None or link.score < _SURE:
                return True
    return False
