"""Cuts a token that says two English words, in a language with word classes.

One row of layers holds one sense, so 毎|日 is `every day`, and 捨て|て is `threw away and`.
"""

import unicodedata
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from parabox_core.alignment import Evidence, Link
from parabox_core.category import CONJ, Functor, N, head
from parabox_core.semtags import EVENTS
from parabox_projector.frames import Family
from parabox_projector.layout import Layout

_SURE = 0.7
_FIRM = 0.5
_LIGHT_VERBS = frozenset({"come", "go", "get", "give", "make", "take", "have"})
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
    if token.sem == "NIL":
        return _negative_verb(layout, position)
    if token.sem in EVENTS and (cut := _verb_and_complement(layout, position)):
        return cut
    if token.sem == "EXS" and token.form[-1] in _CONJUNCTIVE_ENDINGS and _lacks_conjunction(layout):
        return Cut(len(token.form) - 1, (token.sem, "NIL"), (layout.links[position], ()))
    return None


def _compound(layout: Layout, position: int) -> Cut | None:
    """A noun that alone translates an English noun and the word before it."""
    words = layout.graph.words
    for first, second in pairwise(_own_links(layout, position)):
        modifier, noun = words[first.source].frame, words[second.source].frame
        takes_noun = isinstance(modifier.cat, Functor) and head(modifier.cat.argument) is N
        is_pair = first.source + 1 == second.source and takes_noun and head(noun.cat) is N
        if is_pair and modifier.family is not Family.POSSESSIVE:
            form = layout.tokens[position].form
            at = _seam(form) or (len(form) - 1) * (modifier.sem == "QUE")
            word_class = "CON" if modifier.family is Family.NOUN else "IST"
            return Cut(at, (word_class, "CON"), ([first], [second])) if at else None
    return None


def _verb_and_complement(layout: Layout, position: int) -> Cut | None:
    """A light English verb goes on the ending, and what completes it on the stem.

    So 帰|った is `came back`, and 忠告|した is `gave advice`.
    """
    token, words = layout.tokens[position], layout.graph.words
    at = _ending(token.form)
    for verb, other in pairwise(_own_links(layout, position)) if at else ():
        is_light = words[verb.source].token.sym in _LIGHT_VERBS
        english = words[other.source]
        is_complement = english.token.sns and english.token.sem in ("IST", "CON")
        if is_light and is_complement and other.score > _FIRM:
            word_class = "CON" if english.frame.family is Family.NOUN else "IST"
            return Cut(at, (word_class, token.sem), ([other], [verb]))
    return None


def _negative_verb(layout: Layout, position: int) -> Cut | None:
    """A negation with no verb before it is the verb too: お金が な|い, `have no money`."""
    words, links = layout.graph.words, layout.links[position]
    if not (position and links) or layout.tokens[position - 1].sem not in ("NIL", "PRO"):
        return None
    negation = words[links[0].source]
    if negation.token.sem != "NOT" or negation.frame.clausal:
        return None
    verb = words[max(negation.index - 1, 0)]
    if verb.token.sym != "have" or not verb.token.sns:
        return None
    return Cut(1, ("NIL", "EXS"), (links[:1], [Link(verb.index, position, 1.0)]))


def _own_links(layout: Layout, position: int) -> list[Link]:
    """To the English words that this token alone is known to translate, in their order."""
    return sorted(
        link
        for link in layout.links[position]
        if link.evidence is Evidence.FOR and layout.graph.words[link.source].bit
        if not any(_is_rival(link, other) for links in layout.links for other in links)
    )


def _ending(form: str) -> int:
    """Where the first hiragana stands, or 0."""
    return next((at for at, it in enumerate(form) if _script(it) == "HIR"), 0)


def _script(character: str) -> str:
    return unicodedata.name(character, "")[:3]


def _is_rival(link: Link, other: Link) -> bool:
    """Whether another token surely translates the same English word."""
    same_word = other.source == link.source and other.target != link.target
    return same_word and other.evidence is Evidence.FOR and other.score > _SURE


def _seam(form: str) -> int:
    """Where a new script starts a new stem, or else the middle of a run of ideographs, or 0."""
    scripts = list(map(_script, form))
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
