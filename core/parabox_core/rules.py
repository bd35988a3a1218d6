r"""The combinatory rules, each a pure function of categories.

A missing feature agrees with any other. The featureless `s` atoms of one category are a single
variable, so `(s\np)\(s\np)` gives back the feature that it was given.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, lru_cache, partial
from typing import NamedTuple

from parabox_core.category import (
    BACKWARD,
    CONJ,
    FORWARD,
    Atom,
    Category,
    Functor,
    Slash,
    arguments,
    atom,
    functor,
    head,
    is_punctuation,
    parse_category,
)
from parabox_core.derivation import Derivation, Rule
from parabox_core.errors import ParaboxError

MAX_DEGREE = 3
"""The most arguments that composition passes on."""

_VARIABLES = ("", "x")
_COORDINATORS = (CONJ, atom(","), atom(";"))
_memoised = lru_cache(maxsize=2**16)


@_memoised
def agree(first: Category, second: Category) -> bool:
    """Whether the categories are the same, but for features that one of them leaves open."""
    if isinstance(first, Atom) and isinstance(second, Atom):
        return first.name == second.name and (
            first.feature == second.feature
            or first.feature in _VARIABLES
            or second.feature in _VARIABLES
        )
    return (
        isinstance(first, Functor)
        and isinstance(second, Functor)
        and first.slash == second.slash
        and agree(first.result, second.result)
        and agree(first.argument, second.argument)
    )


def _binding(pattern: Category, actual: Category) -> str:
    """The feature that `actual` has where `pattern` has a featureless `s`."""
    if isinstance(pattern, Functor) and isinstance(actual, Functor):
        return _binding(pattern.result, actual.result) or _binding(
            pattern.argument, actual.argument
        )
    return actual.feature if _is_open(pattern) and isinstance(actual, Atom) else ""


def _is_open(category: Category) -> bool:
    return isinstance(category, Atom) and category.name == "s" and category.feature in _VARIABLES


def _bound(category: Category, feature: str) -> Category:
    if isinstance(category, Functor) and feature:
        result, argument = _bound(category.result, feature), _bound(category.argument, feature)
        return functor(result, category.slash, argument)
    return atom("s", feature) if feature and _is_open(category) else category


@_memoised
def apply(function: Category, argument: Category) -> Category | None:
    """X|Y with Y gives X, whichever way the slash leans."""
    if not (isinstance(function, Functor) and agree(function.argument, argument)):
        return None
    if function.result is function.argument:
        return _bound(argument, _binding(argument, function.argument))
    return _bound(function.result, _binding(function.argument, argument))


@_memoised
def compose(function: Category, other: Category, degree: int) -> Category | None:
    """X|Y with Y|Z1..|Zn gives X|Z1..|Zn, whichever way the slashes lean. Degree 0 applies."""
    if degree == 0:
        return apply(function, other)
    if not (isinstance(function, Functor) and isinstance(other, Functor)):
        return None
    result = compose(function, other.result, degree - 1)
    if result is None:
        return None
    feature = _binding(_stripped(other, degree), function.argument)
    return functor(result, other.slash, _bound(other.argument, feature))


def _stripped(category: Category, count: int) -> Category:
    while count and isinstance(category, Functor):
        category, count = category.result, count - 1
    return category


@_memoised
def composition_degree(function: Category, other: Category) -> int:
    """How many arguments `other` passes on when `function` composes with it."""
    if isinstance(function, Atom):
        return 0
    return len(arguments(other)) - len(arguments(function.argument))


def _leans(category: Category, slash: Slash) -> bool:
    return isinstance(category, Functor) and category.slash == slash


def _opposite(slash: Slash) -> Slash:
    return BACKWARD if slash == FORWARD else FORWARD


def application(left: Category, right: Category, slash: Slash) -> Category | None:
    r"""X/Y Y gives X, and Y X\Y gives X."""
    function, argument = (left, right) if slash == FORWARD else (right, left)
    return apply(function, argument) if _leans(function, slash) else None


def composition(
    left: Category, right: Category, slash: Slash, *, crossed: bool, generalised: bool
) -> Category | None:
    r"""X/Y Y/Z gives X/Z. Crossed, X/Y Y\Z gives X\Z. Generalised, there are more Zs than one."""
    function, other = (left, right) if slash == FORWARD else (right, left)
    if not (isinstance(other, Functor) and _leans(function, slash)):
        return None
    degree = composition_degree(function, other)
    if not (2 <= degree <= MAX_DEGREE if generalised else degree == 1):
        return None
    if _leans(_stripped(other, degree - 1), slash) == crossed:
        return None
    return compose(function, other, degree)


def conjunction(left: Category, right: Category) -> Category | None:
    r"""conj X gives X\X. A comma or semicolon can stand for the conjunction."""
    if left not in _COORDINATORS or right is CONJ or is_punctuation(right):
        return None
    return functor(right, BACKWARD, right)


def left_punctuation(left: Category, right: Category) -> Category | None:
    return right if is_punctuation(left) else None


def right_punctuation(left: Category, right: Category) -> Category | None:
    return left if is_punctuation(right) else None


def type_raising(category: Category, result: Category, slash: Slash) -> Functor:
    r"""X gives T/(T\X) forward, and T\(T/X) backward."""
    return functor(result, slash, functor(result, _opposite(slash), category))


def is_type_raising(category: Category, raised: Category) -> bool:
    return isinstance(raised, Functor) and agree(
        raised, type_raising(category, raised.result, raised.slash)
    )


def _composition(slash: Slash, crossed: bool, generalised: bool) -> "BinaryRule":
    return partial(composition, slash=slash, crossed=crossed, generalised=generalised)


BinaryRule = Callable[[Category, Category], Category | None]

BINARY_RULES: Mapping[Rule, BinaryRule] = {
    Rule.FORWARD_APPLICATION: partial(application, slash=FORWARD),
    Rule.BACKWARD_APPLICATION: partial(application, slash=BACKWARD),
    Rule.FORWARD_COMPOSITION: _composition(FORWARD, False, False),
    Rule.BACKWARD_COMPOSITION: _composition(BACKWARD, False, False),
    Rule.FORWARD_CROSSED_COMPOSITION: _composition(FORWARD, True, False),
    Rule.BACKWARD_CROSSED_COMPOSITION: _composition(BACKWARD, True, False),
    Rule.GENERALISED_FORWARD_COMPOSITION: _composition(FORWARD, False, True),
    Rule.GENERALISED_BACKWARD_COMPOSITION: _composition(BACKWARD, False, True),
    Rule.GENERALISED_FORWARD_CROSSED_COMPOSITION: _composition(FORWARD, True, True),
    Rule.GENERALISED_BACKWARD_CROSSED_COMPOSITION: _composition(BACKWARD, True, True),
    Rule.CONJUNCTION: conjunction,
    Rule.LEFT_PUNCTUATION: left_punctuation,
    Rule.RIGHT_PUNCTUATION: right_punctuation,
}

FORWARD_RULES = frozenset(rule for rule in BINARY_RULES if "FORWARD" in rule.name)
"""The applications and compositions whose function is on the left."""
BACKWARD_RULES = frozenset(rule for rule in BINARY_RULES if "BACKWARD" in rule.name)

_NOUN_MODIFIERS = r"n\n n/n np\np"
_CLAUSE_MODIFIERS = r"(s\np)\(s\np) (s\np)/(s\np) s/s s\s"
_TYPE_CHANGES = {
    parse_category(source): tuple(map(parse_category, targets.split()))
    for source, targets in {
        "n": "np",
        "n/pp": "np/pp",
        r"s:pss\np": f"{_NOUN_MODIFIERS} {_CLAUSE_MODIFIERS}",
        r"s:ng\np": f"{_NOUN_MODIFIERS} {_CLAUSE_MODIFIERS} np",
        r"s:adj\np": f"{_NOUN_MODIFIERS} {_CLAUSE_MODIFIERS}",
        r"s:to\np": f"{_NOUN_MODIFIERS} {_CLAUSE_MODIFIERS} np",
        r"(s:to\np)/np": r"n\n",
        "s:dcl/np": r"n\n np\np",
    }.items()
}


@_memoised
def type_changes(category: Category) -> tuple[Category, ...]:
    """What a phrase can become with no word: a bare noun an `np`, a clause a modifier or `np`."""
    return tuple(
        target
        for source, targets in _TYPE_CHANGES.items()
        if agree(source, category)
        for target in targets
    )


class Combination(NamedTuple):
    """One way to join two neighbours. At most one of them is type-raised first."""

    rule: Rule
    category: Category
    raised_left: Category | None = None
    raised_right: Category | None = None

    def join(self, left: Derivation, right: Derivation) -> Derivation:
        if self.raised_left:
            left = _raised(left, self.raised_left)
        if self.raised_right:
            right = _raised(right, self.raised_right)
        return Derivation(self.rule, self.category, (left, right))


def _raised(derivation: Derivation, category: Category) -> Derivation:
    rule = Rule.FORWARD_TYPE_RAISING if _leans(category, FORWARD) else Rule.BACKWARD_TYPE_RAISING
    return Derivation(rule, category, (derivation,))


@_memoised
def combinations(left: Category, right: Category) -> tuple[Combination, ...]:
    """Every way to join two neighbours. Type raising is tried only where it lets them compose."""
    found = [Combination(*outcome) for outcome in _outcomes(left, right)]
    for raised in _raisings(left, right, FORWARD):
        outcomes = _outcomes(raised, right)
        found += [Combination(*it, raised_left=raised) for it in outcomes if it[0] in FORWARD_RULES]
    for raised in _raisings(right, left, BACKWARD):
        outcomes = _outcomes(left, raised)
        found += [
            Combination(*it, raised_right=raised) for it in outcomes if it[0] in BACKWARD_RULES
        ]
    if isinstance(left, Functor) and _is_verb_phrase(left.argument) and _is_raisable(right):
        # In a verb-final clause, an auxiliary may gather its verb's objects before the verb.
        raised = type_raising(right, left.argument, FORWARD)
        if gathered := BINARY_RULES[Rule.FORWARD_COMPOSITION](left, raised):
            found.append(Combination(Rule.FORWARD_COMPOSITION, gathered, raised_right=raised))
    return tuple(found)


def _is_verb_phrase(category: Category) -> bool:
    return isinstance(category, Functor) and head(category).feature in ("b", "pt", "pss", "ng")


def _is_raisable(category: Category) -> bool:
    return isinstance(category, Atom) and category.name in ("np", "pp", "pr")


def _outcomes(left: Category, right: Category) -> Iterator[tuple[Rule, Category]]:
    for rule, combine in _rules(_may_take(left, FORWARD, right), _may_take(right, BACKWARD, left)):
        if category := combine(left, right):
            yield rule, category


def _may_take(function: Category, slash: Slash, other: Category) -> bool:
    """A quick test that most pairs fail, and all that apply or compose this way pass."""
    return (
        isinstance(function, Functor)
        and function.slash == slash
        and head(function.argument).name == head(other).name
    )


@cache
def _rules(forward: bool, backward: bool) -> tuple[tuple[Rule, BinaryRule], ...]:
    return tuple(
        (rule, combine)
        for rule, combine in BINARY_RULES.items()
        if (forward or rule not in FORWARD_RULES) and (backward or rule not in BACKWARD_RULES)
    )


def _raisings(category: Category, neighbour: Category, slash: Slash) -> Iterator[Category]:
    """The raised types with which `category` fills an inner argument of its neighbour."""
    if _is_raisable(category):
        for degree in range(1, min(len(arguments(neighbour)), MAX_DEGREE + 1)):
            inner = _stripped(neighbour, degree)
            if _leans(inner, _opposite(slash)) and apply(inner, category):
                yield type_raising(category, _stripped(inner, 1), slash)


@_memoised
def is_licensed(rule: Rule, category: Category, *children: Category) -> bool:
    """Whether `rule` makes `category` from `children`."""
    match children:
        case (left, right) if rule in BINARY_RULES:
            made = BINARY_RULES[rule](left, right)
            return made is not None and agree(made, category)
        case (child,) if rule is Rule.TYPE_CHANGE:
            changes = type_changes(child)
            return is_type_raising(child, category) or any(agree(it, category) for it in changes)
        case (child,) if rule in (Rule.FORWARD_TYPE_RAISING, Rule.BACKWARD_TYPE_RAISING):
            slash: Slash = FORWARD if rule is Rule.FORWARD_TYPE_RAISING else BACKWARD
            return _leans(category, slash) and is_type_raising(child, category)
    return not children and rule is Rule.LEXICAL


def check_derivation(derivation: Derivation, categories: Sequence[Category]) -> None:
    """Raise `ParaboxError` unless the rules make `derivation` from exactly these categories."""
    leaves = []
    pending = [derivation]
    while pending:
        rule, category, children = pending.pop()
        if not is_licensed(rule, category, *[child.category for child in children]):
            parts = " and ".join(str(child.category) for child in children) or "nothing"
            raise ParaboxError(f"the rule '{rule}' does not make {category} from {parts}")
        if children:
            pending += children[::-1]
        else:
            leaves.append(category)
    if len(leaves) != len(categories):
        raise ParaboxError(f"the derivation has {len(leaves)} leaves for {len(categories)} tokens")
    for number, (found, wanted) in enumerate(zip(leaves, categories, strict=True), 1):
        if found is not wanted:
            raise ParaboxError(f"token {number} is {wanted}, but its derivation has {found}")
