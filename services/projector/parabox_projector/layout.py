"""Where the English words seem to stand in one sentence of the translation."""

from collections.abc import Iterable, Sequence

from parabox_core.alignment import Gloss, Link
from parabox_core.document import Token
from parabox_projector.graph import Graph

_FAINT = 0.02
_PLACED = 0.25
_SURE = 0.6
_MOST_LINKS = 4
_MOST_GUESSES = 3


class Layout:
    """The links of a sentence's tokens, which are numbered from 0 here."""

    def __init__(
        self, graph: Graph, tokens: Sequence[Token], glosses: Sequence[Gloss], links: Iterable[Link]
    ) -> None:
        self.graph = graph
        self.tokens = tokens
        self.glosses = glosses
        self.links: list[list[Link]] = [[] for _ in tokens]
        """For each token, best first."""
        self.best: dict[int, Link] = {}
        """For each English token that has a link."""
        for link in sorted(links, key=_strength, reverse=True):
            if link.score >= _FAINT or link.fixed:
                self.links[link.target].append(link)
                self.best.setdefault(link.source, link)
        self.places = {
            source + 1: link.target for source, link in self.best.items() if link.score >= _PLACED
        }
        """The token that probably stands for each node."""

    def score(self, source: int, target: int) -> float:
        for link in self.links[target]:
            if link.source == source:
                return link.score
        return 0.0

    def meaning_at(self, position: int, marks: bool = False) -> float:
        """How surely the token translates an English word, or with `marks` a tense or negation."""
        for link in self.links[position]:
            word = self.graph.words[link.source]
            says = word.bit & ~self.graph.minor or (marks and word.frame.markers)
            if says and self.best[link.source] is link:
                return link.score
        return 0.0

    def anchors(self, position: int, lexical: Sequence[bool]) -> list[Link]:
        """The `lexical` English tokens that a token may translate, with or without a link."""
        links = [link for link in self.links[position] if lexical[link.source]][:_MOST_LINKS]
        # A verb whose ending stands for the subject may have no link but to that pronoun.
        content = [it for it in links if self.graph.words[it.source].token.sem != "PRO" or it.fixed]
        if content and (content[0].score >= _SURE or content[0].fixed):
            return links
        taken = {link.source for link in links}
        orphans = [
            word.index
            for word in self.graph.words
            if word.bit and lexical[word.index] and word.index not in taken
            if word.index not in self.best or self.best[word.index].score < _SURE
        ]
        opposite = (position + 0.5) * len(lexical) / len(self.tokens) - 0.5
        orphans.sort(key=lambda source: abs(source - opposite))
        return links + [Link(source, position, 0.0) for source in orphans[:_MOST_GUESSES]]


def _strength(link: Link) -> tuple[bool, float]:
    return link.fixed, link.score
