"""Read a file, a folder or a string in whichever format it has."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from importlib import import_module
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple, TypeVar

from parabox_core.document import Document
from parabox_core.drs import Drs
from parabox_core.errors import Failure, ParaboxError
from parabox_core.formats import clf, conll, jsonl, texts
from parabox_core.formats.blocks import NamedDrs
from parabox_core.formats.files import Source, name_of, read_lines, split_lines, suffix_of
from parabox_core.formats.spelling import find_pmb_id
from parabox_core.result import Result

_Item = TypeVar("_Item")

_SUFFIXES = {
    ".conll": "conll",
    ".tags": "parse_tags",
    ".xml": "drs_xml",
    ".jsonl": "jsonl",
    ".json": "jsonl",
    ".clf": "clf",
    ".sbn": "sbn",
}
_OPENINGS = {
    "drs_xml": ("<?xml", "<xdrs"),
    "parse_tags": (":- op(", "ccg("),
}
_HEAD_LINES = 40


class Opened(NamedTuple):
    """A file whose format is known, by the name of the module that reads it."""

    format: str
    lines: Iterator[str]
    name: str


def identify(lines: Iterable[str], name: str) -> Opened:
    """Tell a format by the file's suffix or, failing that, by its first lines."""
    lines = iter(lines)
    head = list(islice(lines, _HEAD_LINES))
    filled = [line.strip() for line in head if line.strip()]
    return Opened(_SUFFIXES.get(suffix_of(name)) or _format_of(filled), chain(head, lines), name)


def _format_of(head: list[str]) -> str:
    first = next((line for line in head if not line.startswith("%")), "")
    if jsonl.recognises(first):
        return "jsonl"
    for format, openings in _OPENINGS.items():
        if first.startswith(openings):
            return format
    if any(map(conll.recognises, head)):
        return "conll"
    return "clf" if head and head[0].startswith("%%% ") else "texts"


def documents_in(opened: Opened, language: str) -> Iterator[Document | Failure]:
    """The documents as the file has them: one that it does not name has an empty id."""
    format, lines, name = opened
    if format in ("clf", "sbn"):
        raise ParaboxError("this file holds only DRSs, and tokens or text are needed", name)
    module = import_module(f"{__package__}.{format}")
    documents: Iterator[Document | Failure] = _not_empty(module.read(lines, name, language), name)
    if format in ("parse_tags", "drs_xml"):
        # In a release, a document's id is its folder.
        first = next(documents)
        return chain([replace(first, id=first.id or find_pmb_id(name))], documents)
    return documents


def _not_empty(items: Iterator[_Item], name: str) -> Iterator[_Item]:
    if (first := next(items, None)) is None:
        raise ParaboxError("this file holds no documents", name)
    yield first
    yield from items


def _numbered(items: Iterable[Document | Failure]) -> Iterator[Document | Failure]:
    for number, item in enumerate(items, 1):
        yield item if item.id else replace(item, id=str(number))


def read_documents(path: Source, language: str = "en") -> Iterator[Document | Failure]:
    """The documents of a file or a release folder. One without an id gets its number, from 1."""
    if Path(path).is_dir():
        from parabox_core.formats import release

        return release.read(Path(path), language)
    return _numbered(documents_in(identify(read_lines(path), name_of(path)), language))


def parse_documents(text: str, name: str, language: str = "en") -> Iterator[Document | Failure]:
    """Like `read_documents`, for the content of a file."""
    return _numbered(documents_in(identify(split_lines(text, name), name), language))


def read_texts(path: Source, language: str) -> Iterator[Document | Failure]:
    """The documents of a file of raw text."""
    name = name_of(path)
    return _numbered(_not_empty(texts.read(read_lines(path), name, language), name))


def read_results(path: Source) -> Iterator[Result]:
    """The results in a JSON Lines or CoNLL file. One that cannot be read has status `error`."""
    format, lines, name = identify(read_lines(path), name_of(path))
    if format not in ("jsonl", "conll"):
        raise ParaboxError("results are read from JSON Lines or CoNLL, and this is neither", name)
    for item in (jsonl if format == "jsonl" else conll).read_results(lines, name):
        yield Result.of_failure(item) if isinstance(item, Failure) else item


def read_drss(path: Source) -> Iterator[NamedDrs | Failure]:
    """The DRSs in a file of clauses, of SBN, or of results as JSON Lines."""
    format, lines, name = identify(read_lines(path), name_of(path))
    if format == "jsonl":
        return map(_drs_of, jsonl.read_results(lines, name))
    if format in ("conll", "parse_tags", "drs_xml"):
        raise ParaboxError("this file holds layers, not DRSs: `parabox box` makes them", name)
    from parabox_core.formats import sbn

    head = list(islice(lines, _HEAD_LINES))
    if format == "sbn" or any(map(sbn.recognises, head)):
        return _not_empty(sbn.read(chain(head, lines), name), name)
    return _not_empty(clf.read(chain(head, lines), name), name)


def _drs_of(item: Result | Failure) -> NamedDrs | Failure:
    return item if isinstance(item, Failure) else NamedDrs(item.document.id, item.drs or Drs(()))
