"""Put any encoder's cosines on one scale, by trying it on a few sentences of known meaning."""

from pathlib import Path

import numpy as np

from parabox_core.encoder import Encoder, Vectors

_PROBES = Path(__file__).with_name("probes.tsv")
"""An English frame and its word; a translated frame, the right word, and a near miss."""
_SLOT = "*"


class Scale:
    def __init__(self, encoder: Encoder) -> None:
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
        alone = unit(np.concatenate(encoder.encode([[word] for _, word in probes])))
        pairs = zip(sentences[::3], sentences[1::3], strict=True)
        self._unrelated = float(np.mean([np.median(first @ second.T) for first, second in pairs]))
        self._translation = float((words[::3] * words[1::3]).sum(1).mean())
        self._near_misses = (words[::3] * words[2::3]).sum(1)
        self._near_misses_alone = (alone[::3] * alone[2::3]).sum(1)

    def similarities(self, cosines: Vectors) -> Vectors:
        """For words in their sentences: 0 if unrelated, and 1 for a typical translation."""
        return (cosines - self._unrelated) / (self._translation - self._unrelated)

    def margins(self, cosines: Vectors, in_context: bool) -> Vectors:
        """How far above a typical near miss, in standard deviations."""
        near_misses = self._near_misses if in_context else self._near_misses_alone
        return np.asarray((cosines - near_misses.mean()) / near_misses.std())


def unit(vectors: Vectors) -> Vectors:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True))
