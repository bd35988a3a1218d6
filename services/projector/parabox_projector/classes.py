"""Scores readings by word class, for a language that has no gold pairs to learn from.

Its tokenizer gives each token a word class, and its data file says what each class and each
function word can be. The links do the rest.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import permutations

import numpy as np

from parabox_core.alignment import Evidence, Link
from parabox_core.category import (
    FORWARD,
    NP,
    PP,
    PR,
    N,
    arguments,
    atom,
    functor,
    head,
    parse_category,
)
from parabox_projector.binding import means_the_same
from parabox_projector.constraints import Fixed
from parabox_projector.frames import SKIP, Family, Frame, Tag, frame_of, spine
from parabox_projector.graph import Graph, Word
from parabox_projector.indices import COORDINATORS
from parabox_projector.layout import Layout
from parabox_projector.mirror import (
    MOST_ARGUMENTS,
    argument_lists,
    auxiliaries,
    beside_a_number,
    degree_word,
    function_word,
    relational,
    taking,
)
from parabox_projector.profile import Listed
from parabox_projector.readings import Offer, Scorer, TokenReadings

# Costs are in nats.
_OTHER_SEMTAG = 1.0
_OTHER_SHAPE = 1.0
_SCRAMBLED = 0.3
_PARTICLE = 0.3
_TOPIC = 1.5
_LATE_SUBJECT = 2.0
_SURE = 0.6
_NO_LINK = 0.02
_EVIDENCE = {Evidence.FOR: 0.0, Evidence.UNKNOWN: 1.0, Evidence.AGAINST: 2.0}
_PASSED_OVER = 7.0
_FINITE = {"NOW": "ENS", "PST": "EPS", "FUT": "EFS"}
_AFTER_THEIR_NOUN = frozenset(
    {"QUC", "QUV", "AND", "ALT", "EMP", "APX", "ROL", "YOC", "DOM", "MOY", "EXG"}
)
_BEFORE_A_NUMBER = parse_category("(n/n)/(n/n)")
_BEFORE_THEIR_ARGUMENT = frozenset({"QUC", "QUV", "INT", "EMP"})


@dataclass
class ClassScorer(Scorer):
    effort = 4

    def __post_init__(self) -> None:
        super().__post_init__()
        self._tags = lru_cache(maxsize=4096)(self._tags_for)

    def readings(self, layout: Layout, fixed: Sequence[Fixed | None]) -> list[TokenReadings]:
        # Only the model can score whatever tag a person may have set.
        corrected = super().readings(layout, fixed) if any(fixed) else []
        layout = self.profile.credible(layout)
        lexical = self.model.inventory.lexical_words(layout.graph)
        words = [word for word in layout.graph.words if lexical[word.index]]
        return [
            corrected[position]
            if it
            else TokenReadings(layout, position, list(self._offers(layout, position, words)), None)
            for position, it in enumerate(fixed)
        ]

    def _offers(self, layout: Layout, position: int, words: list[Word]) -> Iterator[Offer]:
        token = layout.tokens[position]
        listed = self.profile.listed(token)
        if listed:
            yield from _listed_offers(layout, position, listed)
            for word in layout.graph.words:
                is_scale = "be" in listed.translates and _is_scale(layout, word, position - 1)
                if is_scale or (listed.is_known_as(word.token) and _is_grammatical(word)):
                    yield self._offer_of(layout, word, "", 0.0)
        is_mark = not any(map(str.isalnum, token.form))
        idle = 1.0 if is_mark else layout.glosses[position].unlinked / 2
        yield _single(None, SKIP, _PASSED_OVER * (1 - idle))
        if is_mark or (listed and not listed.content):
            return
        links = {link.source: link for link in layout.links[position]}
        for word in words:
            is_unfit = token.sem == "PRO" and word.frame.family is Family.NOUN
            if word.index in links or not (listed or is_unfit or _is_taken(layout, word)):
                yield self._offer_of(layout, word, token.sem, _link_cost(links.get(word.index)))

    def _offer_of(self, layout: Layout, word: Word, word_class: str, cost: float) -> Offer:
        graph = layout.graph
        tenses = tuple(it.value for it in graph.markers.get(word.own, ()))
        oblique = any(
            it.role and it.governor != word.index for it in graph.children.get(word.own, ())
        )
        is_counted = _has_counted_subject(graph, word)
        _, tags, scores = self._tags(word.frame, tenses, oblique, is_counted, word_class)
        if any(it.role == "InstanceOf" for it in word.edges) and word.frame.heads:
            # A kind comes before what it is a kind of: 新しい種類のメロン.
            kinds = word.frame.cat, functor(N, FORWARD, NP)
            tags = (*tags, *(Tag(word.token.sem, it) for it in kinds))
            scores = np.append(scores, np.array([0, -_PARTICLE], np.float32))
        return Offer(word, tags, scores - cost)

    def _tags_for(
        self,
        english: Frame,
        tenses: tuple[str, ...],
        oblique: bool,
        is_counted: bool,
        word_class: str,
    ) -> Offer:
        costs = self.profile.classes.get(word_class)
        if english.heads and english.clausal and len(spine(english.cat)) <= MOST_ARGUMENTS:
            found = _predicates(english, tenses, oblique, is_counted)
        else:
            found = self._others(english)
        scored = {tag: cost + _class_cost(costs, tag) for tag, cost in found}
        scored = {tag: cost for tag, cost in scored.items() if cost < math.inf}
        return Offer(None, tuple(scored), -np.array(list(scored.values()), np.float32))

    def _others(self, english: Frame) -> Iterator[tuple[Tag, float]]:
        tags = [*self.model.inventory.tags_for(english)]
        tags += [Tag(english.sem, it) for it in (*auxiliaries(english), *relational(english))]
        if english.sem == "PRO":
            tags = [tag for tag in tags if tag.sem == "PRO"]
        if english.sem == "APX" and english.cat is _BEFORE_A_NUMBER:
            tags = [Tag("APX", it) for it in beside_a_number()]
        if english.sem == "REF":
            tags.append(Tag("REF", NP))
        tags = [Tag(sem, cat and function_word(cat)) for sem, cat in tags]
        if graded := list(degree_word(english)):
            tags = [Tag(english.sem, it) for it in graded]
        for sem, category in dict.fromkeys(tags):
            if not category:
                continue
            frame = frame_of(sem, category)
            if _keeps_order(english, frame) and _keeps_kind(english, frame):
                tag, other_shape = Tag(sem, category), _shape(frame) != _shape(english)
                change = _OTHER_SEMTAG * (sem != english.sem) + _OTHER_SHAPE * other_shape
                yield tag, self.profile.cost(tag) + change


def _has_counted_subject(graph: Graph, word: Word) -> bool:
    """Whether the subject opens with a word such as `many` or `some`."""
    subjects = [edge.child for edge in word.edges[-1:]]
    return any(
        it.nodes[0] in subjects and (it.token.sem == "QUV" or it.token.form.lower() == "some")
        for it in graph.words[: word.index]
    )


def _keeps_order(english: Frame, frame: Frame) -> bool:
    """Whether the phrases that it relates can stand only one way, so `A's B` is never `B's A`."""
    if english.heads and not (frame.heads or frame.clausal):
        return False
    if english.heads and head(frame.cat) is PP and head(english.cat) is not PP:
        return False
    takes_noun = not frame.heads and head(frame.cat).name in ("n", "np")
    if takes_noun and not frame.forward and english.sem not in _AFTER_THEIR_NOUN:
        return False
    takes_later = any(slot.forward and slot.category is not N for slot in frame.slots)
    return (
        english.sem in _BEFORE_THEIR_ARGUMENT or head(frame.cat).feature == "wq" or not takes_later
    )


def _keeps_kind(english: Frame, frame: Frame) -> bool:
    """Whether the tag is of any use here, as those that other languages need often are not."""
    if head(frame.cat).feature == "num":
        return head(english.cat).feature == "num"
    if english.heads and not english.clausal and frame.clausal:
        return frame.adjunct
    if head(english.cat).name in ("n", "np") and frame.cat in (PR, *COORDINATORS):
        return False
    if frame.sem == "NOT" and english.markers and not frame.markers:
        return False
    return bool(frame.tense) or not (english.tense and english.grammatical)


def _predicates(
    english: Frame, tenses: Sequence[str], oblique: bool, is_counted: bool
) -> Iterator[tuple[Tag, float]]:
    """A verb or adjective after all its arguments: with its tense, or waiting for an ending."""
    forms = {(english.sem, head(english.cat).feature): 0.0}
    if english.family is Family.EVENT:
        own = {} if english.tense or tenses else forms
        finite = {(_FINITE[tense], "dcl"): 0.0 for tense in tenses if tense in _FINITE}
        forms = {("EXS", "b"): 0.2, **own, **finite}
    prepositions = arguments(english.cat).count(PP)
    frames = {it: _PARTICLE * (prepositions - it.count(PP)) for it in argument_lists(english)}
    if oblique:
        # A topic may be what English attaches with a preposition.
        frames |= {(NP, *taken): cost + _TOPIC for taken, cost in frames.items()}
    for taken, change in frames.items():
        if is_counted and taken[:1] == (NP,):
            # A subject may follow, if all that is said of it is how many there are.
            for sem, feature in forms:
                clause = functor(atom("s", feature), FORWARD, NP)
                yield Tag(sem, taking(clause, taken[1:])), change + _LATE_SUBJECT
        if english.sem == "DEG" and len(taken) == 2:
            # A scale may stand before its measure: 長さは一マイルだ.
            scale = taking(head(english.cat), taken[:1])
            yield Tag(english.sem, functor(scale, FORWARD, taken[1])), change + _SCRAMBLED
        for order in dict.fromkeys(permutations(taken)):
            for (sem, feature), cost in forms.items():
                category = taking(atom("s", feature), order)
                yield Tag(sem, category), cost + change + _SCRAMBLED * (order != taken)


def _listed_offers(layout: Layout, position: int, listed: Listed) -> Iterator[Offer]:
    possessives = (it.frame for it in layout.graph.words if it.token.sem == "HAS")
    has_genitive = any(it.slots or it.adjunct for it in possessives)
    for tag, cost in listed.tags:
        # `'s` presupposes its noun, and `of` does not.
        if tag.sem == "HAS" and not has_genitive:
            continue
        if tag.cat is None or frame_of(tag.sem, tag.cat).grammatical:
            yield _single(None, tag, cost)
        for word in layout.graph.words if tag.cat else ():
            if word.bit and means_the_same(word.token.sem, tag.sem):
                yield _single(word, tag, cost + 0.5 * (1 - layout.score(word.index, position)))


def _single(anchor: Word | None, tag: Tag, cost: float) -> Offer:
    return Offer(anchor, (tag,), np.array([-cost], np.float32))


def _is_grammatical(word: Word) -> bool:
    """Whether an ending could say it, as one could `look tired`, but not `look at`."""
    is_full_verb = word.frame.family is Family.EVENT and word.token.sym != "be"
    return not is_full_verb or any(slot.clausal for slot in word.frame.slots)


def _is_scale(layout: Layout, word: Word, position: int) -> bool:
    """Whether the token is a unit that says this adjective too, as 歳 says `years old`."""
    if word.token.sem != "DEG" or position < 0 or not (links := layout.links[position]):
        return False
    is_unit = layout.graph.words[links[0].source].token.sem == "UOM"
    return is_unit and any(it.source == word.index and it.evidence is Evidence.FOR for it in links)


def _is_taken(layout: Layout, word: Word) -> bool:
    """Whether some content word is known to translate this word, and no other."""
    link = layout.best.get(word.index)
    if link is None or link.evidence is not Evidence.FOR or layout.tokens[link.target].sem == "NIL":
        return False
    return [it for it in layout.links[link.target] if it.score > _SURE] == [link]


def _link_cost(link: Link | None) -> float:
    if link is None:
        return _EVIDENCE[Evidence.UNKNOWN] - math.log(_NO_LINK)
    return _EVIDENCE[link.evidence] - math.log(max(link.score, _NO_LINK))


def _class_cost(costs: Mapping[str, float] | None, tag: Tag) -> float:
    """The data file's figure for the semtag, or else for its family. With neither, it is out."""
    if costs is None or tag.cat is None:
        return 0.0
    return costs.get(tag.sem, costs.get(frame_of(tag.sem, tag.cat).family, math.inf))


def _shape(frame: Frame) -> tuple[object, ...]:
    top = head(frame.cat)
    slots = sorted(head(slot.category).name for slot in frame.slots)
    return (
        top.name if frame.clausal else top,
        frame.heads,
        frame.clausal or len(frame.variables),
        *slots,
    )
