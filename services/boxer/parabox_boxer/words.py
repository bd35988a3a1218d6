"""A token at work: its layers, the arguments that it is given, and the clauses that it writes."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from parabox_boxer.discourse import UNSAID, Box, Discourse, Referent, Tokens
from parabox_boxer.meanings import (
    EXPLETIVE,
    NO_DEPENDENT,
    Arguments,
    Dependent,
    Meaning,
    NounPhrase,
    filler,
    saturate,
)
from parabox_boxer.shapes import Shape
from parabox_core.category import Category
from parabox_core.document import Token
from parabox_core.errors import ParaboxError

UNKNOWN_SENSE = "00"
"""WordNet counts from 01, so a word with no sense never equals a word with one."""


@dataclass(slots=True)
class Word:
    token: Token
    tokens: Tokens
    """Its place in the document, as clauses record it."""
    shape: Shape
    discourse: Discourse

    @property
    def symbol(self) -> str:
        return (self.token.sym or self.token.form.lower()).replace(" ", "~")

    def sense(self, part_of_speech: str) -> str:
        return self.token.sns or f"{self.symbol.replace('~', '_')}.{part_of_speech}.{UNKNOWN_SENSE}"

    def role(self, default: str = "") -> str:
        return self.token.rol[0] if self.token.rol else default

    def open(self, box: Box, relation: str) -> Box:
        return self.discourse.open(box, relation, self.tokens)

    def new(self, box: Box, sort: str = "x") -> Referent:
        return self.discourse.introduce(box, sort, self.tokens)

    def instance(self, box: Box, sense: str, sort: str = "x") -> Referent:
        referent = self.discourse.introduce(box, sort, self.tokens)
        self.classify(box, referent, sense)
        return referent

    def classify(self, box: Box, referent: Referent, sense: str) -> None:
        """Say that `referent` is an instance of a sense such as `dog.n.01`."""
        if referent.box:
            lemma, number = _split_sense(sense)
            if not lemma:
                raise ParaboxError(f"'{self.token.form}' has '{sense}' for a sense like 'dog.n.01'")
            self.discourse.clauses[box.name, lemma, (number, referent.name)] = self.tokens
            referent.concept, referent.token = sense, self.tokens[0]

    def relate(self, box: Box, role: str, first: Referent, second: Referent | Box) -> None:
        if role and first is not UNSAID and second is not UNSAID:
            self.discourse.clauses[box.name, role, (first.name, second.name)] = self.tokens

    def core(
        self, given: Arguments, phrase: NounPhrase = EXPLETIVE, pp: Dependent = NO_DEPENDENT
    ) -> Meaning:
        """The core argument, applied to the others, with `phrase` or `pp` in any gap left."""
        shape = self.shape
        assert shape.core is not None
        meaning = given[shape.core]
        for wanted, fill in zip(shape.wanted, shape.fills, strict=True):
            meaning = meaning(filler(wanted, phrase, pp) if fill is None else given[fill])
        return meaning

    def own(self, given: Arguments) -> list[tuple[Category, Meaning]]:
        return [(self.shape.slots[index], given[index]) for index in self.shape.own]

    def own_of_kind(self, given: Arguments, kind: str) -> Meaning | None:
        """The first of the word's own arguments that ends in this basic category, saturated."""
        for index in self.shape.own:
            if self.shape.kinds[index] == kind:
                return saturate(self.shape.slots[index], given[index])
        return None


Schema = Callable[[Word, Arguments], Meaning]
"""Gives a word's meaning once it has all its arguments."""


@lru_cache(maxsize=2**15)
def _split_sense(sense: str) -> tuple[str, str]:
    lemma = sense.rpartition(".")[0].rpartition(".")[0]
    return lemma, f'"{sense[len(lemma) + 1 :]}"'
