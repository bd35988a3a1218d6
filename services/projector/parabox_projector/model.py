"""The model that scores tags: one hidden layer over sparse features, shared between languages."""

import json
import math
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import repeat
from operator import mul
from pathlib import Path
from typing import Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from parabox_core.errors import SetupError
from parabox_core.models import check_format_version
from parabox_projector.inventory import Inventory

FORMAT_VERSION = 1
Matrix: TypeAlias = NDArray[np.float32]

_COARSEST_STEP = 0.005
_FINE_STEP = 0.001


class Embedding:
    """A vector for each known feature. A bag of features is the sum of its vectors."""

    def __init__(self, names: Sequence[str], vectors: Matrix) -> None:
        self.names = names
        self.vectors = vectors
        self._rows = {name: row for row, name in enumerate(names, 1)}
        self._padded = np.concatenate([np.zeros_like(vectors[:1]), vectors])

    def rows(self, bag: Iterable[str]) -> tuple[int, ...]:
        """Where each feature's vector is. An unknown feature has zeros."""
        return tuple(map(self._rows.get, bag, repeat(0)))

    def sums(self, bags: Sequence[Sequence[int]]) -> Matrix:
        """One vector for each bag of `rows`."""
        longest = max(map(len, bags), default=0)
        rows: list[int] = []
        for bag in bags:
            rows += bag
            rows += repeat(0, longest - len(bag))
        taken = self._padded.take(rows, axis=0).reshape(len(bags), longest, self._padded.shape[1])
        sums: Matrix = np.ones(longest, np.float32) @ taken
        return sums


def logistic(weights: Sequence[float], signs: Sequence[float]) -> float:
    return 1 / (1 + math.exp(-sum(map(mul, weights, signs))))


def _packed(vectors: Matrix) -> tuple[NDArray[np.signedinteger], float]:
    """A byte for each weight is as accurate as four, unless corrections have made a few large."""
    step = float(np.abs(vectors).max(initial=1e-6)) / 127
    if step <= _COARSEST_STEP:
        return np.rint(vectors / step).astype(np.int8), step
    return np.rint(vectors / _FINE_STEP).astype(np.int16), _FINE_STEP


@dataclass(frozen=True)
class Model:
    inventory: Inventory
    contexts: Embedding
    tags: Embedding
    words: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """By `form semtag`: the symbol and sense of a word that translates nothing in the English."""
    roles: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """By tag: the roles of such a word."""
    semtags: Mapping[str, str] = field(default_factory=dict)
    """By `category` or `form category`: the usual semtag of an English word."""
    vocabulary: Mapping[str, int] = field(default_factory=dict)
    """The words that compounds are made of, each with its frequency class."""
    joining: Sequence[float] = ()
    calibration: Sequence[float] = ()

    def save(self, path: Path) -> None:
        (contexts, context_step), (tags, tag_step) = map(
            _packed, (self.contexts.vectors, self.tags.vectors)
        )
        header = {
            "steps": [context_step, tag_step],
            "format_version": FORMAT_VERSION,
            "inventory": self.inventory.to_json(),
            "contexts": self.contexts.names,
            "tags": self.tags.names,
            "words": self.words,
            "roles": self.roles,
            "semtags": self.semtags,
            "vocabulary": self.vocabulary,
            "joining": self.joining,
            "calibration": self.calibration,
        }
        path.parent.mkdir(parents=True, exist_ok=True)
        np.savez_compressed(
            path,
            header=np.frombuffer(json.dumps(header).encode(), np.uint8),
            contexts=contexts,
            tags=tags,
        )

    @classmethod
    def load(cls, path: Path) -> Self:
        try:
            with np.load(path) as arrays:
                header = json.loads(arrays["header"].tobytes())
                check_format_version(header["format_version"], FORMAT_VERSION, path)
                context_step, tag_step = map(np.float32, header["steps"])
                return cls(
                    Inventory.from_json(header["inventory"]),
                    Embedding(header["contexts"], arrays["contexts"] * context_step),
                    Embedding(header["tags"], arrays["tags"] * tag_step),
                    header["words"],
                    header["roles"],
                    header["semtags"],
                    header["vocabulary"],
                    header["joining"],
                    header["calibration"],
                )
        except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile) as error:
            raise SetupError(f"this is not a projector model: {error}", str(path)) from error
