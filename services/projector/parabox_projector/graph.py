"""English predicate-argument structure, read off the layers and the derivation.

A node is an event or an entity, and an edge a role. What the English says is a set of facts, each
one bit: a word, a role, a determiner, or a clause's tense, negation or degree. A translation must
state each of them once, but may share them out among its words as it likes.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from parabox_core.category import Category, head, is_modifier, is_punctuation
from parabox_core.derivation import Derivation
from parabox_core.document import Sentence, Token
from parabox_core.errors import ParaboxError
from parabox_projector.frames import (
    BARE,
    DEFINITE,
    DEGREES,
    INDEFINITE,
    TIMES,
    Family,
    Frame,
    frame_of,
    is_proper,
)
from parabox_projector.indices import COORDINATORS, VOID, Indices, Unifier

_QUESTION_TAG = r"(s:q\s:dcl)/"


class Fact(NamedTuple):
    value: str
    bit: int
    source: int | None
    """The token that states it, if any does."""


@dataclass(slots=True)
class Edge:
    parent: int
    child: int
    clausal: bool
    """The child is a clause."""
    governor: int | None
    """The token that takes the child as an argument of its own."""
    role: str = ""
    bit: int = 0
    source: int = 0
    """The token that has the role."""


@dataclass(slots=True)
class Word:
    index: int
    token: Token
    frame: Frame
    nodes: Indices
    """The node of each variable of the frame."""
    own: int
    """The node that the word itself stands for."""
    roles: tuple[str, ...]
    """The roles that are no edges, and stay with the word."""
    bit: int = 0
    edges: list[Edge] = field(default_factory=list)
    """One for each slot."""
    tie: Edge | None = None
    """The role by which a noun or a possessive modifies its head."""


class Graph:
    """Word `i` stands for node `i + 1`. Nodes past the last word's have no word."""

    def __init__(self, sentences: Sequence[Sentence], guessed: bool = False) -> None:
        self.guessed = guessed
        """The semtags are guesses, so tenses and determiners need not match."""
        self.words: list[Word] = []
        self.edges: list[Edge] = []
        self.children: dict[int, list[Edge]] = {}
        self.markers: dict[int, list[Fact]] = {}
        """The tense, negation and degree of each clause, by its event."""
        self.determiners: dict[int, Fact] = {}
        self.roots: list[tuple[Category, int]] = []
        self.reduced_clauses: set[int] = set()
        self.owners: list[int] = []
        """For each fact, the token in whose phrase it is stated."""
        self.minor = 0
        self._prepositional: dict[int, Edge] = {}
        self._read(sentences)

    def word_at(self, node: int) -> Word | None:
        return self.words[node - 1] if 0 < node <= len(self.words) else None

    def required(self) -> int:
        """The facts to state: all but those of a tag question, which adds nothing to a DRS."""
        facts = (1 << len(self.owners)) - 1
        if self.guessed:
            marks = (it for found in self.markers.values() for it in found if it.value != "NOT")
            facts -= sum(it.bit for it in (*marks, *self.determiners.values()))
        for word in self.words:
            if word.frame.sem == "NIL" and word.frame.cat.text.startswith(_QUESTION_TAG):
                facts &= sum(1 << bit for bit, it in enumerate(self.owners) if it < word.index)
        return facts

    def clause_of(self, node: int) -> int:
        """The event that has this entity as a participant, or else the node itself."""
        word = self.word_at(node)
        if word and word.frame.clausal:
            return node
        parent = next((edge.parent for edge in self.edges if edge.child == node), node)
        governor = self.word_at(parent)
        return parent if governor and governor.frame.clausal else node

    def mismatch(self, node: int, determiner: str) -> bool:
        """Whether the node means something else with this determiner. Dates never do."""
        word, fact = self.word_at(node), self.determiners.get(node)
        if self.guessed or (word and word.token.sem in TIMES):
            return False
        bare = self.bare_determiner(node)
        return (fact.value if fact else bare) != (bare if determiner == BARE else determiner)

    def bare_determiner(self, node: int) -> str:
        word = self.word_at(node)
        return DEFINITE if word and is_proper(word.token.sem) else INDEFINITE

    def _read(self, sentences: Sequence[Sentence]) -> None:
        tokens = [token for sentence in sentences for token in sentence.tokens]
        frames = [frame_of(token.sem, token.cat) for token in tokens if token.cat]
        derivations = [sentence.derivation for sentence in sentences if sentence.derivation]
        if len(frames) < len(tokens) or len(derivations) < len(sentences):
            raise ParaboxError("the source needs categories and a derivation: box it first")
        nodes, roots, unary = _nodes(frames, derivations)
        self.roots = [(it.category, root) for it, root in zip(derivations, roots, strict=True)]
        for index, (token, frame) in enumerate(zip(tokens, frames, strict=True)):
            own = nodes[index][0] if frame.heads else index + 1
            self.words.append(Word(index, token, frame, nodes[index], own, token.rol))
            self._add_edges(self.words[-1])
        for word in self.words:
            self._add_facts(word)
        for name, node in unary:
            self._add_type_change(name, node)

    def _fact(self, owner: int) -> int:
        self.owners.append(owner)
        return 1 << len(self.owners) - 1

    def _edge(self, parent: int, child: int, clausal: bool, governor: int | None) -> Edge:
        """A possessive and its `n/pp` noun both speak of one edge, so it may be there already."""
        siblings = self.children.setdefault(parent, [])
        for edge in siblings:
            if edge.child == child != VOID and (edge.governor is None) != (governor is None):
                edge.governor = edge.governor if governor is None else governor
                return edge
        siblings.append(Edge(parent, child, clausal, governor))
        self.edges.append(siblings[-1])
        return siblings[-1]

    def _give_role(self, edge: Edge, role: str, word: Word) -> None:
        edge.role, edge.source, word.roles = role, word.index, ()
        if edge.child != VOID:
            edge.bit = self._fact(word.index)

    def _add_edges(self, word: Word) -> None:
        frame, parent = word.frame, word.nodes[0]
        if frame.slots:
            bearers = []
            for slot in frame.slots:
                governor = None if frame.relates else word.index
                edge = self._edge(parent, word.nodes[slot.variable], slot.clausal, governor)
                word.edges.append(edge)
                if slot.takes_role:
                    bearers.append(edge)
                elif not edge.role:
                    self._prepositional[edge.child] = edge
            if len(bearers) == len(word.roles) and (frame.heads or frame.relates):
                for edge, role in zip(bearers, word.roles, strict=True):
                    self._give_role(edge, role, word)
        elif (
            len(word.roles) == 1
            and not frame.heads
            and frame.family in (Family.NOUN, Family.POSSESSIVE)
        ):
            word.tie = self._edge(parent, word.own, False, None)
            self._give_role(word.tie, word.roles[0], word)

    def _add_facts(self, word: Word) -> None:
        frame, node = word.frame, word.nodes[0]
        preposition = frame.relates and not frame.slots and len(word.roles) == 1
        if preposition and (edge := self._prepositional.pop(node, None)):
            self._give_role(edge, word.roles[0], word)
        for marker in frame.markers:
            fact = Fact(marker, self._fact(word.index), word.index)
            earlier = self.markers.setdefault(self.clause_of(node), [])
            if marker == frame.tense == "FUT" and head(frame.cat).feature == "ng":
                # `going to` overrules the tense of its `is`.
                self.minor |= sum(it.bit for it in earlier if it.value == "NOW")
            earlier.append(fact)
        if frame.determiner:
            noun = word.nodes[frame.determined]
            value = self.bare_determiner(noun) if frame.determiner == BARE else frame.determiner
            if noun != VOID and noun not in self.determiners:
                self.determiners[noun] = Fact(value, self._fact(word.index), word.index)
        if not _is_silent(word):
            word.bit = self._fact(word.index)
            if _is_minor(word):
                self.minor |= word.bit

    def _add_type_change(self, name: str, node: int) -> None:
        if name == "s":
            self.reduced_clauses.add(node)
        elif name == "n" and node not in self.determiners and self.word_at(node):
            self.determiners[node] = Fact(self.bare_determiner(node), self._fact(node - 1), None)


def _nodes(
    frames: Sequence[Frame], derivations: Sequence[Derivation]
) -> tuple[list[Indices], list[int], list[tuple[str, int]]]:
    """The nodes of each word's variables and of each root, and the phrases that change type."""
    unifier = Unifier()
    variables = [unifier.fresh(frame.size) for frame in frames]
    pairs = list(zip(variables, frames, strict=True))
    leaves = (tuple([own[variable] for variable in frame.variables]) for own, frame in pairs)
    roots = [unifier.walk(derivation, leaves)[0] for derivation in derivations]
    find, named = unifier.find, {}
    for node, (own, frame) in enumerate(pairs, 1):
        if frame.heads and own[0] not in unifier.coordinators:
            named[find(own[0])] = VOID if frame.grammatical and not frame.clausal else node
        elif frame.family is Family.POSSESSIVE and frame.gaps and not frame.clausal:
            # The `pp` that a possessed noun lacks is its owner.
            if frame.slots:
                unifier.equate(own[frame.gaps[0]], own[frame.slots[0].variable])
            else:
                named[find(own[frame.gaps[0]])] = node
    unnamed = len(frames) + 1
    nodes = [named.get(root, unnamed + root) for root in unifier.classes()]
    return (
        [tuple(nodes[own[0] : own[-1] + 1]) for own in variables],
        [nodes[root] for root in roots],
        [(name, nodes[variable]) for name, variable in unifier.changes],
    )


def is_prop_word(token: Token) -> bool:
    """Whether this is the `one` of `the red one`, a pronoun that English alone needs."""
    return token.sns == "entity.n.01" and token.form.lower() in ("one", "ones")


def _is_silent(word: Word) -> bool:
    """Whether the word says nothing but its tense, negation, determiner and roles."""
    frame, token = word.frame, word.token
    if frame.cat in COORDINATORS:
        # One that joins nothing, as most commas do, is about no word but itself.
        return word.nodes[0] in (VOID, word.index + 1)
    if frame.grammatical:
        # The role of `more` comes with any comparative.
        has_roles = word.roles and (frame.relates or frame.slots) and frame.sem not in DEGREES
        return not (has_roles or (frame.markers and token.sns))
    mark = token.sem in ("QUE", "EMP") and is_modifier(frame.cat) and not token.form.isalnum()
    return mark or is_punctuation(frame.cat)


def _is_minor(word: Word) -> bool:
    """Whether a DRS is the same without the word's own fact."""
    frame = word.frame
    if frame.family is Family.PRONOUN:
        return bool(frame.determiner)
    if frame.relates:
        return word.roles == ("Equal",)
    return frame.sem in ("ALT", "EMP") and not word.token.sns and frame.adjunct and not frame.slots
