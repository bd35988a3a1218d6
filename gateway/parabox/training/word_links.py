"""The links of a whole bitext, from which the annotator makes its dictionary."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from parabox.pipeline import Pipeline
from parabox.training.bitext import read_bitext
from parabox_annotator.examples import Word
from parabox_annotator.wordnet import WordNet
from parabox_core.alignment import Alignment, Evidence
from parabox_core.document import Document
from parabox_core.folding import fold
from parabox_core.stages import Pair

_ENOUGH = 12
"""A pair is aligned only if it has a word that has been seen fewer times."""
_LEAST_SCORE = 0.3


def word_links(
    pipeline: Pipeline, data: Path, language: str, wordnet: WordNet
) -> Iterator[tuple[str, str, float]]:
    """Each word's key, with the English word or WordNet phrase that it translates, and a score."""
    seen: Counter[str] = Counter()
    for english, translation in read_bitext(data, language):
        [target] = pipeline.segment_batch([Document("", language, translation)])
        if not isinstance(target, Document):
            continue
        keys = [Word.of(token).key for token in target.tokens]
        if all(seen[key] >= _ENOUGH for key in keys):
            continue
        seen.update(keys)
        [source] = pipeline.segment_batch([Document("", "en", english)])
        if isinstance(source, Document):
            [alignment] = pipeline.align_batch([Pair(source, target)])
            if isinstance(alignment, Alignment):
                words = [fold(token.form) for token in source.tokens]
                yield from _translations(words, keys, alignment, wordnet)


def _translations(
    words: Sequence[str], keys: Sequence[str], alignment: Alignment, wordnet: WordNet
) -> Iterator[tuple[str, str, float]]:
    links = [
        link
        for link in alignment.links
        if link.score >= _LEAST_SCORE and link.evidence is not Evidence.AGAINST
    ]
    partners = {link.source: link.target for link in sorted(links, key=lambda it: it.score)}
    for source, target, score, *_ in links:
        yield keys[target], words[source], score
        for first, other in ((source - 1, source - 1), (source, source + 1)):
            if 0 <= other < len(words) and partners.get(other, target) == target:
                phrase = "~".join(words[first : first + 2])
                if wordnet.senses_of_word(phrase):
                    yield keys[target], phrase, score
