"""What surrounds a word, once its sentence has semtags and categories."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from parabox_annotator.examples import Word
from parabox_annotator.labels import Supertag, frame
from parabox_core.category import FORWARD, PP, PR, Category, Functor, arguments, head, is_modifier
from parabox_core.semtags import EVENTS

_REACH = 12


class Place(NamedTuple):
    """A word, and the words that bear on it by index. These are guesses from the tags alone."""

    language: str
    key: str
    sem: str
    cat: Category
    frame: str
    following: str
    """The next word's key."""
    companion: str
    """The key of its particle, or else of the preposition that it selects."""
    governor: int | None
    """The word that its phrase fills an argument of, or modifies."""
    object: int | None
    subject: int | None


def find_places(language: str, words: Sequence[Word], tags: Sequence[Supertag]) -> list[Place]:
    keys = [*(word.key for word in words), ""]
    places = []
    for index, (sem, cat) in enumerate(tags):
        companion = _companion(tags, index)
        places.append(
            Place(
                language,
                keys[index],
                sem,
                cat,
                frame(cat),
                keys[index + 1],
                "" if companion is None else keys[companion],
                _governor(tags, index),
                _nearest(tags, index, _is_noun, isinstance(cat, Functor) and cat.slash == FORWARD),
                _nearest(tags, index, _is_noun, forward=False),
            )
        )
    return places


def _companion(tags: Sequence[Supertag], index: int) -> int | None:
    taken = arguments(tags[index].cat)
    wanted = PR if PR in taken else PP
    if wanted not in taken:
        return None
    return _nearest(tags, index, lambda tag: head(tag.cat) is wanted, forward=True)


def _governor(tags: Sequence[Supertag], index: int) -> int | None:
    made = head(tags[index].cat)
    if made is PP:
        return _nearest(tags, index, lambda tag: PP in arguments(tag.cat), forward=False)
    if made.name == "s":
        return _nearest(tags, index, lambda tag: tag.sem in EVENTS, forward=False)
    return _nearest(tags, index, _is_noun, forward=False)


def _is_noun(tag: Supertag) -> bool:
    kind = head(tag.cat).name
    return kind in ("n", "np") and not is_modifier(tag.cat) and arguments(tag.cat) in ((), (PP,))


def _nearest(
    tags: Sequence[Supertag], index: int, fits: Callable[[Supertag], bool], forward: bool
) -> int | None:
    """The nearest word that fits on one side, or else on the other."""
    after = range(index + 1, min(index + _REACH, len(tags)))
    before = range(index - 1, max(index - _REACH, -1), -1)
    order = (*after, *before) if forward else (*before, *after)
    return next((other for other in order if fits(tags[other])), None)
