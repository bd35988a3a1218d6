"""Matches a tag against the English graph: what a token would be about, and which facts it states.

A tag gives only a semtag and a category. The roles, the symbol and the sense follow from the nodes
and edges that its arguments are bound to.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from math import inf

from parabox_core.category import NP, PP, head
from parabox_core.semtags import EVENTS
from parabox_projector.frames import (
    BARE,
    DEFINITE,
    DEGREES,
    SKIP,
    Family,
    Frame,
    Slot,
    Tag,
    family,
    frame_of,
    is_relative_pronoun,
)
from parabox_projector.graph import Edge, Fact, Word
from parabox_projector.indices import COORDINATORS, VOID, Indices, atoms
from parabox_projector.inventory import may_become
from parabox_projector.layout import Layout

# Costs are in nats, like the model's.
FAULT = 2.5
"""For each fact that only one side states."""
_WRONG_SIDE = 2.0
_RECAST_ROLE = 0.5
_EXPLETIVE = 3.0
_PASSED_OVER = 5.0
_CONCORD = 2.0
_LOOSE = 3.0
_DISTANCE = 0.3
_MOST_BINDINGS = 6
_SAME_MEANING = [{"IST", "COL"}, {"PRO", "PRX", "DST"}, {"DEF", "PRX", "DST"}, {"DIS", "NOT"}]
_LIGHT_NOUNS = ("person.n.01", "entity.n.01")
_PREDICATES = EVENTS | DEGREES | {"IST"}
_NOWHERE = Edge(VOID, VOID, False, None)


@dataclass(slots=True)
class Candidate:
    """One reading of one token."""

    tag: Tag
    cost: float = 0.0
    indices: Indices = ()
    facts: int = 0
    anchor: Word | None = None
    """The English word whose symbol and sense it takes."""
    roles: tuple[str, ...] = ()
    sources: tuple[int, ...] = ()
    """The English tokens whose facts it states."""
    faulty: bool = False
    """It states something that the English does not."""
    margin: float = inf
    """By how much the model prefers the tag to the best other one."""

    def blame(self) -> None:
        self.cost += FAULT
        self.faulty = True


def bind(layout: Layout, position: int, tag: Tag, anchor: Word | None) -> list[Candidate]:
    """The readings of the token at `position` with this tag, cheapest first."""
    if tag.cat is None:
        return [Candidate(tag, _PASSED_OVER * layout.meaning_at(position))]
    frame = frame_of(tag.sem, tag.cat)
    if anchor and not may_become(anchor.frame, frame):
        return []
    binder = _Binder(layout, position, tag, frame)
    found = list(binder.anchored(anchor) if anchor else binder.free())
    if len(found) > 1:
        found.sort(key=lambda candidate: candidate.cost)
    return found[:_MOST_BINDINGS]


def loosely_bound(tag: Tag, anchor: Word | None) -> Candidate:
    """A reading that fits any context, for a corrected tag that the graph has no room for."""
    variables = frame_of(tag.sem, tag.cat).variables if tag.cat else ()
    candidate = Candidate(tag, FAULT, tuple(-1 - variable for variable in variables), faulty=True)
    if anchor:
        candidate.anchor, candidate.facts = anchor, anchor.bit
        candidate.roles, candidate.sources = anchor.token.rol, (anchor.index,)
    return candidate


def means_the_same(first: str, second: str) -> bool:
    return (
        first == second
        or family(first) is family(second) is Family.EVENT
        or any(first in group and second in group for group in _SAME_MEANING)
    )


@lru_cache(maxsize=2**14)
def _keeps_meaning(english: Frame, target: Frame) -> bool:
    """An adjective may turn into a verb, or hand its degree to another word."""
    predicates = english.heads and english.clausal and target.heads
    if predicates and {english.sem, target.sem} <= _PREDICATES:
        return True
    return means_the_same(english.sem, target.sem)


@dataclass(slots=True)
class _Binder:
    layout: Layout
    position: int
    tag: Tag
    frame: Frame

    def anchored(self, word: Word) -> Iterator[Candidate]:
        frame = self.frame
        if frame.heads and word.frame.determiner and word.frame.family is Family.OTHER:
            yield from self._with_light_noun(word)
        elif frame.heads:
            yield from self._as_head(word)
        elif word.frame.cat in COORDINATORS:
            second, first = word.nodes
            yield self._candidate(first, [Edge(first, second, frame.clausal, word.index)], word)
        elif word.frame.heads:
            yield from self._as_modifier(word)
        else:
            choices = [[it for it in word.edges if it.clausal == s.clausal] for s in frame.slots]
            for edges in _distinct(choices):
                tie = (word.tie,) if word.tie else ()
                yield self._candidate(word.nodes[0], edges, word, tie)

    def _as_head(self, word: Word) -> Iterator[Candidate]:
        children = self.layout.graph.children.get(word.own, ())
        choices = []
        for slot in self.frame.slots:
            fitting = [
                edge
                for edge in children
                if edge.clausal == slot.clausal or not slot.takes_role
                if (edge.role and not word.roles)
                or _is_own(edge, slot, word)
                or (edge.role and not slot.takes_role)
            ]
            if slot.category is NP and len(self.frame.slots) > len(word.edges):
                fitting.append(_NOWHERE)
            choices.append(fitting)
        for edges in _distinct(choices) if choices else [()]:
            candidate = self._candidate(word.own, edges, word)
            if head(self.frame.cat) is NP and head(word.frame.cat).name == "n":
                self._determine(candidate, word.own, BARE)
            if self.frame.cat is PP and word.frame.cat is NP:
                # A dative pronoun is its own preposition: `mi piace`.
                for edge in self.layout.graph.edges:
                    if edge.child == word.own and not candidate.roles:
                        self._state(candidate, edge)
            yield candidate

    def _with_light_noun(self, determiner: Word) -> Iterator[Candidate]:
        """`no one` and `every thing` are one pronoun in most languages."""
        noun = self.layout.graph.word_at(determiner.nodes[0])
        if noun and noun.token.sns in _LIGHT_NOUNS:
            candidate = self._candidate(noun.own, (), determiner)
            self._determine(candidate, noun.own, determiner.frame.determiner)
            candidate.anchor = noun
            candidate.facts |= noun.bit
            _credit(candidate, noun.index)
            yield candidate

    def _as_modifier(self, word: Word) -> Iterator[Candidate]:
        """A noun takes over its preposition's role, or an adjective its subject's."""
        graph = self.layout.graph
        if word.frame.clausal:
            if len(word.edges) == 1:
                yield self._candidate(word.edges[0].child, (), word, word.edges)
            return
        for edge in graph.edges:
            if edge.child == word.own and edge.role and self._may_modify(edge.parent):
                candidate = self._candidate(edge.parent, (), word, (edge,))
                self._determine(candidate, word.own, BARE)
                yield candidate

    def free(self) -> Iterator[Candidate]:
        """The readings of a word that translates no one English word."""
        frame, graph = self.frame, self.layout.graph
        if frame.sem == "REL" and head(frame.cat).feature == "wq":
            yield from self._fronted()
        elif is_relative_pronoun(frame):
            for word in graph.words:
                if is_relative_pronoun(word.frame):
                    yield from self.anchored(word)
            # English may do without one: `the fish he caught`.
            for node in sorted(graph.reduced_clauses):
                yield Candidate(self.tag, 0.0, self._indices({frame.slots[0].variable: node}))
            yield self._added()
        elif not frame.grammatical:
            yield self._unbound(0.0) if self._adds_nothing() else self._added()
        elif frame.relates:
            yield from self._nearest([(edge.child, edge) for edge in graph.edges if edge.role])
            yield self._added()
        elif frame.markers and frame.clausal:
            yield from self._nearest([(node, None) for node in graph.markers])
            yield self._added()
            if frame.sem == "NOT" and any(
                it.bit and "NOT" in it.frame.markers for it in graph.words
            ):
                # In `non dorme mai` the two words are one negation.
                yield Candidate(SKIP, _CONCORD)
        elif frame.determiner:
            yield from self._nearest([(node, None) for node in graph.determiners])
            yield self._added()
        elif frame.heads and not frame.slots:
            yield Candidate(self.tag, 0.0, (VOID,) * frame.size)
        else:
            yield self._unbound(_LOOSE * len(frame.slots))

    def _fronted(self) -> Iterator[Candidate]:
        """A preposition that English strands comes before the question word: `with whom`."""
        for edge in self.layout.graph.edges:
            if edge.role and edge.source != edge.governor:
                nodes = [
                    edge.parent if it.name == "s" else edge.child for it in atoms(self.frame.cat)
                ]
                candidate = Candidate(self.tag, 0.0, tuple(nodes))
                self._state(candidate, edge)
                yield candidate

    def _adds_nothing(self) -> bool:
        frame, markers = self.frame, self.layout.graph.markers.values()
        if frame.heads or frame.slots or frame.gaps or frame.determiner:
            return False
        present = frame.sem == "NOW" and any(it.value == "NOW" for found in markers for it in found)
        return present or frame.sem in ("ALT", "EMP", "QUE")

    def _unbound(self, cost: float) -> Candidate:
        """A reading that states nothing, which is unlikely for a word with a firm link."""
        cost += _PASSED_OVER * self.layout.meaning_at(self.position, marks=True)
        return Candidate(self.tag, cost, self._indices({}))

    def _added(self) -> Candidate:
        return Candidate(self.tag, FAULT, self._indices({}), faulty=True)

    def _nearest(self, options: Sequence[tuple[int, Edge | None]]) -> Iterator[Candidate]:
        """Bind a function word to each node or edge, the dearer the further off it stands."""
        found = []
        for node, edge in options:
            for candidate in self._relation(edge) if edge else self._marker(node):
                linked = max(
                    [self.layout.score(it, self.position) for it in candidate.sources] or [0]
                )
                found.append((self._distance(node) * (1 - linked), candidate))
        least = min((distance for distance, _ in found), default=0.0)
        for distance, candidate in found:
            candidate.cost += min(_DISTANCE * (distance - least), 4.0)
            yield candidate

    def _distance(self, node: int) -> float:
        place = self.layout.places.get(node)
        if place is None:
            return 3.0
        ahead = place > self.position
        slot = self.frame.slots[0].forward if self.frame.slots else self.frame.forward
        return abs(place - self.position) + (0 if ahead == slot else 3)

    def _relation(self, edge: Edge) -> Iterator[Candidate]:
        if edge.child == VOID:
            return
        if not self.frame.slots:
            candidate = self._candidate(edge.child, (), None, (edge,))
        elif self._may_modify(edge.parent) and not edge.clausal:
            candidate = self._candidate(edge.parent, (edge,), None)
        else:
            return
        if edge.source == edge.governor:
            candidate.cost += _RECAST_ROLE
        if self.frame.sem != "HAS" and self._needs_possessive(edge):
            candidate.blame()
        yield candidate

    def _needs_possessive(self, edge: Edge) -> bool:
        """`Tom's house` presupposes Tom and the house apart, and `the house of Tom` together."""
        graph = self.layout.graph
        owner, determiner = graph.word_at(edge.child), graph.determiners.get(edge.child)
        if graph.words[edge.source].frame.sem != "HAS" or not (owner and determiner):
            return False
        inalienable = edge.role in ("Of", "PartOf", "Bearer") and owner.frame.sem in ("PER", "ROL")
        return determiner.value == DEFINITE and not inalienable

    def _marker(self, node: int) -> Iterator[Candidate]:
        """An article of the node, or its auxiliary, which may stand for the subject too."""
        graph = self.layout.graph
        if self.frame.slots:
            oblique = [it for it in graph.children.get(node, ()) if it.source != it.governor]
            for edges in _distinct([oblique] * len(self.frame.slots)):
                yield self._candidate(node, edges, None)
            return
        if not (self.frame.gaps and self.frame.tense):
            yield self._candidate(node, (), None)
            return
        for edge in graph.children.get(node, ()):
            word = graph.word_at(edge.child)
            if edge.child == VOID or (word and word.token.sem in ("PRO", "PRX", "DST")):
                candidate = self._candidate(node, (), None, gaps=(edge.child,))
                if word:
                    candidate.anchor = word
                    candidate.facts |= word.bit
                    candidate.sources += (word.index,)
                yield candidate

    def _may_modify(self, node: int) -> bool:
        word = self.layout.graph.word_at(node)
        return word is None or word.frame.clausal == self.frame.clausal

    def _candidate(
        self,
        node: int,
        edges: Sequence[Edge],
        word: Word | None,
        ties: Sequence[Edge] = (),
        gaps: Sequence[int] = (),
    ) -> Candidate:
        """The token is about `node`, has a slot for each of `edges`, and also states `ties`."""
        frame = self.frame
        nodes = {0: node}
        candidate = Candidate(self.tag, anchor=word)
        if word:
            candidate.facts, candidate.roles = word.bit, word.roles
            candidate.sources = (word.index,)
            if word.frame.cat not in COORDINATORS or frame.heads:
                gaps = word.frame.gaps and [word.nodes[gap] for gap in word.frame.gaps]
            if word.frame is not frame and not _keeps_meaning(word.frame, frame):
                candidate.blame()
        if gaps and (frame.clausal or frame.heads):
            nodes.update(zip(frame.gaps, gaps, strict=False))
        for slot, edge in zip(frame.slots, edges, strict=True):
            nodes[slot.variable] = edge.child
            if slot.takes_role:
                self._state(candidate, edge)
            candidate.cost += self._slot_cost(slot, edge, word)
        for edge in ties:
            self._state(candidate, edge)
        for marker in frame.markers:
            self._claim(candidate, node, marker)
        if frame.determiner and not (word and word.roles and word.frame.relates):
            self._determine(candidate, nodes.get(frame.determined, VOID), frame.determiner)
        candidate.indices = self._indices(nodes)
        return candidate

    def _indices(self, nodes: dict[int, int]) -> Indices:
        for variable in self.frame.particles:
            nodes[variable] = VOID
        return tuple([nodes.get(variable, -1 - variable) for variable in self.frame.variables])

    def _slot_cost(self, slot: Slot, edge: Edge, word: Word | None) -> float:
        if word is None:
            return 0.0
        if edge is _NOWHERE:
            return _EXPLETIVE
        cost = 0.0 if edge.governor == word.index else _RECAST_ROLE
        if slot.category is PP and self.layout.graph.words[edge.source].frame.sem == "HAS":
            return cost  # A possessive fills its noun's `pp` from either side.
        place = self.layout.places.get(edge.child)
        if place is not None and self.position >= 0 and (place > self.position) != slot.forward:
            cost += _WRONG_SIDE
        return cost

    def _state(self, candidate: Candidate, edge: Edge) -> None:
        if edge.role:
            candidate.facts |= edge.bit
            candidate.roles += (edge.role,)
            _credit(candidate, edge.source)

    def _claim(self, candidate: Candidate, node: int, value: str) -> None:
        """State the fact that has this value: of several, the one that the token translates."""
        graph = self.layout.graph
        found = [
            fact for fact in graph.markers.get(graph.clause_of(node), ()) if fact.value == value
        ]
        if not found:
            if not graph.guessed:
                candidate.blame()
            return
        fact = max(found, key=lambda it: self._nearness(candidate, it)) if found[1:] else found[0]
        candidate.facts |= fact.bit
        _credit(candidate, fact.source)

    def _nearness(self, candidate: Candidate, fact: Fact) -> float:
        if fact.source is None or fact.source in candidate.sources:
            return inf
        return self.layout.score(fact.source, self.position)

    def _determine(self, candidate: Candidate, node: int, value: str) -> None:
        graph = self.layout.graph
        if graph.mismatch(node, value):
            candidate.blame()
        if fact := graph.determiners.get(node):
            candidate.facts |= fact.bit
            _credit(candidate, fact.source)


def _credit(candidate: Candidate, source: int | None) -> None:
    if source is not None and source not in candidate.sources:
        candidate.sources += (source,)


def _is_own(edge: Edge, slot: Slot, word: Word) -> bool:
    """Whether the English word takes this child as the same kind of argument."""
    pairs = zip(word.edges, word.frame.slots, strict=True)
    return any(edge is own and it.takes_role == slot.takes_role for own, it in pairs)


def _distinct(choices: Sequence[Sequence[Edge]]) -> Iterator[tuple[Edge, ...]]:
    for edges in product(*choices):
        if len(edges) < 2 or len(set(map(id, edges))) == len(edges):
            yield edges
