"""What the aligner knows about a pair of documents."""

from dataclasses import dataclass
from enum import StrEnum
from itertools import accumulate
from typing import NamedTuple


class Evidence(StrEnum):
    """Whether two linked words are known to translate each other. A link alone does not say."""

    FOR = "for"
    UNKNOWN = "unknown"
    AGAINST = "against"


class Link(NamedTuple):
    source: int
    target: int
    score: float
    """From 0 to 1. A token's links are rivals, and all the plausible ones are listed."""
    evidence: Evidence = Evidence.UNKNOWN
    fixed: bool = False
    """A person set this link, so every analysis must use it."""


class Gloss(NamedTuple):
    """What the parallel text says of a target word, whatever it stands opposite here."""

    english: str = ""
    """Its likeliest English translation; empty for an unknown word."""
    unlinked: float = 0.0
    """How often it translates no English word, from 0 to 1."""
    frequency: int = 0

    @property
    def is_optional_article(self) -> bool:
        return self.english == "the" and self.unlinked >= 0.4


class SentencePair(NamedTuple):
    """Sentences that translate each other, by index. One side is empty for an unmatched one."""

    source: tuple[int, ...]
    target: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Alignment:
    sentences: tuple[SentencePair, ...]
    """In order, with every sentence of both sides exactly once."""
    links: tuple[Link, ...]
    glosses: tuple[Gloss, ...]
    """One for each target token."""

    def best_links(self) -> list[Link]:
        """One hard alignment: the likeliest links, as many as give the best expected F-score.

        Where the scores are sharp, those are the links from about 0.5 up. Where many links are in
        doubt, the bar is lower. In a language with many more articles than English, a spare one
        goes with the next word.
        """
        ranked = sorted(self.links, key=lambda link: -link.score)
        correct = list(accumulate(link.score for link in ranked))
        expected = [found / (count + correct[-1]) for count, found in enumerate(correct, 1)]
        best = ranked[: expected.index(max(expected)) + 1] if ranked else []
        spare = {index for index, gloss in enumerate(self.glosses) if gloss.is_optional_article}
        spare -= {link.target for link in best}
        articles = [
            Link(source, target - 1, score)
            for source, target, score, *_ in best
            if target - 1 in spare
        ]
        return sorted(best + articles)
