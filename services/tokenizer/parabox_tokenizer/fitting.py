"""Fit a language's segmenter to segmented texts, with word classes from parallel text."""

import random
import re
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

import pycrfsuite

from parabox_core.folding import plain
from parabox_tokenizer.characters import ATOM, CHUNK, plain_characters
from parabox_tokenizer.crf import INSIDE, LONGEST_WORD, TOKEN, Cutter, Model
from parabox_tokenizer.features import Multiwords, character_features, piece_features

_FOLDS = 5
_WORD = re.compile(r"[^\W\d_]+")
_WORD_AND_INNER_STOP = re.compile(r"([^\W\d_]+)(\. )?")
_BETWEEN_NAMES = re.compile(r"\b[A-Z][a-z]+ (?=[A-Z])")

_Sequence = tuple[Sequence[Sequence[str]], Sequence[str]]


class Example(NamedTuple):
    """A text with a label for each code point: S, T, I, or O outside any token."""

    text: str
    labels: str


def fit(
    gold: Sequence[Example],
    silver: Sequence[Example],
    parallel: Iterable[tuple[str, str]],
) -> Model:
    """`parallel` pairs texts in this language with their translations into any other."""
    word_classes = _classify_words(parallel)
    characters = _train(_character_sequences(gold, silver, word_classes), l1=0.02, l2=0.01)
    cut = Cutter(characters, word_classes)
    whole_words = frozenset(
        word
        for word in word_classes
        if all(list(cut.starts(spelling)) == [0] for spelling in (word, word.capitalize()))
    )
    examples = [*gold, *gold, *silver, *_with_initials([*gold, *silver])]
    pieces = _train(_piece_sequences(examples, cut), l1=0.02, l2=0.05)
    multiwords = _multiwords(examples, cut)
    return Model(characters, pieces, word_classes, whole_words, multiwords)


def _classify_words(parallel: Iterable[tuple[str, str]]) -> dict[str, str]:
    """N for a name, C for another word with a capital, l for one without; F and f if frequent.

    A name is a word with a capital that its translation spells the same. A stop marks an
    abbreviation: a short word that mostly has one after it in the middle of a text.
    """
    seen: Counter[str] = Counter()
    small: Counter[str] = Counter()
    stopped: Counter[str] = Counter()
    kept: Counter[str] = Counter()
    for text, translation in parallel:
        theirs = set(_WORD.findall(translation))
        for word, stop in _WORD_AND_INNER_STOP.findall(plain(text)):
            key = word.lower()
            seen[key] += 1
            small[key] += word.islower()
            stopped[key] += bool(stop)
            kept[key] += word in theirs

    def classify(word: str) -> str:
        if len(word) < 5 and stopped[word] > max(0.6 * seen[word], 1):
            return "."
        if small[word] > 0.1 * seen[word]:
            return "f" if seen[word] > 300 else "l"
        if kept[word] > 0.5 * seen[word]:
            return "F" if seen[word] > 300 else "N"
        return "C"

    return {word: classify(word) for word in seen}


def _character_sequences(
    gold: Sequence[Example], silver: Sequence[Example], word_classes: Mapping[str, str]
) -> Iterator[_Sequence]:
    """Each distinct word with its cuts. Where the gold has the word, the silver has no say."""
    trusted = _count_words(gold)
    known = {word for word, _ in trusted}
    counts = trusted + Counter({k: n for k, n in _count_words(silver).items() if k[0] not in known})
    for (word, labels), count in counts.items():
        sequence = character_features(word, word_classes), labels
        yield from [sequence] * min(count.bit_length() + 2 * (word in known), 6)


def _count_words(examples: Iterable[Example]) -> Counter[tuple[tuple[str, ...], str]]:
    counts: Counter[tuple[tuple[str, ...], str]] = Counter()
    for text, labels in examples:
        for chunk in CHUNK.finditer(text):
            for atom in ATOM.finditer(text, *chunk.span()):
                if atom["word"] and 1 < len(atom[0]) <= LONGEST_WORD:
                    word, offsets = plain_characters(atom[0])
                    inner = (labels[atom.start() + offset] for offset in offsets[1:-1])
                    cuts = "".join(INSIDE if label == INSIDE else TOKEN for label in inner)
                    counts[tuple(word), INSIDE + cuts] += 1
    return counts


def _piece_sequences(examples: Sequence[Example], cut: Cutter) -> Iterator[_Sequence]:
    """Texts joined in threes, since few of them show a boundary between sentences.

    Each fold sees the other folds' multiwords, which it can trust as far as a new text can.
    """
    folds: list[list[Example]] = [[] for _ in range(_FOLDS)]
    for example in examples:
        folds[sum(map(ord, example.text)) % _FOLDS].append(example)
    for index, part in enumerate(folds):
        others = (example for other in folds if other is not part for example in other)
        multiwords = Multiwords(_multiwords(others, cut))
        random.Random(index).shuffle(part)
        for text, labels in _joined(part):
            spans, pieces, gaps = cut(text)
            answers = [labels[start].replace("O", TOKEN) for start, _ in spans]
            yield piece_features(pieces, gaps, multiwords), answers


def _joined(examples: Iterable[Example]) -> Iterator[Example]:
    """Only a text that ends with a stop is followed by another."""
    group: list[Example] = []
    for example in examples:
        group.append(example)
        if len(group) == 3 or not plain(example.text).rstrip("\"' ").endswith((".", "!", "?")):
            yield Example(" ".join(e.text for e in group), "O".join(e.labels for e in group))
            group = []
    yield from group


def _multiwords(examples: Iterable[Example], cut: Cutter) -> frozenset[str]:
    """The tokens of several pieces."""
    phrases: set[str] = set()
    for text, labels in examples:
        spans, pieces, _ = cut(text)
        tokens: list[list[str]] = []
        for (start, _), piece in zip(spans, pieces, strict=True):
            if labels[start] != INSIDE or not tokens:
                tokens.append([])
            tokens[-1].append(piece.word)
        phrases.update(" ".join(token) for token in tokens if len(token) > 1)
    return frozenset(phrases)


def _with_initials(examples: Iterable[Example]) -> Iterator[Example]:
    """Texts with a middle initial added to a name, to show stops that end no sentence."""
    initials = cycle("ABCDEFGHJKLMNPRSTW")
    for text, labels in islice(examples, None, None, 4):
        for space in _BETWEEN_NAMES.finditer(text):
            at = space.end()
            if labels[at] == INSIDE:
                longer = f"{text[:at]}{next(initials)}. {text[at:]}"
                yield Example(longer, labels[:at] + INSIDE * 3 + labels[at:])
                break


def _train(sequences: Iterable[_Sequence], l1: float, l2: float) -> bytes:
    settings = {"c1": l1, "c2": l2, "max_iterations": 80}
    trainer = pycrfsuite.Trainer(params=settings, verbose=False)
    for features, labels in sequences:
        trainer.append(features, list(labels))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "model")
        trainer.train(str(path))
        return path.read_bytes()
