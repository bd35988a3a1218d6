"""From a derivation to its meaning: each combinatory rule as an operation on meanings."""

from collections.abc import Iterator

from parabox_boxer.discourse import Box, Discourse, Referent
from parabox_boxer.lexicon import meaning_of
from parabox_boxer.meanings import EXPLETIVE, Frame, Meaning, NounPhrase, Statement
from parabox_boxer.schemas.connectives import coordinate
from parabox_boxer.schemas.dependents import as_dependent
from parabox_boxer.schemas.determiners import bare, pronoun
from parabox_boxer.schemas.predicates import occurrence
from parabox_boxer.shapes import kind, shape_of
from parabox_boxer.words import Word, saturate
from parabox_core.category import NP, Category, Functor, functor, head
from parabox_core.derivation import Derivation, Rule
from parabox_core.document import Sentence, Token
from parabox_core.rules import FORWARD_RULES, composition_degree, is_type_raising


class Composer:
    """Evaluates one sentence. Its tokens are numbered from `first`."""

    def __init__(self, discourse: Discourse, sentence: Sentence, first: int) -> None:
        self.discourse = discourse
        self.tokens: Iterator[tuple[int, Token]] = enumerate(sentence.tokens, first)
        self.position = first

    def utterance(self, derivation: Derivation) -> Statement:
        category, meaning = derivation.category, self.evaluate(derivation)
        if kind(category) != "s":
            word = self.silent("NIL", category)
            return occurrence(word, as_dependent(word, "Participant", category, meaning))
        subject = EXPLETIVE
        if isinstance(category, Functor) and head(category).feature == "b":
            subject = pronoun(self.silent("PRO", NP, "hearer"))
        statement: Statement = saturate(category, meaning, subject)
        return statement

    def silent(self, semtag: str, category: Category, symbol: str = "") -> Word:
        """A word that the grammar supplies."""
        token = Token("", 0, 0, symbol, semtag, category)
        return Word(token, (), shape_of(category), self.discourse)

    def evaluate(self, node: Derivation) -> Meaning:
        rule, category, children = node
        if not children:
            self.position, token = next(self.tokens)
            return meaning_of(Word(token, (self.position,), shape_of(category), self.discourse))
        first = self.evaluate(children[0])
        if len(children) == 1:
            return self.changed(children[0].category, category, first)
        second = self.evaluate(children[1])
        if rule is Rule.FORWARD_APPLICATION:
            return first(second)
        if rule is Rule.BACKWARD_APPLICATION:
            return second(first)
        if rule is Rule.RIGHT_PUNCTUATION:
            return first
        if rule is Rule.LEFT_PUNCTUATION:
            return second
        left, right = children[0].category, children[1].category
        if rule is Rule.CONJUNCTION:
            return lambda conjunct: coordinate(first, right, conjunct, second)
        if rule in FORWARD_RULES:
            return _compose(first, second, composition_degree(left, right))
        return _compose(second, first, composition_degree(right, left))

    def changed(self, source: Category, target: Category, meaning: Meaning) -> Meaning:
        if is_type_raising(source, target):
            return lambda function: function(meaning)
        if kind(source) == "n":
            word = self.silent("NIL", NP)
            word.tokens = (self.position,)
            if isinstance(source, Functor):
                return lambda pp: bare(word, meaning(pp))
            return bare(word, meaning)
        if kind(target) == "np" and not isinstance(target, Functor):

            def introduce(box: Box) -> tuple[Box, Referent]:
                event = saturate(source, meaning)(box, Frame())
                return event.box or box, event

            return NounPhrase(introduce, scopal=True)
        semtag = "NIL" if kind(target) == "s" else "AND"
        return meaning_of(self.silent(semtag, functor(target, "/", source)))(meaning)


def _compose(function: Meaning, other: Meaning, degree: int) -> Meaning:
    if degree == 0:
        return function(other)
    return lambda argument: _compose(function, other(argument), degree - 1)
