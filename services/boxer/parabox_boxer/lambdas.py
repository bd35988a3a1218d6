"""Each token's lexical lambda-DRS, as text.

A meaning is a closure, so it is shown by running it on arguments that write their own names.
"""

from collections import defaultdict
from collections.abc import Sequence

from parabox_boxer.discourse import PRESUPPOSITION, UNSAID, Box, Discourse, Referent
from parabox_boxer.lexicon import meaning_of
from parabox_boxer.meanings import (
    EXPLETIVE,
    Arguments,
    Dependent,
    Frame,
    Meaning,
    Noun,
    NounPhrase,
    applied,
    curry,
)
from parabox_boxer.schemas.clauses import clause
from parabox_boxer.schemas.dependents import as_dependent
from parabox_boxer.shapes import kind, shape_of
from parabox_boxer.words import Word
from parabox_core.category import NP, Category, arguments
from parabox_core.document import Document, Token
from parabox_core.drs import Clause, is_constant
from parabox_core.semtags import SEMTAGS

_FREE = "x"


def lambda_terms(document: Document) -> list[str]:
    """One term for each token; empty for a particle, a stop, a conjunction or an untagged word.

    `v1(x1)` says that the argument `v1` holds of `x1`, `k` is the rest of the clause, and `∂`
    marks a presupposition.
    """
    return [_term(token) for token in document.tokens]


def _term(token: Token) -> str:
    if not (token.cat and token.sem in SEMTAGS and kind(token.cat) in ("s", "np", "n", "pp")):
        return ""
    slots, result = arguments(token.cat), kind(token.cat)
    discourse = Discourse(len(token.cat.text))
    word = Word(token, (0,), shape_of(NP), discourse)
    names = [f"v{number}" for number in range(1, len(slots) + 1)]
    variables = [_variable(word, name, slot) for name, slot in zip(names, slots, strict=True)]
    meaning = applied(meaning_of(token, token.cat, 0, discourse), variables)
    box = discourse.open(None, "", ())
    if result == "s":
        meaning(box, Frame())
    elif result == "np":
        scope, referent = meaning.introduce(box)
        _holds(word, scope, "k", [referent])
        names.append("k")
    else:
        (meaning.describe if result == "n" else meaning.attach)(box, Referent(_FREE, box))
        names.append(_FREE)
    return "".join(f"λ{name}." for name in names) + _drawn(discourse.finish().clauses, box.name)


def _holds(word: Word, box: Box, name: str, referents: Sequence[Referent]) -> None:
    terms = tuple(referent.name for referent in referents if referent is not UNSAID)
    word.discourse.clauses[box.name, name, terms] = ()


def _variable(word: Word, name: str, category: Category) -> Meaning:
    """A meaning that says only its own name, of its referent and those of its arguments."""
    slots = arguments(category)

    def meaning(given: Arguments) -> Meaning:
        parts = [as_dependent(word, "", *it) for it in zip(slots, given, strict=True)]
        subject = parts.pop().phrase if kind(category) == "s" and slots[-1:] == (NP,) else None

        def describe(box: Box, referent: Referent, first: Referent = UNSAID) -> None:
            others = [part.phrase.introduce(box)[1] for part in parts if part.phrase]
            _holds(word, box, name, [referent, *others, first])
            for part in parts:
                if not part.phrase:
                    part.attach(box, referent)

        def new(box: Box, first: Referent = UNSAID) -> Referent:
            referent = word.new(box, "e" if kind(category) == "s" else "x")
            describe(box, referent, first)
            return referent

        return {
            "s": lambda box, frame: clause(word, subject or EXPLETIVE, new, (), box, frame),
            "np": NounPhrase(lambda box: (box, new(box))),
            "n": Noun(describe),
            "pp": Dependent(describe),
        }.get(kind(category), word)

    return curry(len(slots), meaning)


def _drawn(clauses: Sequence[Clause], outermost: str) -> str:
    by_box = defaultdict(list)
    presupposed = defaultdict(list)
    for it in clauses:
        if it.operator == PRESUPPOSITION:
            presupposed[it.arguments[0]].append(it.box)
        else:
            by_box[it.box].append(it)
    drawn: set[str] = set()

    def draw(box: str) -> str:
        drawn.add(box)
        referents = [it.arguments[0] for it in by_box[box] if it.operator == "REF"]
        conditions = [f"∂{draw(it)}" for it in presupposed[box] if it not in drawn]
        conditions += [condition(it) for it in by_box[box] if it.operator != "REF"]
        return f"[{' '.join(referents)} | {', '.join(conditions)}]"

    def condition(it: Clause) -> str:
        match it.arguments:
            case (inner,) if inner.startswith("b"):
                return f"{it.operator}{draw(inner)}"
            case (sense, referent) if is_constant(sense) and not it.operator[0].isupper():
                return f"{it.operator}.{sense[1:-1]}({referent})"
        return f"{it.operator}({', '.join(it.arguments)})"

    return draw(outermost)
