"""Cuts documents into passages that stand alone, and puts them together again.

A passage is a few sentences with their own text, offsets and token numbers. The projector sees
one passage at a time, so its work does not grow with the document around it.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import NamedTuple

from parabox_core.alignment import Alignment, Link, SentencePair
from parabox_core.correction import Correction
from parabox_core.document import Document, Sentence, Token
from parabox_core.result import Result
from parabox_core.stages import Projection


class Passage(NamedTuple):
    document: Document
    first_token: int
    offset: int
    """Where its text starts in the whole document's."""


class PassagePair(NamedTuple):
    source: Passage
    target: Passage
    projection: Projection


def sentence_ranges(document: Document) -> list[range]:
    """The numbers of each sentence's tokens."""
    ends = accumulate((len(sentence.tokens) for sentence in document.sentences), initial=0)
    return [range(start, end) for start, end in pairwise(ends)]


def _passages(document: Document, groups: Iterable[Sequence[int]]) -> Iterator[Passage]:
    """A passage for each run of sentences. An antecedent outside its passage is left out."""
    ranges = sentence_ranges(document)
    for group in groups:
        sentences = [document.sentences[index] for index in group]
        start = sentences[0].tokens[0].start if group else 0
        end = sentences[-1].tokens[-1].end if group else 0
        text = document.text[start:end]
        moved = tuple(_shifted(sentence, -start, len(text)) for sentence in sentences)
        passage = replace(document, text=text, sentences=moved)
        yield Passage(passage, ranges[group[0]].start if group else 0, start)


def _shifted(sentence: Sentence, distance: int, text_length: int) -> Sentence:
    """The sentence at its place in another text."""

    def shift(token: Token) -> Token:
        antecedent = None
        if token.antecedent:
            start, end = (offset + distance for offset in token.antecedent)
            antecedent = (start, end) if start >= 0 and end <= text_length else None
        return token._replace(
            start=token.start + distance, end=token.end + distance, antecedent=antecedent
        )

    return Sentence(tuple(map(shift, sentence.tokens)), sentence.derivation)


def passage_pairs(
    source: Document, target: Document, alignment: Alignment, corrections: Sequence[Correction]
) -> list[PassagePair]:
    """What to ask the projector, for each pair of sentences."""
    if len(alignment.sentences) == 1:
        whole = Projection(source, target, alignment, tuple(corrections))
        return [PassagePair(Passage(source, 0, 0), Passage(target, 0, 0), whole)]
    links: dict[int, list[Link]] = {}
    for link in alignment.links:
        links.setdefault(link.target, []).append(link)
    corrections_at: dict[int, list[Correction]] = {}
    for correction in corrections:
        corrections_at.setdefault(correction.start, []).append(correction)

    def pair(english: Passage, translation: Passage) -> PassagePair:
        tokens, first, offset = translation.document.tokens, *translation[1:]
        english_tokens = range(len(english.document.tokens))
        own_links = tuple(
            link._replace(source=link.source - english.first_token, target=index)
            for index in range(len(tokens))
            for link in links.get(first + index, ())
            if link.source - english.first_token in english_tokens
        )
        own_corrections = tuple(
            correction._replace(start=token.start, end=token.end)
            for token in tokens
            for correction in corrections_at.get(offset + token.start, ())
        )
        sentences = SentencePair(
            *(tuple(range(len(side.document.sentences))) for side in (english, translation))
        )
        own = Alignment((sentences,), own_links, alignment.glosses[first : first + len(tokens)])
        projection = Projection(english.document, translation.document, own, own_corrections)
        return PassagePair(english, translation, projection)

    sources = _passages(source, (sentences.source for sentences in alignment.sentences))
    targets = _passages(target, (sentences.target for sentences in alignment.sentences))
    return list(map(pair, sources, targets))


def joined(
    target: Document, pairs: Sequence[PassagePair], parts: Sequence[Result]
) -> tuple[Document, tuple[Link, ...]]:
    """The translation with each passage's analysis in its place, and all their links."""
    sentences: list[Sentence] = []
    links: list[Link] = []
    first_token = 0
    for pair, part in zip(pairs, parts, strict=True):
        analysed = part.document
        sentences += (_shifted(s, pair.target.offset, len(target.text)) for s in analysed.sentences)
        links += (
            link._replace(
                source=pair.source.first_token + link.source, target=first_token + link.target
            )
            for link in part.links
        )
        first_token += len(analysed.tokens)
    return replace(target, sentences=tuple(sentences)), tuple(links)
