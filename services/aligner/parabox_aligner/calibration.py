"""Put any encoder's cosines on one scale, by trying it on a few sentences of known meaning."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from parabox_core.encoder import Encoder, Vectors

_PROBES = Path(__file__).with_name("probes.tsv")
"""An English frame and its word; a translated frame, the right word, and a near miss."""
_SLOT = "*"


class Scale(NamedTuple):
    """The usual cosine of two words in a sentence and its translation."""

    unrelated: float
    near_miss: float
    near_miss_spread: float
    translation: float

    @staticmethod
    def measure(encoder: Encoder) -> "Scale":
        rows = (line.split("\t") for line in _PROBES.read_text(encoding="utf-8").splitlines())
        probes = [
            probe
            for english, word, frame, right, wrong in rows
            for probe in [(english, word), (frame, right), (frame, wrong)]
        ]
        filled = [frame.replace(_SLOT, word).split() for frame, word in probes]
        sentences = list(map(unit, encoder.encode(filled)))
        slots = [frame.split().index(_SLOT) for frame, _ in probes]
        words = np.array([sentence[slot] for sentence, slot in zip(sentences, slots, strict=True)])
        true, near = ((words[::3] * words[offset::3]).sum(1) for offset in (1, 2))
        pairs = zip(sentences[::3], sentences[1::3], strict=True)
        unrelated = np.mean([np.median(first @ second.T) for first, second in pairs])
        return Scale(*map(float, (unrelated, near.mean(), near.std(), true.mean())))

    def similarities(self, cosines: Vectors) -> Vectors:
        """0 for unrelated words, and 1 for a typical translation."""
        return (cosines - self.unrelated) / (self.translation - self.unrelated)


def unit(vectors: Vectors) -> Vectors:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True))
