"""Cuts a token that says two English words, in a language with word classes.

One row of layers holds one sense, so 毎|日 is `every day`, and 捨て|て is `threw away and`.
"""

import unicodedata
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from parabox_core.alignment import Evidence, Link
from parabox_core.category import CONJ, Functor, N, head
from parabox_core.semtags import EVENTS, NAMES
from parabox_projector.frames import Family
from parabox_projector.layout import Layout

_SURE = 0.7
_FIRM = 0.5
_LIGHT_VERBS = frozenset({"come", "go", "get", "give", "make", "take", "have"})
_CONJUNCTIVE_ENDINGS = "てで"
_NOW = "今"
_GENITIVE = "の"
_QUESTION_STEMS = ("何", "どん", "どの", "どれ", "いく", "幾", "おいく")
_ASKED = frozenset({"DEG", "QUV", "IST"})
_HONORIFICS = "おご"
_PREFIXES = "大小新旧全各毎高低長短名不無非未実"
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
    if cut := _question(layout, position) or _misread_now(layout, position):
        return cut
    if token.sem == "HAS":
        return _pronoun_and_genitive(layout, position)
    if token.sem == "QUC":
        return _number_and_counter(layout, position)
    if token.sem in _NOUNS:
        return _compound(layout, position)
    if token.sem == "NIL":
        finders = _negative_verb, _negative_conjunction, _negative_order, _place_and_particle
        return next(filter(None, (find(layout, position) for find in finders)), None)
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
        if modifier.sem == "UOM" and noun.sem == "MOR" and first.source + 1 == second.source:
            # 年|上 is `years older`.
            at = _seam(layout.tokens[position].form)
            return Cut(at, ("CON", "IST"), ([first], [second])) if at else None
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
        is_alone = all(
            link.target == position or link.evidence is not Evidence.FOR
            for noun, links in zip(layout.tokens, layout.links, strict=True)
            for link in links
            if noun.sem == "CON" and link.source == other.source
        )
        if is_light and is_complement and is_alone and other.score > _FIRM:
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


def _negative_conjunction(layout: Layout, position: int) -> Cut | None:
    """A negation that goes on is a conjunction too: 歌手では な|く 画家, `not a singer but`."""
    words, links = layout.graph.words, layout.links[position]
    if layout.tokens[position].form != "なく" or not links:
        return None
    negation = words[links[0].source]
    but = next((it for it in words[negation.index :] if it.token.sem == "BUT"), None)
    if but is None or negation.token.sem != "NOT" or negation.frame.clausal:
        return None
    return Cut(1, ("NIL", "NIL"), (links[:1], [Link(but.index, position, 1.0)]))


def _negative_order(layout: Layout, position: int) -> Cut | None:
    """ない|で at the end of a sentence is `do n't`."""
    words, links = layout.graph.words, layout.links[position]
    is_last = all(token.sem == "NIL" for token in layout.tokens[position + 1 :])
    if layout.tokens[position].form != "ないで" or not (is_last and links):
        return None
    auxiliary = words[max(links[0].source - 1, 0)]
    if auxiliary.token.sym != "do" or not auxiliary.frame.adjunct:
        return None
    return Cut(2, ("NIL", "NIL"), (links[:1], [Link(auxiliary.index, position, 1.0)]))


def _place_and_particle(layout: Layout, position: int) -> Cut | None:
    """A postposition whose noun English has too: の前|に, `in front of`."""
    token, links = layout.tokens[position], _own_links(layout, position)
    if token.form[0] != _GENITIVE or token.form[:-1] != token.sym[: len(token.form) - 1]:
        return None
    for link in links:
        word = layout.graph.words[link.source]
        if word.token.sem == "CON" and word.edges and len(token.form) > len(token.sym):
            return Cut(len(token.form) - 1, ("CON", "NIL"), ([link], ()))
    return None


def _question(layout: Layout, position: int) -> Cut | None:
    """A question word with what it asks about: 何|歳 `how old`, どん|な `what kind`."""
    token, words = layout.tokens[position], layout.graph.words
    links = {link.source: link for link in layout.links[position]}
    for asker, asked in pairwise(words):
        link = links.get(asked.index)
        if asker.token.sem != "QUE" or not token.form.startswith(_QUESTION_STEMS) or not link:
            continue
        if token.sem in EVENTS:
            continue
        is_kind = any(edge.role == "InstanceOf" for edge in asked.edges)
        if layout.best[asked.index] is link and (is_kind or asked.token.sem in _ASKED):
            at = next(len(it) for it in _QUESTION_STEMS if token.form.startswith(it))
            asking = Link(asker.index, position, 1.0)
            classes = "QUE", "CON" if is_kind else "IST"
            return Cut(at, classes, ([asking], [link])) if at < len(token.form) else None
    return None


def _misread_now(layout: Layout, position: int) -> Cut | None:
    """今 and a common noun after it look like a surname: 今|雪."""
    token, words, links = layout.tokens[position], layout.graph.words, layout.links[position]
    if token.sem != "PER" or token.form[0] != _NOW or not links:
        return None
    now = next((word for word in words if word.token.sym == "now"), None)
    if now is None or words[links[0].source].token.sem in NAMES:
        return None
    return Cut(1, ("CON", "CON"), ([Link(now.index, position, 1.0)], links))


def _pronoun_and_genitive(layout: Layout, position: int) -> Cut | None:
    """私たち|の is `of us` where English has no possessive."""
    words, links = layout.graph.words, layout.links[position]
    if not links or not links[0].source or words[links[0].source].token.sem != "PRO":
        return None
    if words[links[0].source - 1].token.rol != ("SubOf",):
        return None
    return Cut(len(layout.tokens[position].form) - 1, ("PRO", "NIL"), (links[:1], ()))


def _number_and_counter(layout: Layout, position: int) -> Cut | None:
    """With no noun to count, the counter is the noun: 六|人, `six people`."""
    token, words = layout.tokens[position], layout.graph.words
    for number, noun in pairwise(_own_links(layout, position)):
        is_counted = words[number.source].token.sem == "QUC" and number.source + 1 == noun.source
        is_alone = layout.best[noun.source] is noun and noun.score > _SURE
        if is_counted and is_alone and _script(token.form[-1]) == "CJK":
            return Cut(len(token.form) - 1, ("QUC", "CON"), ([number], [noun]))
    return None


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
    """Where a new script starts a new stem, or else the middle of the ideographs, or 0."""
    if "・" in form:
        return form.index("・") + 1
    stem = form.lstrip(_HONORIFICS)
    start, scripts = len(form) - len(stem), list(map(_script, stem))
    for at, (before, after) in enumerate(pairwise(scripts), 1):
        if before != after and after != "HIR":
            return start + at
    ideographs = scripts.count("CJK")
    if ideographs < 2:
        return 0
    # Of three, the odd one is mostly the last: 中古|車, but 新|製品.
    return start + (ideographs + (stem[0] not in _PREFIXES)) // 2


def _lacks_conjunction(layout: Layout) -> bool:
    """Whether English joins two clauses with a word for which the translation has none."""
    for word in layout.graph.words:
        if word.token.sem in ("COO", "AND") and word.frame.cat is CONJ:
            link = layout.best.get(word.index)
            if link is None or link.score < _SURE:
                return True
    return False
