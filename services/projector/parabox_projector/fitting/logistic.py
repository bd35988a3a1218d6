"""The two small models: whether tokens are one, and whether a token's layers are right."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from parabox_core.document import Document
from parabox_core.stages import Projection
from parabox_projector.fitting.examples import GoldSentence
from parabox_projector.graph import Graph
from parabox_projector.layout import Layout
from parabox_projector.projection import ranked, scored
from parabox_projector.readings import Scorer
from parabox_projector.tokens import runs, signs_of_joining

Example = tuple[Sequence[float], bool]
_RIDGE = 0.5
_NEWTON_STEPS = 12


def fit_logistic(examples: Iterable[Example]) -> list[float]:
    """The weights; with no examples there are none, and every answer is even odds."""
    found = list(examples)
    if not found:
        return []
    signs, answers = (np.array(column, float) for column in zip(*found, strict=True))
    weights = np.zeros(signs.shape[1])
    for _ in range(_NEWTON_STEPS):
        chances = 1 / (1 + np.exp(-signs @ weights))
        curvature = (signs.T * chances * (1 - chances)) @ signs + _RIDGE * np.eye(len(weights))
        weights += np.linalg.solve(curvature, signs.T @ (answers - chances) - _RIDGE * weights)
    return [round(float(weight), 4) for weight in weights]


def joining_examples(spaced: Projection, gold: Document) -> Iterator[Example]:
    """`spaced` is the pair with the gold's multiword tokens taken apart."""
    tokens, alignment = spaced.target.tokens, spaced.alignment
    layout = Layout(Graph(spaced.source.sentences), tokens, alignment.glosses, alignment.links)
    spans = {(token.start, token.end) for token in gold.tokens}
    for run in runs(layout):
        yield (
            signs_of_joining(layout, run),
            (tokens[run.start].start, tokens[run.end - 1].end) in spans,
        )


def confidence_examples(sentence: GoldSentence, scorer: Scorer) -> Iterator[Example]:
    """`scorer` must not have seen the sentence."""
    layout = sentence.layout
    best = next(ranked(scored(layout, layout.graph.required(), (), scorer), scorer))
    written = (
        it
        for it in zip(best.sentence.tokens, best.signs, strict=True)
        if not it[0].is_empty_element
    )
    for gold, (token, signs) in zip(layout.tokens, written, strict=True):
        if any(map(str.isalnum, gold.form)):
            layers = [(it.sem, it.cat, it.sns, it.rol) for it in (gold, token)]
            yield signs, layers[0] == layers[1]
