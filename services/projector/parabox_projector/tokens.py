"""Second thoughts on token boundaries. The tokenizer saw one language; here both are known.

Neighbours that translate one English token are joined (`macchina fotografica`), and a word that
translates two is cut in two (`Baum|stamm`), since a row of layers holds one sense.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from parabox_core.alignment import Evidence, Gloss, Link
from parabox_core.correction import Correction
from parabox_core.document import Token
from parabox_core.folding import fold
from parabox_projector.cuts import find_cut
from parabox_projector.frames import Family
from parabox_projector.graph import Word
from parabox_projector.layout import Layout
from parabox_projector.model import Model, logistic
from parabox_projector.phrases import phrases

_LINKED = 0.25
_SHARED = 0.15
_LONGEST_GAP = 2
_JOINED = 0.5
_SHORTEST_PART = 3


class Run(NamedTuple):
    """Tokens `start` to `end`, of which the outer two link best to one English word."""

    start: int
    end: int
    word: Word


class _Piece(NamedTuple):
    token: Token
    gloss: Gloss
    links: Sequence[Link]


def retokenised(layout: Layout, model: Model, fixed: Sequence[Correction]) -> Layout:
    """The same layout if nothing changes. A token that a person corrected stays as it is."""
    changes: dict[int, tuple[int, list[_Piece]]] = {}
    for run in _chosen_runs(layout, model):
        changes[run.start] = run.end, [_joined(layout, run)]
    for position, links in enumerate(layout.links):
        if layout.tokens[position].sem:
            halves = _parts(layout, position)
        elif len(links) > 1 and not layout.graph.guessed:
            halves = _run_together(layout, position) or _halves(layout, position, model.vocabulary)
        else:
            continue
        if halves:
            changes.setdefault(position, (position + 1, halves))
    if not changes:
        return layout
    pieces, position = [], 0
    while position < len(layout.tokens):
        end, changed = changes.get(position, (position, []))
        if not changed or _is_corrected(layout.tokens[position:end], fixed):
            end = position + 1
            changed = [
                _Piece(layout.tokens[position], layout.glosses[position], layout.links[position])
            ]
        pieces += changed
        position = end
    links = [link._replace(target=at) for at, piece in enumerate(pieces) for link in piece.links]
    return Layout(layout.graph, [it.token for it in pieces], [it.gloss for it in pieces], links)


def _chosen_runs(layout: Layout, model: Model) -> Iterator[Run]:
    """By word class where the tokenizer gives one, and else by the model."""
    if layout.tokens[0].sem:
        return map(Run._make, phrases(layout))
    return (
        it
        for it in runs(layout)
        if logistic(model.joining, signs_of_joining(layout, it)) >= _JOINED
    )


def _is_corrected(tokens: Sequence[Token], corrections: Sequence[Correction]) -> bool:
    return any(it.start < tokens[-1].end and tokens[0].start < it.end for it in corrections)


def runs(layout: Layout) -> Iterator[Run]:
    linked = [
        (links[0].source, position)
        for position, links in enumerate(layout.links)
        if links and links[0].score >= _LINKED
    ]
    start = None
    for (source, position), (following, later) in pairwise([*linked, (-1, 0)]):
        if following == source and later - position <= _LONGEST_GAP:
            start = position if start is None else start
        elif start is not None:
            word = layout.graph.words[source]
            if word.bit and word.frame.family is not Family.EVENT:
                yield Run(start, position + 1, word)
            start = None


def signs_of_joining(layout: Layout, run: Run) -> tuple[float, ...]:
    ends = run.start, run.end - 1
    english, frame = run.word.token, run.word.frame
    forms = [layout.tokens[position].form for position in ends]
    return (
        1.0,
        "~" in english.form or "-" in english.form,
        frame.family is Family.NOUN,
        frame.heads and frame.clausal,
        frame.family in (Family.PRONOUN, Family.POSSESSIVE, Family.QUESTION),
        min(layout.links[position][0].score for position in ends),
        layout.glosses[run.start].unlinked,
        layout.glosses[run.end - 1].unlinked,
        min(map(len, forms)) <= 3,
        all(fold(form) in fold(english.form) for form in forms),
        not all(any(map(str.isalnum, form)) for form in forms),
    )


def _joined(layout: Layout, run: Run) -> _Piece:
    tokens = layout.tokens[run.start : run.end]
    form = tokens[0].form
    for before, token in pairwise(tokens):
        form += "~" * (before.end < token.start) + token.form
    best: dict[int, Link] = {}
    for link in sorted(
        (it for links in layout.links[run.start : run.end] for it in links), key=lambda it: it.score
    ):
        best[link.source] = link
    token = tokens[-1]._replace(form=form, start=tokens[0].start, sym="")
    return _Piece(token, Gloss(), list(best.values()))


def _parts(layout: Layout, position: int) -> list[_Piece] | None:
    """The token as two, by its word class."""
    cut = find_cut(layout, position)
    pieces = cut and _cut_at(layout.tokens[position], cut.at, ())
    if not (cut and pieces):
        return None
    return [
        _Piece(piece.token._replace(sym="", sem=word_class), piece.gloss, links)
        for piece, word_class, links in zip(pieces, cut.classes, cut.links, strict=True)
    ]


def _run_together(layout: Layout, position: int) -> list[_Piece] | None:
    """The token as two, if it ends in an English token, letter for letter, and holds another."""
    token, words = layout.tokens[position], layout.graph.words
    links = [it for it in layout.links[position] if layout.best[it.source] is it]
    links = [it for it in links if words[it.source].bit or words[it.source].frame.relates]
    for link in links if len(links) > 1 and len(token.form) == token.end - token.start else ():
        ending, others = words[link.source].token.form, [it for it in links if it is not link]
        rest = token.form.removesuffix(ending)
        spaced = rest.endswith("~") and rest != token.form
        if spaced or (rest != token.form and any(words[it[0]].token.form == rest for it in others)):
            left = token._replace(form=rest.rstrip("~"), end=token.start + len(rest.rstrip("~")))
            right = token._replace(form=ending, start=token.end - len(ending))
            return [_Piece(left, Gloss(), others), _Piece(right, Gloss(), [link])]
    return None


def _halves(layout: Layout, position: int, vocabulary: Mapping[str, int]) -> list[_Piece] | None:
    """The token as two, if it alone translates two English words that belong together."""
    token = layout.tokens[position]
    links = [it for it in layout.links[position] if it.evidence is Evidence.FOR]
    links = [it for it in links if it.score >= _SHARED and layout.graph.words[it.source].bit][:2]
    if len(links) < 2:
        return None
    first, second = (layout.graph.words[link.source] for link in links)
    if _modifies(layout, second, first):
        first, second, links = second, first, links[::-1]
    elif not _modifies(layout, first, second):
        return None
    return _cut_at(token, _cut(token.form, first.token.form, vocabulary), links)


def _cut_at(token: Token, cut: int, links: Sequence[Link]) -> list[_Piece] | None:
    if not cut or len(token.form) != token.end - token.start:
        return None
    left = token._replace(form=token.form[:cut], end=token.start + cut)
    right = token._replace(form=token.form[cut:], start=token.start + cut)
    return [_Piece(left, Gloss(), links[:1]), _Piece(right, Gloss(), links[1:])]


def _modifies(layout: Layout, word: Word, noun: Word) -> bool:
    has_meaning = word.token.sns or word.frame.family is Family.PROPERTY
    is_nominal = has_meaning and not (word.frame.determiner or word.frame.clausal)
    if not is_nominal or noun.frame.family is not Family.NOUN:
        return False
    children = layout.graph.children.get(noun.own, ())
    return noun.own in word.nodes or any(it.child == word.own for it in children)


def _cut(form: str, english: str, vocabulary: Mapping[str, int]) -> int:
    """Where the commonest two words meet (Koehn and Knight 2003), or else the longest one ends."""

    def likelihood(cut: int) -> tuple[int, int]:
        left, right = form[:cut].lower().rstrip("-"), form[cut:].lower()
        # A linking letter or two may stand between the parts.
        stems = (left, 5), (left[:-1], 4), (left[:-2], 2)
        known = max(vocabulary.get(stem, 0) * weight for stem, weight in stems)
        known = known or int(left == english.lower())
        longest = max(len(part) * (part in vocabulary) for part in (left, right))
        return known * vocabulary.get(right, 0), longest

    cut = max(range(_SHORTEST_PART, len(form) - _SHORTEST_PART + 1), key=likelihood, default=0)
    return cut if cut and likelihood(cut) > (0, _SHORTEST_PART) else 0
