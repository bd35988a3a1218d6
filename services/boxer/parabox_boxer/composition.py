"""From a derivation to its meaning: each combinatory rule as an operation on meanings."""

from collections.abc import Sequence

from parabox_boxer.discourse import Box, Discourse, Referent
from parabox_boxer.lexicon import meaning_of
from parabox_boxer.meanings import EXPLETIVE, Frame, Meaning, NounPhrase, Statement, saturate
from parabox_boxer.schemas.clauses import occurrence
from parabox_boxer.schemas.connectives import coordinate
from parabox_boxer.schemas.dependents import as_dependent
from parabox_boxer.schemas.determiners import bare, pronoun
from parabox_boxer.shapes import kind, shape_of
from parabox_boxer.words import Word
from parabox_core.category import FORWARD, NP, Category, Functor, N, functor, head
from parabox_core.derivation import Derivation, Rule
from parabox_core.document import EMPTY_FORM, Token
from parabox_core.rules import FORWARD_RULES, composition_degree, is_type_raising

_NOTHING = Token(EMPTY_FORM, 0, 0, sem="NIL")
_RELATIVE = Token(EMPTY_FORM, 0, 0, sem="AND")
_HEARER = Token(EMPTY_FORM, 0, 0, sym="hearer", sem="PRO")
_PHRASE = shape_of(NP)
# Looking up a member of an enum costs more than applying one meaning to another.
_FORWARD, _BACKWARD = Rule.FORWARD_APPLICATION, Rule.BACKWARD_APPLICATION
_STOP = Rule.RIGHT_PUNCTUATION


class Composer:
    """Evaluates a document's derivations, one after another, over its tokens."""

    def __init__(self, discourse: Discourse, tokens: Sequence[Token]) -> None:
        self.discourse = discourse
        self.tokens = tokens
        self.position = -1
        """The last token read. What the grammar supplies counts as coming from it."""

    def utterance(self, derivation: Derivation) -> Statement:
        """A whole sentence. With no subject it is an order; with no verb, about some event."""
        category, first = derivation.category, self.position + 1
        meaning = self.evaluate(derivation)
        if kind(category) != "s":
            word = self.supplied(_NOTHING, first)
            return occurrence(word, as_dependent(word, "Participant", category, meaning))
        if isinstance(category, Functor):
            imperative = head(category).feature == "b"
            subject = pronoun(self.supplied(_HEARER, first)) if imperative else EXPLETIVE
            meaning = saturate(category, meaning, subject)
        statement: Statement = meaning
        return statement

    def supplied(self, token: Token, index: int) -> Word:
        return Word(token, (index,), _PHRASE, self.discourse)

    def evaluate(self, node: Derivation) -> Meaning:
        rule, category, children = node
        if not children:
            self.position = index = self.position + 1
            return meaning_of(self.tokens[index], category, index, self.discourse)
        first = self.evaluate(children[0])
        if len(children) == 1:
            return self.changed(children[0].category, category, first)
        second = self.evaluate(children[1])
        if rule is _FORWARD:
            return first(second)
        if rule is _BACKWARD:
            return second(first)
        if rule is _STOP:
            return first
        return _combined(node, first, second)

    def changed(self, source: Category, target: Category, meaning: Meaning) -> Meaning:
        """Type raising, or a type change, which means what a word in its place would."""
        if source is N and target is NP:
            return bare(self.supplied(_NOTHING, self.position), meaning)
        if is_type_raising(source, target):
            return lambda function: function(meaning)
        if kind(source) == "s" and not isinstance(target, Functor):
            return _gerund(saturate(source, meaning))
        token = _RELATIVE if kind(source) == "s" and kind(target) != "s" else _NOTHING
        category = functor(target, FORWARD, source)
        return meaning_of(token, category, self.position, self.discourse)(meaning)


def _combined(node: Derivation, first: Meaning, second: Meaning) -> Meaning:
    left, right = (child.category for child in node.children)
    if node.rule is Rule.LEFT_PUNCTUATION:
        return second
    if node.rule is Rule.CONJUNCTION:
        return lambda conjunct: coordinate(first, right, conjunct, second)
    if node.rule in FORWARD_RULES:
        return _compose(first, second, composition_degree(left, right))
    return _compose(second, first, composition_degree(right, left))


def _gerund(statement: Statement) -> NounPhrase:
    def introduce(box: Box) -> tuple[Box, Referent]:
        event = statement(box, Frame())
        return event.box or box, event

    return NounPhrase(introduce, scopal=True)


def _compose(function: Meaning, other: Meaning, degree: int) -> Meaning:
    if degree == 0:
        return function(other)
    return lambda argument: _compose(function, other(argument), degree - 1)
