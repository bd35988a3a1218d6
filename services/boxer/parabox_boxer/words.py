"""A token at work: its layers, the arguments that it was given, and the clauses it writes."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from parabox_boxer.discourse import PRESUPPOSITION, Box, Discourse, Referent, Tokens
from parabox_boxer.meanings import (
    EXPLETIVE,
    NO_DEPENDENT,
    NO_NOUN,
    UNSAID,
    Dependent,
    Frame,
    Meaning,
    NounPhrase,
)
from parabox_boxer.shapes import Shape, kind
from parabox_core.category import Category, Functor, arguments
from parabox_core.document import Token

Arguments = Sequence[Meaning]

UNKNOWN_SENSE = "00"
"""WordNet counts from 01, so a word with no sense never equals a word with one."""


@dataclass(slots=True)
class Word:
    token: Token
    tokens: Tokens
    """Its place in the document, as clauses record it. A type change has none."""
    shape: Shape
    discourse: Discourse

    def role(self, default: str = "") -> str:
        return self.token.rol[0] if self.token.rol else default

    def new(self, box: Box, sort: str = "x") -> Referent:
        return self.discourse.new_referent(box, sort, self.tokens)

    def open(self, box: Box, relation: str) -> Box:
        inner = self.discourse.new_box(box, relation)
        self.discourse.clauses[box.name, relation, (inner.name,)] = self.tokens
        return inner

    def presuppose(self, box: Box) -> Box:
        outer = self.discourse.new_box(box, PRESUPPOSITION)
        self.discourse.clauses[outer.name, PRESUPPOSITION, (box.name,)] = self.tokens
        return outer

    def relate(self, box: Box, role: str, first: Referent, second: Referent | Box) -> None:
        if role and first is not UNSAID and second is not UNSAID:
            self.discourse.clauses[box.name, role, (first.name, second.name)] = self.tokens

    def classify(self, box: Box, referent: Referent, sense: str) -> None:
        """Say that `referent` is an instance of a sense such as `dog.n.01`."""
        if referent.box:
            lemma, _, number = sense.rpartition(".")
            lemma, _, part_of_speech = lemma.rpartition(".")
            terms = f'"{part_of_speech}.{number}"', referent.name
            self.discourse.clauses[box.name, lemma, terms] = self.tokens
            referent.concept = sense
            referent.token = self.tokens[0] if self.tokens else -1

    def instance(self, box: Box, sense: str, sort: str = "x") -> Referent:
        referent = self.new(box, sort)
        self.classify(box, referent, sense)
        return referent

    def sense(self, part_of_speech: str) -> str:
        return self.token.sns or f"{self.symbol}.{part_of_speech}.{UNKNOWN_SENSE}"

    @property
    def symbol(self) -> str:
        return self.token.sym or self.token.form.lower()

    def core(
        self, given: Arguments, phrase: NounPhrase = EXPLETIVE, pp: Dependent = NO_DEPENDENT
    ) -> Meaning:
        """The core argument, applied to the others, with `phrase` or `pp` in any gap left."""
        shape = self.shape
        assert shape.core is not None
        meaning = given[shape.core]
        for position, fill in enumerate(shape.fills):
            if fill is None:
                meaning = meaning(filler(arguments(shape.slots[shape.core])[position], phrase, pp))
            else:
                meaning = meaning(given[fill])
        return meaning

    def own(self, given: Arguments) -> Iterator[tuple[Category, Meaning]]:
        for index in self.shape.own:
            yield self.shape.slots[index], given[index]

    def own_of_kind(self, given: Arguments, name: str) -> Meaning | None:
        """The word's first own argument that ends in the basic category `name`, saturated."""
        for slot, meaning in self.own(given):
            if kind(slot) == name:
                return saturate(slot, meaning)
        return None


Schema = Callable[[Word, Arguments], Meaning]
"""Gives a word's meaning once it has all its arguments."""


def saturate(
    category: Category,
    meaning: Meaning,
    phrase: NounPhrase = EXPLETIVE,
    pp: Dependent = NO_DEPENDENT,
) -> Meaning:
    """Apply `meaning` to all that its category asks for."""
    for slot in arguments(category):
        meaning = meaning(filler(slot, phrase, pp))
    return meaning


def filler(
    category: Category, phrase: NounPhrase = EXPLETIVE, pp: Dependent = NO_DEPENDENT
) -> Meaning:
    """A meaning of the category's type that says nothing, unless through `phrase` or `pp`."""
    if isinstance(category, Functor):
        return lambda _: filler(category.result, phrase, pp)
    return {"np": phrase, "pp": pp, "n": NO_NOUN, "s": _nothing}.get(category.name)


def _nothing(box: Box, frame: Frame) -> Referent:
    return UNSAID


def curry(count: int, finish: Callable[[Arguments], Meaning], *given: Meaning) -> Meaning:
    """A function that takes `count` arguments one at a time."""
    if len(given) == count:
        return finish(given)
    if len(given) + 1 == count:
        return lambda last: finish((*given, last))
    return lambda argument: curry(count, finish, *given, argument)
