"""Joins the tokens that say one English word together, in a language with word classes.

A compound is a run of nouns. A light verb follows its noun, with or without a particle between
them: 雪 が 降る is `snow`, and 嘘 を つく is `lie`.
"""

from collections.abc import Iterator

from parabox_core.alignment import Link
from parabox_core.semtags import EVENTS
from parabox_projector.graph import Word
from parabox_projector.layout import Layout

_LIKELY = 0.25
_PARTICLE = "NIL"
_NEVER_JOINED = frozenset({_PARTICLE, "PRO", "HAS"})


def phrases(layout: Layout) -> Iterator[tuple[int, int, Word]]:
    """The start and end of each run of tokens that should be one, and its English word."""
    start = 0
    while start < len(layout.tokens):
        end = start + 1
        if word := _translated(layout, start):
            while (further := _continuation(layout, word, end)) is not None:
                end = further + 1
            if end > start + 1:
                yield start, end, word
        start = end


def _translated(layout: Layout, position: int) -> Word | None:
    """The English content word that a content word most likely stands for."""
    if layout.tokens[position].sem in _NEVER_JOINED:
        return None
    link = _content_link(layout, position)
    return layout.graph.words[link.source] if link else None


def _content_link(layout: Layout, position: int) -> Link | None:
    links = (it for it in layout.links[position] if layout.graph.words[it.source].token.sns)
    return next((link for link in links if link.score >= _LIKELY), None)


def _continuation(layout: Layout, word: Word, start: int) -> int | None:
    """The token, at `start` or after one particle there, that goes on translating `word`."""
    classes = [token.sem for token in layout.tokens[start : start + 2]]
    if not classes or classes == [_PARTICLE]:
        return None
    position = start + (classes[0] == _PARTICLE)
    word_class, link = layout.tokens[position].sem, _content_link(layout, position)
    between = layout.tokens[start].form if position > start else ""
    if word_class in _NEVER_JOINED or between[1:] or (between and not between.isalnum()):
        return None
    after_verb = layout.tokens[start - 1].sem in EVENTS
    is_predicate = word.frame.heads and word.frame.clausal
    if between and (after_verb or not (is_predicate or "~" in word.token.form)):
        return None
    if link:
        return position if link.source == word.index else None
    is_light = word_class in EVENTS and is_predicate and not _is_needed(layout, position)
    return position if is_light and not _is_degree(layout, position) else None


def _is_degree(layout: Layout, position: int) -> bool:
    """Whether a verb says a word such as `too`."""
    links = (link for link in layout.links[position] if link.score >= _LIKELY)
    return any(layout.graph.words[link.source].token.sem == "INT" for link in links)


def _is_needed(layout: Layout, position: int) -> bool:
    """Whether an English verb has no other word that may stand for it."""
    spoken = {
        link.source
        for other, token in enumerate(layout.tokens)
        if other != position and token.sem != _PARTICLE
        for link in layout.links[other]
        if link.score >= _LIKELY
    }
    verbs = (it for it in layout.graph.words if it.token.sem in EVENTS and it.token.sym != "be")
    return any(verb.index not in spoken for verb in verbs)
