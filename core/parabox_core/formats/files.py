"""The one place where files become lines of text."""

import gzip
import io
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import TypeAlias, cast

from parabox_core.errors import LimitError, ParaboxError
from parabox_core.limits import MAX_REQUEST_BYTES

Source: TypeAlias = str | Path
"""A file, which may be gzipped, or `-` for standard input."""

MAX_RECORD_CHARACTERS = MAX_REQUEST_BYTES
"""The most that a reader holds at once: a line, or the lines of one document."""

_BYTE_ORDER_MARK = "\ufeff"
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")


def check_record(size: int, name: str, line: int) -> None:
    if size >= MAX_RECORD_CHARACTERS:
        cause = f"a line or a document takes up {MAX_RECORD_CHARACTERS:,} characters or more"
        raise LimitError(cause, name, line)


def name_of(path: Source) -> str:
    return "standard input" if str(path) == "-" else str(path)


def suffix_of(name: str) -> str:
    return Path(name.lower().removesuffix(".gz")).suffix


def read_lines(path: Source) -> Iterator[str]:
    """The lines of a UTF-8 file, without their line endings."""
    name = name_of(path)
    try:
        with ExitStack() as stack:
            raw = (
                sys.stdin.buffer if str(path) == "-" else stack.enter_context(Path(path).open("rb"))
            )
            stream = raw if hasattr(raw, "peek") else io.BufferedReader(cast(io.RawIOBase, raw))
            data = gzip.GzipFile(fileobj=stream) if stream.peek(2)[:2] == b"\x1f\x8b" else stream
            text = io.TextIOWrapper(data, encoding="utf-8-sig", errors="surrogateescape")
            stack.callback(text.detach)
            yield from _checked_lines(text, name)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise ParaboxError(f"this gzip file is damaged: {error}", name) from error
    except OSError as error:
        raise ParaboxError(f"cannot read this file: {error.strerror}", name) from error


def split_lines(text: str, name: str) -> Iterator[str]:
    """The lines of a file that is already in memory."""
    return _checked_lines(io.StringIO(text, newline=None), name)


def _checked_lines(text: io.TextIOBase, name: str) -> Iterator[str]:
    for number, line in enumerate(iter(partial(text.readline, MAX_RECORD_CHARACTERS), ""), 1):
        check_record(len(line), name, number)
        if ("\0" in line or not line.isascii()) and _NOT_TEXT.search(line):
            raise ParaboxError("this is not UTF-8 text: save the file as UTF-8", name, number)
        # Files joined with `cat` have marks inside. In a CoNLL token, one would come twice.
        if line[0] == _BYTE_ORDER_MARK and line.count(_BYTE_ORDER_MARK) == 1:
            line = line[1:]
        yield line.removesuffix("\n")
