"""Write results in any format, to a file, a folder or standard output."""

import gzip
import io
import sys
from collections.abc import Callable, Iterable
from functools import cache
from importlib import import_module
from pathlib import Path

from parabox_core.errors import ParaboxError
from parabox_core.result import Result

_MODULES = {
    "conll": "conll",
    "jsonl": "jsonl",
    "clf": "clf",
    "sbn": "sbn",
    "box": "box",
    "parse.tags": "parse_tags",
    "penman": "penman",
    "fol": "fol",
    "pmb": "release",
}
FORMATS = tuple(_MODULES)


def render(result: Result, format: str) -> str:
    """One result as text for `write_rendered`. But for `pmb`, a file is these texts joined."""
    return _writer(format)(result)


@cache
def _writer(format: str) -> Callable[[Result], str]:
    if format not in _MODULES:
        raise ParaboxError(f"unknown format {format[:40]!r}: choose from {', '.join(FORMATS)}")
    write: Callable[[Result], str] = import_module(f"{__package__}.{_MODULES[format]}").write
    return write


def write_results(results: Iterable[Result], format: str, path: Path | None = None) -> None:
    write_rendered((render(result, format) for result in results), format, path)


def write_rendered(texts: Iterable[str], format: str, path: Path | None = None) -> None:
    """Write UTF-8 to `path`, gzipped if it ends in `.gz`, or without one to standard output."""
    path = None if str(path) == "-" else path
    if path is None:
        if format == "pmb":
            raise ParaboxError("the format pmb is a folder: name one with -o")
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", newline="\n")
        sys.stdout.writelines(texts)
        sys.stdout.flush()
        return
    try:
        if format == "pmb":
            from parabox_core.formats import release

            release.store(texts, path)
        elif path.exists() and not path.is_file():
            _write_file(texts, path)
        else:
            _replace_file(texts, path.resolve())
    except OSError as error:
        raise ParaboxError(f"cannot write here: {error.strerror}", str(path)) from error


def _replace_file(texts: Iterable[str], path: Path) -> None:
    """A run that fails leaves an earlier file as it was, even if that file is its input."""
    draft = path.with_name(f".part.{path.name}")
    try:
        _write_file(texts, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _write_file(texts: Iterable[str], path: Path) -> None:
    with gzip.open(path, "wb") if path.suffix == ".gz" else path.open("wb") as file:
        for text in texts:
            file.write(text.encode())
