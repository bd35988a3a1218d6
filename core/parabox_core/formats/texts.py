"""Raw text: plain lines, or a table of ids and texts with tabs, commas or semicolons."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from parabox_core.document import Document
from parabox_core.errors import Failure, ParaboxError
from parabox_core.formats import spelling, validation
from parabox_core.formats.files import suffix_of
from parabox_core.formats.tables import NUMBERED_ID, TEXT_HEADINGS, Table, find_table, unquoted

_SAMPLE_LINES = 60
_SAMPLE_WIDTH = 5_000
_MAX_CELL_LINES = 1_000
_TSV_CELL = re.compile(r'\t(?:("(?:[^"]|"")*+") *(?=\t|\Z)|([^\t]*))')
_OPEN_CELL = re.compile(r'\t"(?:[^"\t]|"")*+\Z')


class Row(NamedTuple):
    line: int
    id: str | None
    """None in a file of plain lines."""
    text: str


def read(lines: Iterable[str], name: str, language: str = "en") -> Iterator[Document | Failure]:
    """Documents that have a text and no sentences yet. Those of plain lines have no id."""
    return (document(row, name, language) for row in rows(lines, name, language))


def document(row: Row, name: str, language: str) -> Document | Failure:
    id = row.id or ""
    try:
        validation.check_length(len(row.text))
    except ParaboxError as error:
        return spelling.failure(error, name, row.line, id)
    if not row.text:
        return Failure("empty", str(ParaboxError("the text is empty", name, row.line)), id)
    if row.id == "":
        return spelling.failure(ParaboxError("this row has no id"), name, row.line)
    return Document(id, language, row.text)


def rows(lines: Iterable[str], name: str, language: str) -> Iterator[Row]:
    """Every row or plain line that is not blank."""
    lines = iter(lines)
    sample = list(islice(lines, _SAMPLE_LINES))
    numbered = [(n, line[:_SAMPLE_WIDTH]) for n, line in enumerate(sample, 1) if line.strip()]
    table = find_table(numbered, name, language)
    if table is None:
        return _plain_rows(chain(sample, lines), suffix_of(name) == ".csv")
    return _table_rows(chain(sample[table.skip :], lines), table, name)


def is_heading(text: str) -> bool:
    return text.strip().lower() in TEXT_HEADINGS


def _plain_rows(lines: Iterable[str], quoted: bool) -> Iterator[Row]:
    for number, line in enumerate(lines, 1):
        if text := line.strip():
            yield Row(number, None, unquoted(text) if quoted else text)


def _table_rows(lines: Iterator[str], table: Table, name: str) -> Iterator[Row]:
    numbered = enumerate(lines, table.skip + 1)
    is_tsv = table.delimiter == "\t"
    for number, cells in _tsv(numbered) if is_tsv else _csv(numbered, table.delimiter, name):
        if not "".join(cells).strip():
            continue
        if len(cells) == 1:
            # A row without its delimiter: spaces stand for it, or the id or the text is missing.
            id, *text = cells[0].split(maxsplit=1)
            keyed = not text or NUMBERED_ID.fullmatch(id)
            yield Row(number, id, "".join(text).strip()) if keyed else Row(number, "", cells[0])
            continue
        while len(cells) > table.width and not cells[-1].strip():
            cells.pop()
        if len(cells) > table.width and table.text_column == table.width - 1:
            cells[table.text_column :] = [table.delimiter.join(cells[table.text_column :])]
        if len(cells) > table.width:
            cause = f"this row has {len(cells)} columns, and the table has {table.width}"
            raise ParaboxError(cause, name, number)
        cells += [""] * (table.width - len(cells))
        yield Row(number, cells[table.id_column].strip(), cells[table.text_column].strip())


def _csv(
    lines: Iterator[tuple[int, str]], delimiter: str, name: str
) -> Iterator[tuple[int, list[str]]]:
    for number, first in lines:
        # The reader takes further lines only while a quoted cell is open.
        parts = chain([first], (line for _, line in lines))
        ended = (part.rstrip() + "\n" for part in parts)
        try:
            yield number, next(csv.reader(ended, delimiter=delimiter, strict=True))
        except csv.Error as error:
            raise ParaboxError(f"the quotes in this row are wrong: {error}", name, number) from None


def _tsv(lines: Iterator[tuple[int, str]]) -> Iterator[tuple[int, list[str]]]:
    """Quotation marks in TSV belong to the text, except where a spreadsheet must have put them."""
    for number, record in _tsv_records(lines):
        if '"' not in record:
            yield number, record.split("\t")
            continue
        cells = _TSV_CELL.findall("\t" + record)
        quotes_all = all(quoted or not bare.strip() for quoted, bare in cells) and len(cells) > 1
        yield number, [bare or _tsv_text(quoted, quotes_all) for quoted, bare in cells]


def _tsv_text(quoted: str, quotes_all: bool) -> str:
    needs_quotes = any(mark in quoted[1:-1] for mark in '"\t\n')
    return unquoted(quoted) if quotes_all or needs_quotes else quoted


def _tsv_records(lines: Iterator[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """The lines, with those joined that a quoted cell spans."""
    held: list[tuple[int, str]] = []
    for number, line in lines:
        if held and "\t" not in line and len(held) < _MAX_CELL_LINES:
            held.append((number, line))
            if line.replace('""', "").rstrip().endswith('"'):
                yield held[0][0], "\n".join(part for _, part in held)
                held = []
            continue
        yield from held
        held = [(number, line)] if _OPEN_CELL.search(line) else []
        if not held:
            yield number, line
    yield from held
