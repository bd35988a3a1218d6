"""CCG derivations. A derivation holds no words: its n-th leaf is its sentence's n-th token."""

from __future__ import annotations

from collections.abc import Iterator
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from parabox_core.category import Category


class Rule(StrEnum):
    """The combinatory rules, by their names in the PMB's `.parse.tags` files."""

    LEXICAL = "t"
    FORWARD_APPLICATION = "fa"
    BACKWARD_APPLICATION = "ba"
    FORWARD_COMPOSITION = "fc"
    BACKWARD_COMPOSITION = "bc"
    FORWARD_CROSSED_COMPOSITION = "fxc"
    BACKWARD_CROSSED_COMPOSITION = "bxc"
    GENERALISED_FORWARD_COMPOSITION = "gfc"
    GENERALISED_BACKWARD_COMPOSITION = "gbc"
    GENERALISED_FORWARD_CROSSED_COMPOSITION = "gfxc"
    GENERALISED_BACKWARD_CROSSED_COMPOSITION = "gbxc"
    FORWARD_TYPE_RAISING = "ftr"
    BACKWARD_TYPE_RAISING = "btr"
    TYPE_CHANGE = "lx"
    CONJUNCTION = "conj"
    LEFT_PUNCTUATION = "lp"
    RIGHT_PUNCTUATION = "rp"

    @property
    def symbol(self) -> str:
        """The mark at the end of the rule's line in a drawn derivation."""
        return _SYMBOLS[self.value]


_SYMBOLS = {
    "t": "",
    "fa": ">",
    "ba": "<",
    "fc": ">B",
    "bc": "<B",
    "fxc": ">Bx",
    "bxc": "<Bx",
    "gfc": ">Bn",
    "gbc": "<Bn",
    "gfxc": ">Bnx",
    "gbxc": "<Bnx",
    "ftr": ">T",
    "btr": "<T",
    "lx": "*",
    "conj": "&",
    "lp": ".",
    "rp": ".",
}


class Derivation(NamedTuple):
    rule: Rule
    category: Category
    children: tuple[Derivation, ...] = ()

    def leaves(self) -> Iterator[Derivation]:
        pending = [self]
        while pending:
            node = pending.pop()
            if node.children:
                pending += node.children[::-1]
            else:
                yield node


@lru_cache(maxsize=4096)
def leaf(category: Category) -> Derivation:
    return Derivation(Rule.LEXICAL, category)
