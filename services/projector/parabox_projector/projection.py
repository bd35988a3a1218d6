"""Projects one request: reads the English, searches each target sentence, and ranks the results."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from parabox_core.alignment import Link
from parabox_core.correction import Correction
from parabox_core.document import Document, Token
from parabox_core.stages import Analysis, Projection
from parabox_projector.assembly import Assembler, Projected
from parabox_projector.constraints import Fixed
from parabox_projector.empties import EmptyReadings
from parabox_projector.graph import Graph
from parabox_projector.layout import Layout
from parabox_projector.model import Model
from parabox_projector.readings import Scorer, TokenReadings
from parabox_projector.search import PATIENCE, Readings, Search
from parabox_projector.syntax import SyntacticReadings, guessed_graph, without_semantics
from parabox_projector.tokens import retokenised

_MOST_REPEATS = 40
_LONGEST_RETRIED = 24
_CORRECTED_PATIENCE = 1.0
"""A person's value may well change the meaning, so its neighbours are not bent to make up."""


class Scored(NamedTuple):
    """A target sentence that is ready for the search."""

    layout: Layout
    required: int
    fixed: list[Fixed | None]
    readings: list[TokenReadings]


def laid_out(request: Projection, model: Model) -> list[tuple[Layout, int]]:
    source = request.source
    semantic = source.has_semantics
    graph = Graph(source.sentences) if semantic else guessed_graph(source.sentences, model)
    return list(_layouts(graph, request, model))


def analyses(request: Projection, sentences: Sequence[Scored], scorer: Scorer) -> list[Analysis]:
    semantic, wanted = request.source.has_semantics, request.skip + request.count
    rankings = [list(islice(ranked(sentence, scorer), wanted)) for sentence in sentences]
    depth = max(map(len, rankings), default=1)
    return [
        _analysis(
            request.target, [found[min(rank, len(found) - 1)] for found in rankings], semantic
        )
        for rank in range(request.skip, depth)
    ]


def layout_of(graph: Graph, request: Projection, start: int, tokens: Sequence[Token]) -> Layout:
    end, links = start + len(tokens), request.alignment.links
    if len(request.target.sentences) > 1:
        links = tuple(
            it._replace(target=it.target - start) for it in links if start <= it.target < end
        )
    return Layout(graph, tokens, request.alignment.glosses[start:end], links)


def searched_length(layout: Layout) -> int:
    """The number of tokens before the closing punctuation, which needs no search."""
    length, words = len(layout.tokens), layout.graph.words
    while length > 1 and not any(map(str.isalnum, layout.tokens[length - 1].form)):
        if any(words[link.source].bit and link.score > 0.5 for link in layout.links[length - 1]):
            break
        length -= 1
    return length


def _layouts(graph: Graph, request: Projection, model: Model) -> Iterator[tuple[Layout, int]]:
    """Each target sentence, with the English facts that it should state."""
    layouts, start = [], 0
    for sentence in request.target.sentences:
        layout = layout_of(graph, request, start, sentence.tokens)
        layouts.append(retokenised(layout, model, request.corrections))
        start += len(sentence.tokens)
    if len(layouts) == 1:
        yield layouts[0], graph.required()
        return
    homes, home = [], 0
    for word in graph.words:
        scores = [it.best[word.index].score if word.index in it.best else 0.0 for it in layouts]
        home = scores.index(max(scores)) if any(scores) else home
        homes.append(home)
    for number, layout in enumerate(layouts):
        yield layout, sum(1 << bit for bit, it in enumerate(graph.owners) if homes[it] == number)


def scored(
    layout: Layout, required: int, corrections: Sequence[Correction], scorer: Scorer
) -> Scored:
    length = searched_length(layout)
    fixed: list[Fixed | None] = [None] * length
    if corrections:
        fixed = [Fixed.of(token, corrections) for token in layout.tokens]
        while len(fixed) > length and fixed[-1] is None:
            fixed.pop()
    return Scored(layout, required, fixed, scorer.readings(layout, fixed))


def ranked(sentence: Scored, scorer: Scorer) -> Iterator[Projected]:
    """The best derivation and then others; or, if there is none, each token's best layers."""
    layout, required, fixed, readings = sentence
    assembler = Assembler(layout, scorer.model, fixed)

    patience = _CORRECTED_PATIENCE if any(fixed) else PATIENCE

    def search(varied: bool = False) -> Search:
        empties = EmptyReadings(layout, scorer.profile)
        tokens: Sequence[Readings] = readings
        if layout.graph.guessed:
            tokens = [SyntacticReadings(layout, it) for it in readings]
        return Search(layout.graph, tokens, empties, required, patience, varied, scorer.effort)

    best = next(search().parses(), None)
    first = assembler.derived(best) if best else assembler.underived([it.best() for it in readings])
    yield first
    is_faultless = bool(best and not best.faulty)
    if not is_faultless and (len(readings) > _LONGEST_RETRIED or any(fixed)):
        return
    for token in readings:
        token.rewind(lenient=not is_faultless)
    seen = {_identity(first)}
    for parse in islice(search(varied=is_faultless).parses(), _MOST_REPEATS):
        projected = assembler.derived(parse)
        if not parse.faulty and _identity(projected) not in seen:
            seen.add(_identity(projected))
            yield projected


def _identity(projected: Projected) -> object:
    tokens, derivation = projected.sentence
    return derivation, tuple((token.sym, token.sem, token.rol) for token in tokens)


def _analysis(target: Document, parts: Sequence[Projected], semantic: bool) -> Analysis:
    sentences, links, start = [], [], 0
    for sentence, found, _ in parts:
        links += [Link(it.source, it.target + start, *it[2:]) for it in found] if start else found
        sentences.append(sentence if semantic else without_semantics(sentence))
        start += len(sentence.tokens)
    return Analysis(replace(target, sentences=tuple(sentences)), tuple(links))
