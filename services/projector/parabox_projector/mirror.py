"""The categories that an English word may have in a head-final language."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import permutations, product

from parabox_core.category import (
    BACKWARD,
    FORWARD,
    NP,
    PP,
    PR,
    Atom,
    Category,
    N,
    S,
    Slash,
    arguments,
    functor,
    head,
    is_modifier,
)
from parabox_projector.frames import Frame, spine, with_feature

MOST_ARGUMENTS = 4
_SLASHES: tuple[Slash, ...] = (FORWARD, BACKWARD)
_RELATIONAL_NOUN = functor(N, FORWARD, PP)
_VERB_PHRASE = functor(S, BACKWARD, NP)
_ADJECTIVE = with_feature(_VERB_PHRASE, "adj")
_PARTICIPLE = with_feature(_VERB_PHRASE, "pt")


def taking(result: Category, taken: Sequence[Category]) -> Category:
    """The category that follows these phrases, in this order, to give `result`."""
    return reduce(lambda made, argument: functor(made, BACKWARD, argument), taken, result)


def argument_lists(english: Frame) -> Iterator[tuple[Category, ...]]:
    """A predicate's arguments, subject first. A particle may mark what has a preposition."""
    taken = [mirrored(it) for it in reversed(arguments(english.cat)) if it is not PR]
    return product(*((PP, NP) if it is PP else (it,) for it in taken))


def mirrored(argument: Category) -> Category:
    """An argument as such a language builds it. Its clauses have one form, whatever takes them."""
    if isinstance(argument, Atom):
        return S if argument.name == "s" else argument
    if is_modifier(argument):
        return argument
    return functor(mirrored(argument.result), BACKWARD, mirrored(argument.argument))


def function_word(category: Category) -> Category:
    """The category with its arguments mirrored, and its own slashes as they are."""
    if any(map(is_modifier, spine(category))):
        category = with_feature(category, "")
    if isinstance(category, Atom):
        return category
    if is_modifier(category) and category.result is not _RELATIONAL_NOUN:
        return category
    result = category.result
    result = mirrored(result) if result is _RELATIONAL_NOUN else function_word(result)
    return functor(result, category.slash, mirrored(category.argument))


def auxiliaries(english: Frame) -> Iterator[Category]:
    """A word that takes a predicate, after it or before it, and after its other arguments."""
    taken = [mirrored(it) for it in arguments(english.cat)]
    if _VERB_PHRASE not in taken or NP not in taken or len(taken) > MOST_ARGUMENTS:
        return
    taken.remove(_VERB_PHRASE)
    taken.remove(NP)
    result = functor(head(english.cat), BACKWARD, NP)
    if _PARTICIPLE in arguments(english.cat):
        # A perfect is a past only if its participle says so.
        yield taking(result, (*taken, _PARTICIPLE))
    for others in dict.fromkeys(permutations(taken)):
        yield taking(result, (*others, _VERB_PHRASE))
        if PP in others:
            yield taking(functor(result, FORWARD, _VERB_PHRASE), others)


def degree_word(english: Frame) -> Iterator[Category]:
    """`How` on either side of its adjective, and then a copula that has taken its subject."""
    taken = arguments(english.cat)
    if len(taken) == 2 and taken[0] is _ADJECTIVE and arguments(taken[1]) == (_ADJECTIVE,):
        asking = functor(head(english.cat), FORWARD, taking(S, [_ADJECTIVE]))
        yield from (functor(asking, slash, _ADJECTIVE) for slash in _SLASHES)


def beside_a_number() -> Iterator[Category]:
    """A word for `about` on either side of a number, which is on either side of its noun."""
    for outer, inner in product(_SLASHES, _SLASHES):
        number = functor(N, inner, N)
        yield functor(number, outer, number)


def relational(english: Frame) -> Iterator[Category]:
    """A noun straight after its complement, with no word for `of`: 私たち みんな, `all of us`."""
    if english.heads and not english.clausal and arguments(english.cat) == (PP,):
        yield taking(head(english.cat), [NP])
