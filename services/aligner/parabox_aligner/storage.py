"""The aligner's model files: a dataclass's fields as gzipped JSON, with a format version."""

import gzip
import json
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from parabox_core.errors import SetupError
from parabox_core.models import check_format_version

FORMAT_VERSION = 1

_Model = TypeVar("_Model")


def read_model(kind: Callable[..., _Model], path: Path | None) -> _Model:
    """With no file, a model that knows nothing."""
    if path is None:
        return kind()
    try:
        content = dict(json.loads(gzip.decompress(path.read_bytes())))
        check_format_version(content.pop("format_version"), FORMAT_VERSION, path)
        return kind(**content)
    except (OSError, EOFError, zlib.error, ValueError, LookupError, TypeError) as error:
        raise SetupError(f"this is not an aligner's model: {error}", str(path)) from error


def write_model(model: object, path: Path) -> None:
    content = vars(model) | {"format_version": FORMAT_VERSION}
    text = json.dumps(content, ensure_ascii=False, separators=(",", ":"), sort_keys=True)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(gzip.compress(text.encode(), mtime=0))
