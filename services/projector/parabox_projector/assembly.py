"""Turns the search's outcome into a sentence: rows of layers, a derivation, and links."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from parabox_core.alignment import Link
from parabox_core.category import BACKWARD, FORWARD, Category, S, functor, is_modifier
from parabox_core.derivation import Derivation, Rule, leaf
from parabox_core.document import EMPTY_FORM, Operation, Sentence, Token
from parabox_core.folding import fold
from parabox_core.rules import FORWARD_RULES
from parabox_projector.binding import Candidate
from parabox_projector.constraints import Fixed
from parabox_projector.frames import SKIP, Family, Tag, frame_of
from parabox_projector.layout import Layout
from parabox_projector.model import Model, logistic
from parabox_projector.search import Parse, Phrase

_MARKS = {"?": "QUE", "!": "EMP"}
_PARTS_OF_SPEECH = {Family.NOUN: "n", Family.PROPERTY: "a", Family.EVENT: "v"}
_LINKED = 0.2
_CLEAR_MARGIN = 8.0
_HOPELESS = 30.0


class Projected(NamedTuple):
    sentence: Sentence
    links: list[Link]
    """To the sentence's own tokens."""
    signs: list[tuple[float, ...]]
    """For each token, what its confidence was worked out from."""


@dataclass(slots=True)
class _Leaf:
    position: int | None
    """None for an empty element."""
    candidate: Candidate
    category: Category | None
    is_mark: bool = False


@dataclass(frozen=True, slots=True)
class Assembler:
    layout: Layout
    model: Model
    fixed: Sequence[Fixed | None]
    """For each token that the search saw. Those after them are closing punctuation."""

    def derived(self, parse: Parse) -> Projected:
        leaves: list[_Leaf] = []
        derivation, leading, trailing = _grown(parse.phrase, self.layout.tokens, leaves)
        assert derivation
        closing = self._closing()
        derivation = _leaned_on(derivation, trailing)
        derivation = _led_by(leading, derivation)
        return self._projected(leaves + closing, _leaned_on(derivation, closing), parse.cost)

    def underived(self, candidates: Sequence[Candidate]) -> Projected:
        leaves = [_Leaf(position, it, it.tag.cat) for position, it in enumerate(candidates)]
        return self._projected(leaves + self._closing(), None, math.inf)

    def _closing(self) -> list[_Leaf]:
        tokens = self.layout.tokens
        return [
            _Leaf(
                position, Candidate(Tag(_MARKS.get(fold(tokens[position].form), "NIL"), None)), None
            )
            for position in range(len(self.fixed), len(tokens))
        ]

    def _projected(self, leaves: list[_Leaf], tree: Derivation | None, cost: float) -> Projected:
        sources = self._sources(leaves)
        uses = [source for found in sources for source in found]
        tokens, links, grounds, end = [], [], [], self.layout.tokens[0].start
        for number, (it, found) in enumerate(zip(leaves, sources, strict=True)):
            signs = self._signs(it, cost)
            confidence = round(logistic(self.model.calibration, signs), 3)
            token = self._row(it, end, _operation(found, uses), confidence)
            if it.position is not None and it.position < len(self.fixed):
                fixed = self.fixed[it.position]
                token = fixed.applied(token) if fixed else token
            known = () if it.position is None else self.layout.links[it.position]
            for source in found:
                link = next((link for link in known if link.source == source), None)
                links.append(Link(source, number, *link[2:]) if link else Link(source, number, 0.0))
            tokens.append(token)
            grounds.append(signs)
            end = token.end
        return Projected(Sentence(tuple(tokens), tree), links, grounds)

    def _signs(self, it: _Leaf, cost: float) -> tuple[float, ...]:
        """What tells of whether all of a token's layers are right."""
        candidate, anchor = it.candidate, it.candidate.anchor
        margin = max(min(candidate.margin, _CLEAR_MARGIN), -_CLEAR_MARGIN)
        linked = (
            self.layout.score(anchor.index, it.position)
            if anchor and it.position is not None
            else 1.0
        )
        recast = bool(anchor and candidate.roles and candidate.tag.sem != anchor.token.sem)
        passed_over = candidate.tag == SKIP and self.layout.tokens[it.position or 0].form.isalpha()
        doubt = math.log1p(min(cost, _HOPELESS))
        return (
            1.0,
            max(margin, 0),
            min(margin, 0),
            doubt,
            linked,
            bool(candidate.roles),
            recast,
            passed_over,
        )

    def _sources(self, leaves: list[_Leaf]) -> list[tuple[int, ...]]:
        """The English tokens behind each leaf: those of its facts, and silent ones it links to."""
        words = self.layout.graph.words
        stated = {source for it in leaves for source in it.candidate.sources}
        found = []
        for it in leaves:
            sources = it.candidate.sources
            for link in () if it.position is None else self.layout.links[it.position]:
                if link.source in sources:
                    continue
                silent = link.source not in stated and not words[link.source].bit
                chosen = link.score >= _LINKED and self.layout.best[link.source] is link
                part = not sources and link.score >= _LINKED and not it.candidate.tag.cat
                if link.fixed or (silent and chosen) or part:
                    sources += (link.source,)
            found.append(sources)
        return found

    def _row(self, it: _Leaf, offset: int, operation: Operation, confidence: float) -> Token:
        candidate = it.candidate
        form, start, end = EMPTY_FORM, offset, offset
        if it.position is not None:
            form, start, end = self.layout.tokens[it.position][:3]
        sym, sns = self._word(it, form)
        sem, cat = candidate.tag.sem, it.category or functor(S, BACKWARD, S)
        rol = candidate.roles or self._usual_roles(candidate)
        return Token(form, start, end, sym, sem, cat, sns, rol, None, operation, True, confidence)

    def _usual_roles(self, candidate: Candidate) -> tuple[str, ...]:
        return () if candidate.anchor else tuple(self.model.roles.get(str(candidate.tag), ()))

    def _word(self, it: _Leaf, form: str) -> tuple[str, str]:
        """The symbol and sense."""
        candidate, (sem, category) = it.candidate, it.candidate.tag
        if candidate.anchor:
            return candidate.anchor.token.sym, candidate.anchor.token.sns
        if category is None or it.position is None:
            return fold(form), ""
        frame = frame_of(sem, category)
        if frame.grammatical:
            words = [self.layout.graph.words[source] for source in candidate.sources]
            like = (word for word in words if word.frame.grammatical and not word.token.sns)
            return next((word.token.sym for word in like), fold(form)), ""
        if known := self.model.words.get(f"{fold(form)} {sem}"):
            return known[0], known[1]
        symbol = self.layout.glosses[it.position].english or fold(form)
        part = _PARTS_OF_SPEECH.get(frame.family)
        return symbol, f"{symbol.replace('~', '_')}.{part}.01" if part else ""


def _grown(
    phrase: Phrase, tokens: Sequence[Token], leaves: list[_Leaf]
) -> tuple[Derivation | None, list[_Leaf], list[_Leaf]]:
    """The phrase's derivation, with the skipped tokens that stand before it and after it."""
    made_by = phrase.made_by
    if isinstance(made_by, Candidate):
        position = phrase.start if phrase.end > phrase.start else None
        leaves.append(
            _Leaf(position, made_by, phrase.category, not tokens[phrase.start].form[0].isalnum())
        )
        return (leaf(phrase.category), [], []) if phrase.category else (None, [], leaves[-1:])
    first, leading, between = _grown(phrase.parts[0], tokens, leaves)
    if len(phrase.parts) == 1:
        assert made_by and first
        return made_by.build([first]), leading, between
    second, more, trailing = _grown(phrase.parts[1], tokens, leaves)
    if first is None and second:
        return second, between + more, trailing
    if first is None or second is None:
        return first, leading, between + trailing
    assert made_by
    # A skipped word leans on the largest phrase before it, and a mark on the dependent phrase.
    between += more
    dependent = is_modifier(second.category) or (
        made_by.tree.rule in FORWARD_RULES and not is_modifier(first.category)
    )
    cut = len(between) - bool(between and dependent and between[-1].is_mark)
    parts = _leaned_on(first, between[:cut]), _led_by(between[cut:], second)
    return made_by.build(parts), leading, trailing


def _led_by(skipped: Sequence[_Leaf], derivation: Derivation) -> Derivation:
    for it in reversed(skipped):
        it.category = functor(derivation.category, FORWARD, derivation.category)
        children = leaf(it.category), derivation
        derivation = Derivation(Rule.FORWARD_APPLICATION, derivation.category, children)
    return derivation


def _leaned_on(derivation: Derivation, skipped: Sequence[_Leaf]) -> Derivation:
    for it in skipped:
        it.category = functor(derivation.category, BACKWARD, derivation.category)
        children = derivation, leaf(it.category)
        derivation = Derivation(Rule.BACKWARD_APPLICATION, derivation.category, children)
    return derivation


def _operation(sources: tuple[int, ...], uses: list[int]) -> Operation:
    if len(sources) != 1:
        return Operation.MERGE if sources else Operation.INSERT
    return Operation.SPLIT if uses.count(sources[0]) > 1 else Operation.COPY
