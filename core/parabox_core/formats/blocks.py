"""What the formats that hold only a DRS share: blocks of lines, each under a comment header."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from parabox_core.drs import Drs
from parabox_core.errors import ParaboxError
from parabox_core.formats.files import check_record
from parabox_core.formats.spelling import find_pmb_id, quote, unquote, word
from parabox_core.result import Result

_PERCENT_CONCEPT = re.compile(r"%\S*\.[nvasr]\.[0-9]{2}(?!\S)")


class NamedDrs(NamedTuple):
    """A DRS from a file. A document that has none keeps its place, with no clauses."""

    id: str
    drs: Drs


class Block(NamedTuple):
    id: str
    lines: list[tuple[int, str]]
    """The numbered lines that are not comments."""


def read(lines: Iterable[str], name: str) -> Iterator[Block]:
    """The blocks between blank lines. A header that follows a block's lines starts a new one."""
    header: list[str] = []
    body: list[tuple[int, str]] = []
    size = 0
    for number, line in enumerate(chain(lines, [""]), 1):
        line = line.strip()
        is_comment = line[:1] == "%" and not _PERCENT_CONCEPT.match(line)
        is_header = is_comment and line.startswith("%%%")
        if (body and is_header) or (not line and (header or body)):
            yield Block(_id(header), body)
            header, body, size = [], [], 0
        if is_header:
            header.append(line[3:].strip())
        elif line and not is_comment:
            body.append((number, line))
        size += len(line)
        check_record(size, name, number)


def _id(header: list[str]) -> str:
    if len(header) > 1 and header[1].startswith("status = "):
        try:
            return unquote(header[0])
        except ParaboxError:
            return header[0]
    own = header[0] if header and " " not in header[0] else ""
    return find_pmb_id(" ".join(header[:2])) or own


def write(result: Result, lines: Iterable[str], mark: str = "%%%") -> str:
    """A block for a result: its id, status, reason and words as comments, then `lines`."""
    document = result.document
    header = [quote(document.id), f"status = {result.status}"]
    if result.reason:
        header.append(f"reason = {quote(': '.join(result.reason))}")
    if words := " ".join([word(token.form) for token in document.tokens]) or document.text:
        header.append(quote(words) if not words.isprintable() else words)
    return "\n".join([*[f"{mark} {comment}" for comment in header], *lines, "", ""])
