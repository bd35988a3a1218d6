"""Projects a derivation alone, from a source that has no semantics.

The search needs to know function words from content words, so semtags are guessed from the
categories, and dropped again from the result.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from parabox_core.category import (
    NP,
    Category,
    Functor,
    functor,
    head,
    is_modifier,
    parse_category,
    without_features,
)
from parabox_core.document import Sentence, Token
from parabox_core.folding import fold
from parabox_projector.binding import Candidate
from parabox_projector.frames import Family, Frame, Tag, frame_of, spine, undirected, with_feature
from parabox_projector.graph import Graph
from parabox_projector.indices import VOID, atoms
from parabox_projector.layout import Layout
from parabox_projector.model import Model
from parabox_projector.search import Readings

_POSSESSIVE, _ADJECTIVE, _LATER_POSSESSIVE = map(parse_category, ("np/(n/pp)", "n/n", "n/(n/pp)"))
_SOME_ROLE = "Theme"
_NO_SUBJECT = 1.0
_RESTRUCTURED = 6.0
_OWN_WORD = 0.5


def guessed_graph(sentences: Sequence[Sentence], model: Model) -> Graph:
    def guessed(token: Token) -> Token:
        if token.cat is None:
            return token
        usual = model.semtags.get(str(token.cat), "CON")
        if is_modifier(token.cat) and not any(map(str.isalnum, token.form)):
            return token._replace(sem="NIL")
        frame = frame_of(model.semtags.get(f"{fold(token.form)} {token.cat}", usual), token.cat)
        roles = sum(slot.takes_role for slot in frame.slots) or frame.relates or frame.sem == "HAS"
        return token._replace(sym=fold(token.form), sem=frame.sem, rol=(_SOME_ROLE,) * roles)

    tagged = [it._replace(tokens=tuple(map(guessed, it.tokens))) for it in sentences]
    return Graph(tagged, guessed=True)


def without_semantics(sentence: Sentence) -> Sentence:
    tokens = tuple(token._replace(sym="", sem="", sns="", rol=()) for token in sentence.tokens)
    return sentence._replace(tokens=tokens)


@dataclass(frozen=True)
class SyntacticReadings:
    """With no meaning to keep, a verb needs no empty subject, nor a modifier its features."""

    layout: Layout
    readings: Readings

    def next_cost(self) -> float | None:
        return self.readings.next_cost()

    def take(self) -> list[Candidate]:
        return [it for candidate in self.readings.take() for it in self._variants(candidate)]

    def _variants(self, candidate: Candidate) -> Iterator[Candidate]:
        sem, category = candidate.tag
        english = candidate.anchor.frame if candidate.anchor else None
        if english and english.cat is _POSSESSIVE and category is _ADJECTIVE:
            # After an article, a possessive still fills its noun's argument.
            tag, indices = Tag(sem, _LATER_POSSESSIVE), (*candidate.indices, -1)
            yield replace(candidate, tag=tag, indices=indices)
        if category and frame_of(sem, category).adjunct:
            if not (english and head(english.cat).feature):
                candidate.tag = candidate.tag._replace(cat=with_feature(category, ""))
        elif category and _restructures(english, frame_of(sem, category)):
            candidate.cost += _RESTRUCTURED
        elif category and head(category).feature in ("dcl", "q"):
            yield from self._subjectless(candidate, category)
        yield candidate

    def _subjectless(self, candidate: Candidate, category: Category) -> Iterator[Candidate]:
        levels = spine(category)
        nominal = [it for it in levels if without_features(it.argument) is NP]
        if not nominal:
            return
        subject = nominal[-1] if nominal[-1].slash == "\\" else nominal[0]
        shorter = subject.result
        for level in reversed(levels[: levels.index(subject)]):
            shorter = functor(shorter, level.slash, level.argument)
        at = len(atoms(subject.result))
        for node, bit in self._unsaid_pronouns():
            if candidate.indices[at] == node or candidate.indices[at] < 0:
                handed_on = [
                    node if it == candidate.indices[at] else it for it in candidate.indices
                ]
                yield replace(
                    candidate,
                    tag=candidate.tag._replace(cat=shorter),
                    cost=candidate.cost + _NO_SUBJECT,
                    indices=(*handed_on[:at], *handed_on[at + 1 :]),
                    facts=candidate.facts | bit,
                )

    def _unsaid_pronouns(self) -> Iterator[tuple[int, int]]:
        layout = self.layout
        for word in layout.graph.words:
            if word.frame.heads and (word.frame.sem == "PRO" or word.own == VOID):
                link = layout.best.get(word.index)
                rivals = layout.links[link.target] if link else []
                if (
                    not link
                    or link.score < _OWN_WORD
                    or any(it.score >= _OWN_WORD / 2 for it in rivals if it is not link)
                ):
                    yield word.own, word.bit


def _restructures(english: Frame | None, frame: Frame) -> bool:
    """Whether a modifier becomes something else, or a noun loses its argument."""
    if english and english.family is Family.NOUN:
        return len(frame.slots) < len(english.slots)
    category = frame.cat
    turns_slash = (
        isinstance(category, Functor)
        and undirected(category.result) is undirected(category.argument)
        and without_features(category.result) is not without_features(category.argument)
    )
    return (turns_slash and not frame.tense) or bool(english and english.adjunct)
