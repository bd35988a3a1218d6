"""The model that scores tags: one hidden layer over sparse features, shared between languages."""

import json
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from parabox_core.errors import SetupError
from parabox_core.models import check_format_version
from parabox_projector.inventory import Inventory

FORMAT_VERSION = 1
Matrix: TypeAlias = NDArray[np.float32]


class Embedding:
    """A vector for each known feature. A bag of features is the sum of its vectors."""

    def __init__(self, names: Sequence[str], vectors: Matrix) -> None:
        self.names = names
        self.vectors = vectors
        self._rows = {name: row for row, name in enumerate(names, 1)}
        self._padded = np.concatenate([np.zeros_like(vectors[:1]), vectors])

    def sums(self, bags: Iterable[Sequence[str]]) -> Matrix:
        """One row for each bag. No bag may be empty."""
        rows: list[int] = []
        starts, find = [], self._rows.get
        for bag in bags:
            starts.append(len(rows))
            rows += [find(name, 0) for name in bag]
        return np.add.reduceat(self._padded.take(rows, axis=0), starts)


@dataclass(frozen=True)
class Model:
    inventory: Inventory
    contexts: Embedding
    tags: Embedding
    words: Mapping[str, Sequence[str]]
    """By `form semtag`: the symbol and sense of a word that translates nothing in the English."""
    semtags: Mapping[str, str]
    """By `category` or `form category`: the usual semtag of an English word."""
    joining: Mapping[str, float]
    """The weights that decide whether two tokens are one."""
    calibration: Sequence[float]

    def save(self, path: Path) -> None:
        header = {
            "format_version": FORMAT_VERSION,
            "inventory": self.inventory.to_json(),
            "contexts": self.contexts.names,
            "tags": self.tags.names,
            "words": self.words,
            "semtags": self.semtags,
            "joining": self.joining,
            "calibration": self.calibration,
        }
        path.parent.mkdir(parents=True, exist_ok=True)
        np.savez_compressed(
            path,
            header=np.frombuffer(json.dumps(header).encode(), np.uint8),
            contexts=self.contexts.vectors.astype(np.float16),
            tags=self.tags.vectors.astype(np.float16),
        )

    @classmethod
    def load(cls, path: Path) -> Self:
        try:
            with np.load(path) as arrays:
                header = json.loads(arrays["header"].tobytes())
                check_format_version(header["format_version"], FORMAT_VERSION, path)
                return cls(
                    Inventory.from_json(header["inventory"]),
                    Embedding(header["contexts"], arrays["contexts"].astype(np.float32)),
                    Embedding(header["tags"], arrays["tags"].astype(np.float32)),
                    header["words"],
                    header["semtags"],
                    header["joining"],
                    header["calibration"],
                )
        except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile) as error:
            raise SetupError(f"this is not a projector model: {error}", str(path)) from error
