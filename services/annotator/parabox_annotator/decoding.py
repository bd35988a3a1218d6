"""From the tagger's scores to semtags and categories that form a derivation."""

from collections.abc import Iterator, Sequence
from math import exp, log
from typing import NamedTuple, TypeAlias

import numpy as np

from parabox_annotator.labels import Labels, Supertag
from parabox_core.category import NP, Category, atom
from parabox_core.chart import Parse, parses
from parabox_core.derivation import Derivation
from parabox_core.document import Token
from parabox_core.encoder import Vectors

_MOST_SUPERTAGS = 14
_DEAREST = 9.0
"""No supertag is tried whose -log p is higher."""
_DEAREST_GAP = 4.5
_MOST_GAP_CHANGES = 5
_STEPS = 40_000

_LAST_RESORTS = {Supertag("NIL", atom(",")): 12.0, Supertag("CON", NP): 14.0}
"""Any word can be passed over like a comma, and any can be a thing, so a derivation exists."""


class Tagging(NamedTuple):
    tag: Supertag
    probability: float


class Fragment(NamedTuple):
    """A sentence, or a piece of one that was too long to search."""

    taggings: list[Tagging]
    gaps: list[tuple[Token, ...]]
    derivation: Derivation


class _Option(NamedTuple):
    """A category's cost, and its likeliest semtag."""

    cost: float
    tagging: Tagging


_Options: TypeAlias = dict[Category, _Option]


def decode(labels: Labels, supertags: Vectors, gaps: Vectors) -> list[Fragment]:
    """The scores are log-probabilities, with a row for each word."""
    return list(_fragments(labels, [_options(labels, row) for row in supertags], gaps))


def _options(labels: Labels, scores: Vectors) -> _Options:
    options: _Options = {}
    for index in np.argsort(-scores)[:_MOST_SUPERTAGS]:
        tag, probability = labels.supertags[index], exp(scores[index])
        if best := options.get(tag.cat):
            options[tag.cat] = best._replace(cost=-log(exp(-best.cost) + probability))
        elif -scores[index] < _DEAREST:
            options[tag.cat] = _Option(-log(probability), Tagging(tag, probability))
    for tag, cost in _LAST_RESORTS.items():
        options.setdefault(tag.cat, _Option(cost, Tagging(tag, 0.0)))
    return options


def _fragments(labels: Labels, options: Sequence[_Options], gaps: Vectors) -> Iterator[Fragment]:
    best: tuple[float, Fragment] | None = None
    for extra, choice in _gap_choices(gaps):
        if best and extra >= best[0]:
            break
        chosen = [labels.gaps[index] for index in choice]
        parse = _parse(options, chosen)
        if parse and (best is None or parse.cost + extra < best[0]):
            best = parse.cost + extra, _fragment(options, chosen, parse.derivation)
    if best:
        yield best[1]
    else:
        cut = _best_cut(options)
        yield from _fragments(labels, options[:cut], gaps[:cut])
        yield from _fragments(labels, options[cut:], gaps[cut:])


def _gap_choices(scores: Vectors) -> Iterator[tuple[float, list[int]]]:
    """The likeliest empty elements, then single changes to them, then none, with extra costs."""
    likeliest = scores.argmax(-1).tolist()
    costs = scores.max(-1, keepdims=True) - scores
    choices = {tuple(likeliest): 0.0, (0,) * len(likeliest): float(costs[:, 0].sum())}
    changes = sorted(
        (float(costs[at]), *at) for at in map(tuple, np.argwhere(costs < _DEAREST_GAP))
    )
    for cost, word, label in [it for it in changes if it[0] > 0][:_MOST_GAP_CHANGES]:
        choices[*likeliest[:word], label, *likeliest[word + 1 :]] = cost
    return iter(sorted((cost, list(choice)) for choice, cost in choices.items()))


def _parse(options: Sequence[_Options], gaps: Sequence[Sequence[Token]]) -> Parse | None:
    candidates = []
    for its_options, gap in zip(options, gaps, strict=True):
        candidates += [[(Supertag.of(empty).cat, 0.0)] for empty in gap]
        candidates.append([(cat, option.cost) for cat, option in its_options.items()])
    return next(parses(candidates, _STEPS), None)


def _fragment(
    options: Sequence[_Options], gaps: list[tuple[Token, ...]], derivation: Derivation
) -> Fragment:
    leaves = [leaf.category for leaf in derivation.leaves()]
    taggings, at = [], -1
    for its_options, gap in zip(options, gaps, strict=True):
        at += len(gap) + 1
        taggings.append(its_options[leaves[at]].tagging)
    return Fragment(taggings, gaps, derivation)


def _best_cut(options: Sequence[_Options]) -> int:
    """Near the middle, and if possible after a comma or another word without meaning."""

    def cost(cut: int) -> float:
        before = next(iter(options[cut - 1].values())).tagging.tag
        return abs(cut / len(options) - 0.5) + (0 if before.sem == "NIL" else 0.3)

    return min(range(1, len(options)), key=cost)
