"""CCG categories.

Categories are interned: equal categories are one object, so comparing and hashing them costs a
pointer, and rules can be memoised on them. Make them with `atom`, `functor` or `parse_category`.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Final, Literal, TypeAlias
from weakref import WeakValueDictionary

from parabox_core.errors import LimitError, ParaboxError
from parabox_core.limits import MAX_CATEGORY_ATOMS

Slash: TypeAlias = Literal["/", "\\"]
FORWARD: Final = "/"
BACKWARD: Final = "\\"

PUNCTUATION_NAMES = frozenset({".", ",", ";", ":", "lrb", "rrb", "lqu", "rqu"})
ATOM_NAMES = frozenset({"s", "np", "n", "pp", "pr", "conj"}) | PUNCTUATION_NAMES


class _Interned:
    __slots__ = ("__weakref__",)
    text: str

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<{self.text}>"

    def __reduce__(self) -> tuple[Callable[[str], Category], tuple[str]]:
        return parse_category, (self.text,)


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Atom(_Interned):
    """A basic category such as `np` or `s:dcl`. An empty feature agrees with any other."""

    name: str
    feature: str
    text: str


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Functor(_Interned):
    """A category that takes `argument` on the side its slash leans to, and gives `result`."""

    result: Category
    slash: Slash
    argument: Category
    text: str


Category: TypeAlias = Atom | Functor

_atoms: WeakValueDictionary[str, Atom] = WeakValueDictionary()
_functors: WeakValueDictionary[str, Functor] = WeakValueDictionary()


def atom(name: str, feature: str = "") -> Atom:
    text = f"{name}:{feature}" if feature else name
    return _atoms.get(text) or _atoms.setdefault(text, Atom(name, feature, text))


@lru_cache(maxsize=8192)
def functor(result: Category, slash: Slash, argument: Category) -> Functor:
    text = _bracketed(result) + slash + _bracketed(argument)
    return _functors.get(text) or _functors.setdefault(text, Functor(result, slash, argument, text))


def _bracketed(category: Category) -> str:
    return f"({category.text})" if isinstance(category, Functor) else category.text


S, NP, N, PP, PR, CONJ = map(atom, ("s", "np", "n", "pp", "pr", "conj"))


@lru_cache(maxsize=8192)
def arguments(category: Category) -> tuple[Category, ...]:
    """The arguments in the order in which the category takes them."""
    if isinstance(category, Atom):
        return ()
    return (category.argument, *arguments(category.result))


def head(category: Category) -> Atom:
    """What is left once every argument is taken."""
    while isinstance(category, Functor):
        category = category.result
    return category


@lru_cache(maxsize=8192)
def without_features(category: Category) -> Category:
    if isinstance(category, Atom):
        return atom(category.name)
    result, argument = without_features(category.result), without_features(category.argument)
    return functor(result, category.slash, argument)


def is_modifier(category: Category) -> bool:
    """Whether the category is X/X or X\\X, features included."""
    return isinstance(category, Functor) and category.result is category.argument


def is_punctuation(category: Category) -> bool:
    return isinstance(category, Atom) and category.name in PUNCTUATION_NAMES


_LEXEME = re.compile(r"([a-z]+)(?::(\w+)|\[(\w+)\])?|(\S)")


@lru_cache(maxsize=8192)
def parse_category(text: str) -> Category:
    r"""Read a category in the PMB's spelling or CCGbank's. Slashes associate to the left.

    >>> parse_category(r"(S[dcl]\NP)/NP")
    <(s:dcl\np)/np>
    """
    if max(text.count("("), text.count("/") + text.count("\\")) >= MAX_CATEGORY_ATOMS:
        raise LimitError(f"a category has more than {MAX_CATEGORY_ATOMS} parts")
    lexemes = _LEXEME.findall(text.lower())[::-1]

    def malformed(cause: str) -> ParaboxError:
        return ParaboxError(f"malformed category '{text[:200]}': {cause}")

    def upcoming() -> str:
        return str(lexemes[-1][3]) if lexemes else ""

    def operand() -> Category:
        if not lexemes:
            raise malformed("it ends too soon")
        name, feature, bracketed_feature, sign = lexemes.pop()
        if sign == "(":
            inner = expression()
            if upcoming() != ")":
                raise malformed("a bracket is not closed")
            lexemes.pop()
            return inner
        if (name or sign) not in ATOM_NAMES:
            raise malformed(f"'{(name or sign)[:20]}' is not a basic category")
        return atom(name or sign, feature or bracketed_feature)

    def expression() -> Category:
        category = operand()
        while upcoming() in (FORWARD, BACKWARD):
            slash: Slash = FORWARD if lexemes.pop()[3] == FORWARD else BACKWARD
            category = functor(category, slash, operand())
        return category

    category = expression()
    if lexemes:
        raise malformed("a slash or an opening bracket is missing")
    return category
