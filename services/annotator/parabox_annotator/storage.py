"""The annotator's files: safetensors, with what is not a number as compressed JSON inside."""

import json
import lzma
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load_file, save

from parabox_core.errors import SetupError
from parabox_core.models import check_format_version

FORMAT_VERSION = 1

Arrays: TypeAlias = dict[str, NDArray[np.float32]]

_SCALE = ":scale"
_LARGE = 10_000
"""A matrix with more numbers is kept in 8 bits, with a scale for each row."""


def write(path: Path, content: Mapping[str, Any], arrays: Arrays) -> None:
    text = json.dumps(content, ensure_ascii=False, separators=(",", ":"))
    tensors: dict[str, NDArray[Any]] = {
        "format_version": np.array([FORMAT_VERSION]),
        "content": np.frombuffer(lzma.compress(text.encode()), np.uint8),
    }
    for name, array in arrays.items():
        tensors[name] = array = np.ascontiguousarray(array)
        if array.size > _LARGE:
            tensors[name + _SCALE] = scale = (
                np.abs(array).max(-1, keepdims=True, initial=1e-9) / 127
            )
            tensors[name] = np.round(array / scale).astype(np.int8)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(save(tensors))


@contextmanager
def reading(path: Path) -> Iterator[tuple[dict[str, Any], Arrays]]:
    """Give a file's content and arrays. Whatever is amiss with them is a `SetupError`."""
    try:
        tensors = load_file(path)
        check_format_version(int(tensors.pop("format_version")[0]), FORMAT_VERSION, path)
        content = json.loads(lzma.decompress(tensors.pop("content").tobytes()))
        yield (
            content,
            {
                name: array.astype(np.float32) * tensors.get(name + _SCALE, 1)
                for name, array in tensors.items()
                if not name.endswith(_SCALE)
            },
        )
    except (OSError, lzma.LZMAError, SafetensorError, ValueError, LookupError, TypeError) as error:
        raise SetupError(f"this is not a file of the annotator: {error}", str(path)) from error


def nested(prefix: str, arrays: Arrays) -> Arrays:
    return {f"{prefix}.{name}": array for name, array in arrays.items()}


def part(prefix: str, arrays: Arrays) -> Arrays:
    """The inverse of `nested`."""
    start = f"{prefix}."
    return {name.removeprefix(start): it for name, it in arrays.items() if name.startswith(start)}
