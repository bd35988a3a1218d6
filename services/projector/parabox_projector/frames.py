"""What a semtag and a category say together, in any language: a token's frame."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from parabox_core.category import (
    FORWARD,
    PP,
    PR,
    Atom,
    Category,
    Functor,
    N,
    atom,
    functor,
    head,
    is_modifier,
    is_punctuation,
    parse_category,
    without_features,
)
from parabox_core.semtags import CLASS_OF, EVENTS, NAMES, TENSES, SemtagClass
from parabox_projector.indices import COORDINATORS, Indices, atoms


class Tag(NamedTuple):
    sem: str
    cat: Category | None
    """None for a token that means nothing and leans on its neighbour, whatever that is."""

    def __str__(self) -> str:
        return f"{self.sem} {self.cat}" if self.cat else self.sem

    @staticmethod
    def parse(text: str) -> Tag:
        sem, _, category = text.partition(" ")
        return Tag(sem, parse_category(category) if category else None)


SKIP = Tag("NIL", None)


class Family(StrEnum):
    """Semtags whose tokens take the same range of categories."""

    EVENT = "event"
    PROPERTY = "property"
    NOUN = "noun"
    PRONOUN = "pronoun"
    POSSESSIVE = "possessive"
    QUESTION = "question"
    OTHER = "other"


TIMES = frozenset(tag for tag, kind in CLASS_OF.items() if kind is SemtagClass.TEMPORAL_ENTITY)
_FAMILIES = {
    **dict.fromkeys(EVENTS, Family.EVENT),
    **dict.fromkeys(NAMES | TIMES | {"CON", "ROL", "UOM", "SCO"}, Family.NOUN),
    **dict.fromkeys(("IST", "SST", "PRI", "DEG", "COL", "GPO", "QUC", "QUV"), Family.PROPERTY),
    **dict.fromkeys(("PRO", "REF", "PRX", "MED", "DST"), Family.PRONOUN),
    "HAS": Family.POSSESSIVE,
    "QUE": Family.QUESTION,
}
_TENSES = {"NOW": "NOW", "ENS": "NOW", "PST": "PST", "EPS": "PST", "FUT": "FUT", "EFS": "FUT"}
DEFINITE, INDEFINITE, BARE = "DEF", "DIS", "bare"
_DETERMINERS = {
    **dict.fromkeys(("DEF", "PRX", "MED", "DST", "HAS", "REL"), DEFINITE),
    **dict.fromkeys(("DIS", "NOT"), INDEFINITE),
    **{sem: sem for sem in ("AND", "QUE")},
}
DEGREES = frozenset({"MOR", "LES", "TOP", "BOT"})
_VACUOUS = frozenset({"NIL", "PFT", "PRG"})


def family(sem: str) -> Family:
    return _FAMILIES.get(sem, Family.OTHER)


def is_proper(sem: str) -> bool:
    """Whether a bare noun with this tag is definite."""
    return sem in NAMES


class Slot(NamedTuple):
    """An argument that stands for something other than what the token's phrase is about."""

    variable: int
    category: Category
    forward: bool
    clausal: bool
    takes_role: bool
    """False for a `pp`, whose preposition has the role."""


@dataclass(frozen=True, slots=True, eq=False)
class Frame:
    sem: str
    cat: Category
    family: Family
    variables: Indices
    """One for each atom. Variable 0 is what the token's phrase is about."""
    size: int
    heads: bool
    """The phrase is about the token's own event or entity, not about one of its arguments'."""
    adjunct: bool
    """It gives back the very category that it takes."""
    clausal: bool
    forward: bool
    """The argument that the phrase is about comes after the token."""
    slots: tuple[Slot, ...]
    clauses: int
    """How many of the slots are clausal."""
    gaps: Indices
    """Nominal variables inside an argument that no other argument fills."""
    particles: Indices
    markers: tuple[str, ...]
    """The tense, negation and degree that the token gives its clause."""
    tense: str
    determiner: str
    determined: int
    """The variable of the noun that `determiner` applies to."""
    relates: bool
    """The token is only a role between two things, as a preposition is."""
    grammatical: bool
    """The token says no more than a tense, a determiner, a negation or a role."""


@lru_cache(maxsize=8192)
def undirected(category: Category) -> Category:
    """The category without features, and with every slash forward."""
    if isinstance(category, Atom):
        return without_features(category)
    return functor(undirected(category.result), FORWARD, undirected(category.argument))


def spine(category: Category) -> list[Functor]:
    """The category, and what is left of it after each argument but the last."""
    levels = []
    while isinstance(category, Functor):
        levels.append(category)
        category = category.result
    return levels


@lru_cache(maxsize=16384)
def frame_of(sem: str, category: Category) -> Frame:
    kind, top = family(sem), head(category)
    levels = spine(category)
    core = next((level for level in levels if _passes_on(kind, level)), None)
    outer = levels[: levels.index(core)] if core else levels
    complement = None if core else _complement(sem, top, levels)
    variables = list(range(len(atoms(category))))
    if core:
        variables[_start(core) : 2 * _start(core)] = variables[: _start(core)]
    elif complement:
        variables[_start(complement)] = 0
    passed = core or complement
    gaps = _fill_gaps(variables, top, outer, complement) if passed or top.name != "s" else []
    free = [it for it in outer if _is_free(it, variables)]
    slots = tuple(_slot(it, variables) for it in free if it.argument is not PR)
    tense = _tense(sem, top, passed)
    noun = None if top.name == "n" and complement else _determined(top, outer)
    polarity = _polarity(sem, top, bool(noun or not passed), slots if passed else ())
    relates = bool(passed) and _relates(sem, top, slots)
    return Frame(
        sem=sem,
        cat=category,
        family=kind,
        variables=tuple(variables),
        size=len(variables),
        heads=not passed,
        adjunct=bool(core) and any(map(is_modifier, levels)),
        clausal=top.name == "s",
        forward=bool(passed and passed.slash == FORWARD),
        slots=slots,
        clauses=sum([slot.clausal for slot in slots]),
        gaps=(1,) if category in COORDINATORS else tuple(gaps),
        particles=tuple(variables[_start(it)] for it in free if it.argument is PR),
        markers=tuple(filter(None, (tense, polarity))),
        tense=tense,
        determiner=_DETERMINERS.get(sem, BARE) if noun else "",
        determined=variables[_start(noun)] if noun else 0,
        relates=relates,
        grammatical=relates
        or _is_vacuous(sem, category)
        or (bool(passed) and _only_marks(sem, top, slots, tense, polarity)),
    )


def _relates(sem: str, top: Atom, slots: tuple[Slot, ...]) -> bool:
    objects = [slot.clausal for slot in slots] == ([] if top is PP else [False])
    return sem in ("REL", "DEF", "DIS", "HAS") and objects and top.feature != "wq"


def _polarity(sem: str, top: Atom, quantifies: bool, slots: tuple[Slot, ...]) -> str:
    """The semtag, if it negates a clause or gives the degree of an adjective."""
    negates = sem == "NOT" and not slots and (top.name == "s" or (top.name == "np" and quantifies))
    return sem if negates or (sem in DEGREES and top.feature == "adj") else ""


def _is_vacuous(sem: str, category: Category) -> bool:
    return sem in _VACUOUS or category is PR or (sem == "SUB" and head(category).feature == "em")


def _only_marks(sem: str, top: Atom, slots: tuple[Slot, ...], tense: str, polarity: str) -> bool:
    if polarity:
        return not any(slot.takes_role for slot in slots)
    article = sem in (DEFINITE, INDEFINITE) and top.name == "np"
    return not slots and (article or (sem in TENSES and bool(tense)))


def is_idle(frame: Frame) -> bool:
    """Whether a token does nothing to the meaning or the category of its neighbour."""
    return is_punctuation(frame.cat) or (frame.sem == "NIL" and is_modifier(frame.cat))


def is_relative_pronoun(frame: Frame) -> bool:
    takes_clause = len(frame.slots) == frame.clauses == 1
    return frame.sem == "AND" and takes_clause and not (frame.clausal or frame.heads)


def _start(level: Functor) -> int:
    """The position of the first atom of this level's argument."""
    return len(atoms(level.result))


def _is_free(level: Functor, variables: list[int]) -> bool:
    """Whether the argument is a slot. An auxiliary's subject is none: it is only handed on."""
    variable = variables[_start(level)]
    return variables.count(variable) == 1 or (variable != 0 and level.argument is N)


def _slot(level: Functor, variables: list[int]) -> Slot:
    name = head(level.argument).name
    variable = variables[_start(level)]
    return Slot(variable, level.argument, level.slash == FORWARD, name == "s", name != "pp")


def _passes_on(kind: Family, level: Functor) -> bool:
    """Whether this level gives back the phrase that it takes, as modifiers and auxiliaries do."""
    if undirected(level.result) is not undirected(level.argument):
        return False
    top = head(level)
    if top.name == "s" and kind is Family.EVENT:
        return not top.feature
    return top.name != "s" or kind is not Family.PROPERTY or is_modifier(level)


def _complement(sem: str, top: Atom, levels: list[Functor]) -> Functor | None:
    """The argument that a function word's phrase is about: the noun of an article, say."""
    wanted: tuple[str, ...]
    if top.name == "s":
        wanted = () if family(sem) in (Family.EVENT, Family.PROPERTY) else ("s",)
    elif top is PP:
        wanted = ("n", "np", "s")
    else:
        # `a lot of books` is about books.
        wanted = ("n", "pp") if sem == "QUV" and top is N else ("n",)
    return next((it for it in reversed(levels) if head(it.argument).name in wanted), None)


def _fill_gaps(
    variables: list[int], top: Atom, levels: list[Functor], complement: Functor | None
) -> list[int]:
    """Tie each gap in a clausal argument to what fills it, and return those that nothing fills."""
    plain = [it for it in levels if isinstance(it.argument, Atom) and it is not complement]
    fillers = [variables[_start(it)] for it in plain if head(it.argument).name in ("np", "n")]
    gaps = []
    for level in levels:
        for position, inner in enumerate(atoms(level.argument)[1:], _start(level) + 1):
            if inner.name not in ("np", "pp"):
                continue
            if head(level.argument).name == "s" and top.name in ("n", "np"):
                variables[position] = 0
            elif head(level.argument).name == "s" and level is complement and fillers:
                variables[position] = fillers.pop()
            else:
                gaps.append(variables[position])
    return gaps


def _tense(sem: str, top: Atom, auxiliary: Functor | None) -> str:
    if top.name != "s" or (auxiliary and is_modifier(auxiliary)):
        return ""
    if sem == "NOW" and auxiliary and head(auxiliary.argument).feature == "pt":
        return "PST"
    return _TENSES.get(sem, "")


def _determined(top: Atom, levels: list[Functor]) -> Functor | None:
    """The noun argument that the token makes a full phrase of."""
    if top.name == "np":
        return next((it for it in reversed(levels) if head(it.argument).name == "n"), None)
    return next((it for it in levels if it.argument is N), None)


@lru_cache(maxsize=16384)
def with_feature(category: Category, feature: str) -> Category:
    """The category with another feature on its head `s`, and on the `s` that a modifier takes."""
    if isinstance(category, Atom):
        return atom("s", feature) if category.name == "s" else category
    result = with_feature(category.result, feature)
    return functor(result, category.slash, result if is_modifier(category) else category.argument)
