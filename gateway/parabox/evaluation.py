"""Scores predicted layers against gold ones.

Tokens are matched by the characters they cover, so a wrongly segmented token is wrong in every
layer, and so is every token of a missing document. Punctuation counts for `tok` alone.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from parabox.corrections.values import spell_value
from parabox_core.category import without_features
from parabox_core.correction import Layer
from parabox_core.document import Document, Span, Token
from parabox_core.result import Result
from parabox_core.semtags import NAMES

MEASURES = ("tok", "sem", "cat", "cat_bare", "sym", "sns", "rol", "clean")
CONFIDENCE_BANDS = (0.99, 0.9, 0.7, 0.5, 0.0)
"""Each band's lower bound."""

_MISSING = Token("", 0, 0)


class Mistake(NamedTuple):
    layer: str
    gold: str
    predicted: str


@dataclass
class Evaluation:
    statuses: Counter[str] = field(default_factory=Counter)
    mistakes: Counter[Mistake] = field(default_factory=Counter)
    _right: Counter[str | float] = field(default_factory=Counter)
    _total: Counter[str | float] = field(default_factory=Counter)

    @property
    def scores(self) -> dict[str, float]:
        """Percentages: accuracy for `sem`, `cat` and `sym`, F-score for `tok`, `sns` and `rol`."""
        return {measure: self._percentage(measure) for measure in MEASURES}

    @property
    def bands(self) -> dict[float, tuple[int, float]]:
        """By lower bound of confidence: how many words, and the percentage right in all layers."""
        return {band: (self._total[band], self._percentage(band)) for band in CONFIDENCE_BANDS}

    def add(self, gold: Document, result: Result | None) -> None:
        self.statuses[result.status.value if result else "missing"] += 1
        wanted, got = by_characters(gold), by_characters(result.document) if result else {}
        is_clean = self._count_sets("tok", set(wanted), set(got))
        if result:
            missed = (token for span, token in wanted.items() if span not in got)
            self.mistakes.update(Mistake("tok", token.form, "") for token in missed)
        wanted, got = _words(wanted), _words(got)
        for layer in ("sns", "rol"):
            is_clean &= self._count_sets(layer, _values(wanted, layer), _values(got, layer))
        for span, token in wanted.items():
            is_clean &= self._count_word(token, got.get(span, _MISSING))
        for span, token in got.items():
            band = next(bound for bound in CONFIDENCE_BANDS if token.confidence >= bound)
            self._count(band, span in wanted and not wrong_layers(wanted[span], token))
        self._count("clean", is_clean)

    def _count_word(self, gold: Token, guess: Token) -> bool:
        self._count("sem", guess.sem == gold.sem)
        self._count("cat", guess.cat is gold.cat)
        bare = [token.cat and without_features(token.cat) for token in (gold, guess)]
        self._count("cat_bare", bare[0] is bare[1])
        # The gold symbols of function words are unchecked, and names differ by language.
        if gold.sns and gold.sem not in NAMES:
            self._count("sym", guess.sym == gold.sym)
        if guess is not _MISSING:
            for layer in wrong_layers(gold, guess):
                self.mistakes[Mistake(layer, _spelt(gold, layer), _spelt(guess, layer))] += 1
        return guess.sem == gold.sem and guess.cat is gold.cat

    def _count(self, measure: str | float, is_right: bool) -> None:
        self._right[measure] += is_right
        self._total[measure] += 1

    def _count_sets(self, measure: str, wanted: set[object], got: set[object]) -> bool:
        self._right[measure] += 2 * len(wanted & got)
        self._total[measure] += len(wanted) + len(got)
        return wanted == got

    def _percentage(self, measure: str | float) -> float:
        return round(100 * self._right[measure] / max(self._total[measure], 1), 1)


def evaluate(gold: Iterable[Document], predicted: Iterable[Result]) -> Evaluation:
    """Documents are paired by id."""
    results = {result.document.id: result for result in predicted}
    evaluation = Evaluation()
    for document in gold:
        evaluation.add(document, results.get(document.id))
    return evaluation


def by_characters(document: Document) -> dict[Span, Token]:
    """The written tokens, by their place among the characters that are not white space."""
    tokens, start = {}, 0
    for token in document.tokens:
        if not token.is_empty_element:
            end = start + len(token.form.replace("~", ""))
            tokens[start, end] = token
            start = end
    return tokens


def is_word(token: Token) -> bool:
    return any(character.isalnum() for character in token.form)


def wrong_layers(gold: Token, guess: Token) -> list[str]:
    """Of the layers that a clean document must have right."""
    layers = ("sem", "cat", "sns", "rol")
    return [layer for layer in layers if getattr(gold, layer) != getattr(guess, layer)]


def _words(tokens: Mapping[Span, Token]) -> dict[Span, Token]:
    return {span: token for span, token in tokens.items() if is_word(token)}


def _values(tokens: Mapping[Span, Token], layer: str) -> set[object]:
    return {(span, value) for span, token in tokens.items() if (value := getattr(token, layer))}


def _spelt(token: Token, layer: str) -> str:
    return spell_value(Layer(layer), getattr(token, layer))
