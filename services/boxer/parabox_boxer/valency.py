"""Which of a predicate's arguments has which role, and which is its subject."""

from functools import lru_cache
from typing import NamedTuple

from parabox_boxer.shapes import Shape, alike
from parabox_core.category import NP, Atom, Functor

_RANKS = ("Agent", "Causer", "Pivot", "Experiencer", "Theme", "Patient")
"""The subject is told by its role, as languages put the same arguments in different orders."""
_DEFAULT_ROLES = ("Recipient", "Theme", "Agent")
_EXPLETIVE_ROLE = "Equal"
_TAKERS = ("np", "n", "s")
"""The kinds of argument that take their role from the verb. A `pp` brings its own."""
_BEARER_ROLES = {
    "Attribute": "AttributeOf",
    "Colour": "ColourOf",
    "Similar": "AttributeOf",
    _EXPLETIVE_ROLE: "",
}


class Valency(NamedTuple):
    roles: tuple[str, ...]
    """One for each slot; empty where the argument brings its own, or has none."""
    subject: int | None
    others: tuple[int, ...]
    controller: int | None
    """The place among `others` of the object that is the subject of the verb's infinitive."""
    light: bool
    """The verb has no event, only a role to give its infinitive: `it takes me an hour to ...`."""


@lru_cache(maxsize=8192)
def valency(
    shape: Shape, given: tuple[str, ...], existential: bool, reflexive: int | None = None
) -> Valency:
    """If the verb is `existential`, an expletive is its subject; else it is a mere reflexive."""
    roles = _roles(shape, given)
    phrases = [index for index, kind in enumerate(shape.kinds) if kind == "np"]
    candidates = [
        index for index in phrases if roles[index] != _EXPLETIVE_ROLE and index != reflexive
    ]
    subject = min(candidates[::-1], key=lambda index: _rank(roles[index]), default=None)
    if existential and _EXPLETIVE_ROLE in given:
        subject = None
    others = [
        index
        for index, kind in enumerate(shape.kinds)
        if index != subject and kind != "pr" and roles[index] != _EXPLETIVE_ROLE
    ]
    infinitives = [
        i for i in others if shape.kinds[i] == "s" and isinstance(shape.slots[i], Functor)
    ]
    objects = [place for place, index in enumerate(others) if index in phrases]
    if subject is not None and any(roles[index] == "PartOf" for index in infinitives):
        roles[subject] = ""  # `start` and `stop` are phases of the other verb's event.
    light = given == ("Duration",) and bool(infinitives) and _count_phrases(shape) > 1
    controller = objects[0] if infinitives and objects else None
    return Valency(tuple(roles), subject, tuple(others), controller, light)


def _count_phrases(shape: Shape) -> int:
    return sum(alike(slot, NP) for slot in shape.slots)


def _rank(role: str) -> tuple[int, str]:
    return (_RANKS.index(role) if role in _RANKS else len(_RANKS)), role or "~"


def _roles(shape: Shape, given: tuple[str, ...]) -> list[str]:
    """Roles go to the noun phrases and clauses in order. If they are few, the subject keeps its."""
    takers = [index for index, kind in enumerate(shape.kinds) if kind in _TAKERS]
    if len(given) == len(takers) + shape.kinds.count("pp") and _EXPLETIVE_ROLE not in given:
        takers = [index for index, kind in enumerate(shape.kinds) if kind in (*_TAKERS, "pp")]
    if not given:
        given = _DEFAULT_ROLES[:-1] if shape.result.feature == "pss" else _DEFAULT_ROLES
        given = given[-len(takers) :]
    roles = [""] * len(shape.slots)
    for index, role in zip(takers[-len(given) :], given, strict=False):
        roles[index] = role if shape.kinds[index] != "pp" else ""
    for index, slot in enumerate(shape.slots):
        # The PMB lists the roles of `"Go," she said` as if the speaker came last.
        quoted = isinstance(slot, Atom) and slot.name == "s" and roles[index] == "Agent"
        if quoted and "np" in shape.kinds:
            speaker = shape.kinds.index("np")
            roles[index], roles[speaker] = roles[speaker], roles[index]
    return roles


@lru_cache(maxsize=4096)
def last_phrase(shape: Shape) -> int | None:
    """The subject of a predicate that has no roles to tell it by."""
    return max((index for index, kind in enumerate(shape.kinds) if kind == "np"), default=None)


@lru_cache(maxsize=4096)
def adjective_roles(shape: Shape, given: tuple[str, ...], semtag: str) -> tuple[str, ...]:
    """A role for each slot. The last role is for whatever is in the state."""
    remaining = iter(given[:-1])
    roles = [
        next(remaining, "Stimulus" if kind == "s" else "Value") if kind in _TAKERS else ""
        for kind in shape.kinds
    ]
    if (bearer := last_phrase(shape)) is not None:
        default = "" if "s" in shape.kinds else "Colour" if semtag == "COL" else "Attribute"
        role = given[-1] if given else default
        roles[bearer] = _BEARER_ROLES.get(role, role)
    return tuple(roles)
