"""Who does what in the English sentence, read off its derivation."""

from dataclasses import dataclass, field
from typing import NamedTuple

from parabox_core.category import BACKWARD, Atom, Functor, head, is_modifier, parse_category
from parabox_core.derivation import Derivation, Rule
from parabox_core.document import Document, Token
from parabox_core.semtags import EVENTS

AUXILIARY_SEMTAGS = frozenset({"NOW", "PST", "FUT", "PFT", "PRG", "POS", "NEC"})

_PREDICATIVE = frozenset({"IST", "DEG", "MOR", "CON", "ROL"})
_HEAD_IS_LEFT = frozenset(
    {
        Rule.FORWARD_APPLICATION,
        Rule.FORWARD_COMPOSITION,
        Rule.FORWARD_CROSSED_COMPOSITION,
        Rule.GENERALISED_FORWARD_COMPOSITION,
        Rule.GENERALISED_FORWARD_CROSSED_COMPOSITION,
        Rule.RIGHT_PUNCTUATION,
    }
)
_WITHOUT_FUNCTOR = frozenset({Rule.LEFT_PUNCTUATION, Rule.RIGHT_PUNCTUATION, Rule.CONJUNCTION})
_TAG = parse_category(r"s:q\s:dcl")
_TYPE_RAISING = frozenset({Rule.FORWARD_TYPE_RAISING, Rule.BACKWARD_TYPE_RAISING})


class Phrase(NamedTuple):
    """The tokens from `start` up to `end`, and the one among them that is their head."""

    head: int
    start: int
    end: int

    def holds(self, index: int) -> bool:
        return self.start <= index < self.end


@dataclass(slots=True)
class Clause:
    predicate: int
    """The main verb, or the adjective or preposition after a copula."""
    auxiliaries: list[int] = field(default_factory=list)
    """The finite one first."""
    subject: Phrase | None = None
    objects: list[Phrase] = field(default_factory=list)
    controller: "Clause | None" = None
    """The clause that lends this one its subject: `wants`, in `wants to leave`."""

    @property
    def understood_subject(self) -> Phrase | None:
        return self.subject or (self.controller.understood_subject if self.controller else None)


class Structure:
    """The clauses of a document, and the phrases that its prepositions govern."""

    def __init__(self, document: Document) -> None:
        self._tokens = document.tokens
        self._clauses: dict[int, Clause] = {}
        self.governed: dict[int, Phrase] = {}
        self.modified: dict[int, Phrase] = {}
        """For each determiner and adjective, the phrase that it makes with its noun."""
        self.tags: list[Phrase] = []
        """The tags of tag questions, which are no clauses of their own."""
        start = 0
        for sentence in document.sentences:
            if sentence.derivation:
                self._walk(sentence.derivation, start)
            start += len(sentence.tokens)
        self.clauses = list(self._clauses.values())
        for tag in self.tags:
            self.clauses = [clause for clause in self.clauses if not tag.holds(clause.predicate)]

    def obliques(self, clause: Clause) -> dict[int, Phrase]:
        """The phrases governed by the prepositions after this predicate, and before any other."""
        if not self.governed:
            return {}
        later = (other.predicate for other in self.clauses if other.predicate > clause.predicate)
        reach = range(clause.predicate, min(later, default=len(self._tokens)))
        return {
            governor: phrase
            for governor, phrase in self.governed.items()
            if governor in reach and governor < phrase.start
        }

    def _clause(self, predicate: int) -> Clause:
        if predicate not in self._clauses:
            self._clauses[predicate] = Clause(predicate)
        return self._clauses[predicate]

    def _walk(self, node: Derivation, start: int) -> Phrase:
        rule, _, children = node
        if not children:
            if self._tokens[start].sem in EVENTS:
                self._clause(start)
            return Phrase(start, start, start + 1)
        left = self._walk(children[0], start)
        if len(children) == 1:
            return left
        right = self._walk(children[1], left.end)
        if rule in _HEAD_IS_LEFT:
            functor_node, functor, argument = children[0], left, right
        else:
            functor_node, functor, argument = children[1], right, left
        keeps_head = rule in _WITHOUT_FUNCTOR or self._attach(functor_node, functor, argument)
        return Phrase((functor if keeps_head else argument).head, start, right.end)

    def _attach(self, node: Derivation, functor: Phrase, argument: Phrase) -> bool:
        """Note what the argument is to the functor, and say if the functor heads the whole."""
        category, token = node.category, self._tokens[functor.head]
        if not isinstance(category, Functor):
            return True
        wanted = category.argument
        if category is _TAG:
            self.tags.append(functor)
            return False
        if isinstance(wanted, Atom) and wanted.name == "np" and not is_modifier(category):
            self._attach_noun_phrase(functor.head, argument, category.slash == BACKWARD)
            return True
        if head(wanted).name == "n" and functor.end - functor.start == 1:
            self.modified[functor.head] = Phrase(
                argument.head, min(functor.start, argument.start), argument.end
            )
        if is_auxiliary(token) and not is_modifier(category):
            self._attach_auxiliary(functor.head, argument.head)
            return False
        if node.rule in _TYPE_RAISING or token.sem == "QUE":
            if isinstance(wanted, Functor) and head(wanted.argument).name == "np":
                self._attach_noun_phrase(argument.head, functor, wanted.slash == BACKWARD)
            return False
        if _takes_clause(token, category):
            return True
        if token.sem in EVENTS and not is_modifier(category):
            if argument.head in self._clauses and not self._clauses[functor.head].objects:
                self._clauses[argument.head].controller = self._clauses[functor.head]
            return True
        return isinstance(wanted, Atom) and wanted.name in ("pp", "pr")

    def _attach_noun_phrase(self, governor: int, phrase: Phrase, precedes: bool) -> None:
        token = self._tokens[governor]
        if is_auxiliary(token) or (precedes and governor in self._clauses):
            self._clause(governor).subject = phrase
        elif governor in self._clauses:
            self._clauses[governor].objects.append(phrase)
        else:
            self.governed[governor] = phrase

    def _attach_auxiliary(self, auxiliary: int, predicate: int) -> None:
        clause = self._clause(predicate)
        clause.auxiliaries.insert(0, auxiliary)
        # In a question, the auxiliary has met the subject already.
        if inverted := self._clauses.pop(auxiliary, None):
            clause.subject = inverted.subject


def _takes_clause(token: Token, category: Functor) -> bool:
    """Whether an adjective or a noun has a clause of its own: `sure he left`, `time to go`."""
    wanted = head(category.argument)
    return token.sem in _PREDICATIVE and wanted.name == "s" and wanted.feature not in ("", "adj")


def is_auxiliary(token: Token) -> bool:
    """Whether this is an auxiliary verb or a copula: `now` and `ago` have the same semtags."""
    if token.sem not in AUXILIARY_SEMTAGS or not isinstance(token.cat, Functor):
        return False
    return bool(head(token.cat).feature) and not is_modifier(token.cat)
