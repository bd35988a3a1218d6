"""Where each sense lies in the encoder's space, which all languages share."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np

from parabox_annotator.storage import Arrays
from parabox_core.encoder import Vectors

DIMENSIONS = 192


class Prototypes:
    """The mean direction of each sense's examples, along the main axes of all of them."""

    def __init__(self, senses: list[str], axes: Vectors, centre: Vectors, sums: Vectors) -> None:
        self.senses = senses
        self._rows = {sense: row for row, sense in enumerate(senses)}
        self._axes, self._centre, self._sums = axes, centre, sums
        self._directions = _unit(sums)

    @staticmethod
    def empty(senses: Iterable[str], sample: Vectors) -> Prototypes:
        """Axes fitted to a sample of words, and half whitened: a few would drown out the rest."""
        centre = sample.mean(0)
        variances, axes = np.linalg.eigh((sample - centre).T @ (sample - centre))
        variances, axes = variances[-DIMENSIONS:], axes[:, -DIMENSIONS:]
        axes = axes * (variances / variances.max() + 1e-4) ** -0.25
        names = sorted(set(senses))
        return Prototypes(names, axes, centre, np.zeros((len(names), axes.shape[1]), np.float32))

    def locate(self, vectors: Vectors) -> Vectors:
        return _unit((vectors - self._centre) @ self._axes)

    def add(self, sense: str, point: Vectors, weight: float) -> None:
        """Count an example. A negative weight takes it out again."""
        if (row := self._rows.get(sense)) is not None:
            self._sums[row] += weight * point
            self._directions[row] = _unit(self._sums[row])

    def similarity(self, sense: str, point: Vectors) -> float:
        row = self._rows.get(sense)
        return 0.0 if row is None else float(self._directions[row] @ point)

    def nearest(self, point: Vectors, count: int) -> list[str]:
        return [self.senses[row] for row in np.argsort(-(self._directions @ point))[:count]]

    def to_arrays(self) -> Arrays:
        return {"axes": self._axes, "centre": self._centre, "directions": self._directions}

    @staticmethod
    def of(senses: list[str], arrays: Arrays) -> Prototypes:
        return Prototypes(senses, arrays["axes"], arrays["centre"], arrays["directions"])


def _unit(vectors: Vectors) -> Vectors:
    """Each row at length 1, or 0 if it is nothing but rounding."""
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(np.where(lengths > 1e-3, vectors / np.maximum(lengths, 1e-3), 0), np.float32)
