"""Gold pairs as choices: for each target token, the tags on offer and which of them are right."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

from parabox_core.alignment import Link
from parabox_core.document import Token
from parabox_core.stages import Projection
from parabox_projector.binding import means_the_same
from parabox_projector.features import Context
from parabox_projector.frames import SKIP, Family, Frame, Tag, frame_of, is_idle
from parabox_projector.graph import Graph, Word
from parabox_projector.hints import Hints
from parabox_projector.inventory import Inventory
from parabox_projector.layout import Layout
from parabox_projector.projection import layout_of, searched_length

ANY = "any"
"""The language of a model, or of an example, that has no features of its own."""


class Option(NamedTuple):
    """The tags of one English word, or the free ones."""

    features: list[str]
    english: Frame | None
    right: bool
    """The gold tag counts as right if it comes from here."""


class Choice(NamedTuple):
    language: str
    features: list[str]
    options: list[Option]
    gold: Tag
    lead: float = 0
    """In nats, how far ahead of all others the gold tag should come."""


@dataclass(frozen=True)
class GoldSentence:
    """A translation with its gold layers, and for each token the English word behind it."""

    language: str
    layout: Layout
    tags: list[Tag]
    origins: list[Word | None]
    hints: Hints | None

    @staticmethod
    def of(request: Projection, hints: Hints | None = None) -> "GoldSentence":
        """From a request of one sentence whose target has its gold layers."""
        tokens = request.target.tokens
        layout = layout_of(Graph(request.source.sentences), request, 0, tokens)
        tags = [gold_tag(token) for token in tokens[: searched_length(layout)]]
        origins = [_origin(layout, position, tag) for position, tag in enumerate(tags)]
        return GoldSentence(request.target.language, layout, tags, origins, hints)

    def with_a_word_unlinked(self, random: Random) -> "GoldSentence":
        """The aligner knows most words of the gold pairs, but will not know all of a user's."""
        layout = self.layout
        content = [word.index for word in layout.graph.words if word.token.sns]
        unknown = random.choice(content) if content else None
        links = [link for found in layout.links for link in found if link.source != unknown]
        return replace(self, layout=Layout(layout.graph, layout.tokens, layout.glosses, links))

    def changes(self) -> Iterator[tuple[Tag | None, Tag]]:
        for word, tag in zip(self.origins, self.tags, strict=True):
            yield Tag(word.token.sem, word.token.cat) if word else None, tag

    def choices(self, inventory: Inventory) -> Iterator[Choice]:
        layout, context = self.layout, Context(self.layout, self.hints)
        lexical = inventory.lexical_words(layout.graph)
        for position, (origin, tag) in enumerate(zip(self.origins, self.tags, strict=True)):
            links = layout.anchors(position, lexical)
            if origin and all(link.source != origin.index for link in links):
                links.append(Link(origin.index, position, 0.0))
            options = [Option([], None, origin is None)]
            for link in links:
                word = layout.graph.words[link.source]
                right = word is origin or (origin is None and not word.bit)
                options.append(Option(context.of_link(link), word.frame, right))
            yield Choice(self.language, context.of_token(position), options, tag)


def gold_tag(token: Token) -> Tag:
    assert token.cat
    frame = frame_of(token.sem, token.cat)
    mark = frame.adjunct and not frame.slots and not any(map(str.isalnum, token.form))
    coordinates = token.sem not in ("NIL", "QUE", "EMP")
    return SKIP if mark or (is_idle(frame) and not coordinates) else Tag(token.sem, token.cat)


def _origin(layout: Layout, position: int, tag: Tag) -> Word | None:
    """The English word that a gold token has its meaning from."""
    if tag.cat is None:
        return None
    token, frame = layout.tokens[position], frame_of(tag.sem, tag.cat)
    words: Sequence[Word] = [word for word in layout.graph.words if word.bit or word.token.sns]
    if tag.sem == "DEF" and token.sns:
        words = [word for word in words if word.frame.determiner]
    elif frame.grammatical and (frame.tense or not token.sns):
        words = [word for word in words if word.token.sem == tag.sem and word.frame.grammatical]
    elif token.sns and frame.family is not Family.OTHER:
        words = [word for word in words if word.token.sns == token.sns]
    else:
        words = [word for word in words if means_the_same(word.token.sem, tag.sem)]

    def likeness(word: Word) -> float:
        same = (word.token.sym == token.sym) + 0.5 * (word.token.sem == tag.sem)
        return same + layout.score(word.index, position)

    return max(words, key=likeness, default=None)
