"""A word of either side, with what ties it to the other."""

from __future__ import annotations

from dataclasses import dataclass, field

from parabox_core.alignment import Gloss
from parabox_core.document import Token
from parabox_projector.support.lexicon import Entry


@dataclass(slots=True, eq=False, repr=False)
class Word:
    """A token that the projector joined is a word for each piece, so none goes unchecked."""

    index: int
    """That of its token."""
    place: int
    """Its position among the words of its side."""
    token: Token
    entry: Entry
    gloss: Gloss = Gloss()  # noqa: RUF009 (a named tuple, which cannot change)
    partners: list[Word] = field(default_factory=list)
    """The words that the analysis links it to. An empty element is not one."""
    backers: list[Word] = field(default_factory=list)
    """The words on the other side that are known to translate it, partners or not."""
    is_backed: bool = False
    """One of its partners is among its backers."""
    vetoed: bool = False
    """It is known not to translate one of its partners."""
    settled: bool = False
    """A check has ruled on it, and the others leave it be."""

    def pair(self, other: Word) -> None:
        self.partners.append(other)
        other.partners.append(self)
        if other in self.backers:
            self.is_backed = other.is_backed = True

    def has(self, mark: str) -> bool:
        return mark in self.entry.marks

    def shares_meaning(self) -> bool:
        """Whether the word lists say that a partner can translate it."""
        meanings, kinds = self.entry.meanings, self.entry.values("auxiliary")
        for partner in self.partners:
            if meanings & partner.entry.meanings or kinds & partner.entry.values("auxiliary"):
                return True
        return False
