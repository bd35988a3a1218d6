"""The learnt segmenter.

Every character gets a label, in two passes. One CRF labels the characters of a word, and cuts it
into pieces (`Tom|s`, `del|la`). A second says of each piece whether it starts a sentence, starts
a token or goes on with one (`Las~Vegas`, `Mr|.`). Words recur, so the first pass is memoised.
"""

import json
import zipfile
import zlib
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from threading import Lock

import pycrfsuite

from parabox_core.document import Span
from parabox_core.errors import SetupError
from parabox_core.folding import fold
from parabox_core.models import check_format_version
from parabox_tokenizer.characters import APART, ATOM, CHUNK, PARAGRAPH_BREAK, plain_characters
from parabox_tokenizer.features import (
    Multiwords,
    Piece,
    character_features,
    describe,
    piece_features,
)

FORMAT_VERSION = 1
SENTENCE, TOKEN, INSIDE = "STI"
LONGEST_WORD = 48
"""A longer one is neither cut nor remembered."""


@dataclass(frozen=True)
class Model:
    characters: bytes
    pieces: bytes
    word_classes: Mapping[str, str]
    """One letter for each word of the parallel text: a name, an abbreviation, or its case."""
    whole_words: frozenset[str]
    """Words that the first CRF is known to leave uncut, so that it need not be asked."""
    multiwords: frozenset[str]
    """Phrases that have been seen as one token."""

    def save(self, path: Path) -> None:
        words = {
            "format_version": FORMAT_VERSION,
            "word_classes": dict(sorted(self.word_classes.items())),
            "cut_words": sorted(self.word_classes.keys() - self.whole_words),
            "multiwords": sorted(self.multiwords),
        }
        members = {
            "words.json": json.dumps(words, ensure_ascii=False).encode(),
            "characters.crfsuite": self.characters,
            "pieces.crfsuite": self.pieces,
        }
        with zipfile.ZipFile(path, "w") as archive:
            for name, content in members.items():
                archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)

    @staticmethod
    def load(path: Path) -> "Model":
        try:
            with zipfile.ZipFile(path) as archive:
                words = json.loads(archive.read("words.json"))
                check_format_version(words["format_version"], FORMAT_VERSION, path)
                return Model(
                    archive.read("characters.crfsuite"),
                    archive.read("pieces.crfsuite"),
                    words["word_classes"],
                    frozenset(words["word_classes"]).difference(words["cut_words"]),
                    frozenset(words["multiwords"]),
                )
        except (OSError, KeyError, ValueError, zipfile.BadZipFile, zlib.error) as error:
            raise SetupError(f"this is not a tokenizer model: {error}", str(path)) from error


class _Tagger:
    def __init__(self, model: bytes) -> None:
        self._model = model  # CRFsuite reads it in place.
        self._tagger = pycrfsuite.Tagger()
        self._tagger.open_inmemory(model)
        self._lock = Lock()

    def __call__(self, features: Sequence[Sequence[str]]) -> list[str]:
        with self._lock:
            labels: list[str] = self._tagger.tag(features)
        return labels


class Cutter:
    """The first pass: a text to its pieces."""

    def __init__(
        self, model: bytes, word_classes: Mapping[str, str], whole_words: Set[str] = frozenset()
    ) -> None:
        self._whole_words = whole_words
        self._label = _Tagger(model)
        self._word_classes = word_classes
        self._remembered = lru_cache(maxsize=32768)(self._cut_chunk)

    def __call__(self, text: str) -> tuple[list[Span], list[Piece], list[str]]:
        """Each piece's span, its description, and the gap before it."""
        spans, pieces, gaps = [], [], []
        for match in CHUNK.finditer(text):
            chunk, offset = match[0], match.start()
            cut = self._remembered if len(chunk) <= LONGEST_WORD else self._cut_chunk
            for start, end, piece in cut(chunk):
                spans.append((offset + start, offset + end))
                pieces.append(piece)
                gaps.append("" if start else " ")
        return spans, pieces, gaps

    def _cut_chunk(self, chunk: str) -> list[tuple[int, int, Piece]]:
        return [
            (start, end, describe(chunk[start:end], self._word_classes))
            for start, end in pairwise([*self.starts(chunk), len(chunk)])
        ]

    def starts(self, chunk: str) -> Iterator[int]:
        for atom in ATOM.finditer(chunk):
            yield atom.start()
            word = atom["word"] or ""
            if 1 < len(word) <= LONGEST_WORD and fold(word) not in self._whole_words:
                characters, offsets = plain_characters(word)
                labels = self._label(character_features(characters, self._word_classes))
                yield from (
                    atom.start() + offsets[index]
                    for index, label in enumerate(labels)
                    if index and label == TOKEN
                )


class CrfSegmenter:
    def __init__(self, model: Model) -> None:
        self._cut = Cutter(model.characters, model.word_classes, model.whole_words)
        self._label = _Tagger(model.pieces)
        self._multiwords = Multiwords(model.multiwords)

    def segment(self, text: str) -> list[list[Span]]:
        sentences: list[list[Span]] = []
        start = 0
        for end in [*(match.end() for match in PARAGRAPH_BREAK.finditer(text)), len(text)]:
            sentences += self._segment_paragraph(text[start:end], start)
            start = end
        return sentences

    def _segment_paragraph(self, text: str, offset: int) -> list[list[Span]]:
        spans, pieces, gaps = self._cut(text)
        labels = self._label(piece_features(pieces, gaps, self._multiwords))
        sentences: list[list[Span]] = []
        previous = 0
        for (start, end), label in zip(spans, labels, strict=True):
            if label == SENTENCE or not sentences:
                sentences.append([(offset + start, offset + end)])
            elif label == TOKEN or APART.search(text, previous, end):
                sentences[-1].append((offset + start, offset + end))
            else:
                sentences[-1][-1] = (sentences[-1][-1][0], offset + end)
            previous = start
        return sentences
