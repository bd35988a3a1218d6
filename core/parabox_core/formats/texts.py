"""Raw text: plain lines, or a table of ids and texts with tabs, commas or semicolons."""

import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

from parabox_core.document import Document
from parabox_core.errors import Failure, ParaboxError
from parabox_core.formats import spelling, validation
from parabox_core.formats.files import MAX_RECORD_CHARACTERS, suffix_of
from parabox_core.languages import normalise_language

_SAMPLE_LINES = 60
_ID_HEADING = re.compile(
    r"#?\s*((doc|document|sent|sentence|pmb|text)[ _-]?)?(id|key|no|nr)\.?|doc"
)
_TEXT_HEADINGS = ("translation", "target", "text", "sentence", "raw")
_NUMBERED_ID = re.compile(r"[A-Za-z_./:-]*[0-9][A-Za-z0-9_./:-]*")
_QUOTED = re.compile(r'"((?:[^"]|"")*+)"')

# Our own limit on a document's length then refuses one row, where csv's would end the file.
csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD_CHARACTERS))


class Row(NamedTuple):
    line: int
    id: str | None
    """None in a file of plain lines."""
    text: str


class _Table(NamedTuple):
    delimiter: str
    skip: int
    """The title and header lines above the first row."""
    id_column: int = 0
    text_column: int = 1
    width: int = 2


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
    numbered = [(number, line) for number, line in enumerate(sample, 1) if line.strip()]
    table = _find_table(numbered, name, language)
    if table is None:
        return _plain_rows(chain(sample, lines), suffix_of(name) == ".csv")
    return _table_rows(chain(sample[table.skip :], lines), table, name)


def is_heading(text: str) -> bool:
    return text.strip().lower() in _TEXT_HEADINGS


def _plain_rows(lines: Iterable[str], quoted: bool) -> Iterator[Row]:
    for number, line in enumerate(lines, 1):
        if text := line.strip():
            yield Row(number, None, _unquoted(text) if quoted else text)


def _unquoted(cell: str) -> str:
    match = _QUOTED.fullmatch(cell)
    return match[1].replace('""', '"') if match else cell


def _cells(line: str, delimiter: str) -> list[str]:
    """One line's cells, for a look at the layout."""
    if delimiter == " ":
        return line.split(maxsplit=1)
    if delimiter == "\t":
        return [_unquoted(cell.strip()) for cell in line.split("\t")]
    return [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter))]


def _find_table(sample: list[tuple[int, str]], name: str, language: str) -> _Table | None:
    for delimiter in "\t,;":
        if table := _table_under_header(sample, delimiter, name, language):
            return table
    for delimiter in "\t,; ":
        keyed = [entry for entry in sample if _is_keyed(entry[1], delimiter, name)]
        # A PMB id is unmistakable, so whatever stands above the first is a title or a header.
        certain = [entry for entry in keyed if spelling.pmb_id(_cells(entry[1], delimiter)[0])]
        if 2 * len(certain) >= len(keyed):
            keyed = [entry for entry in keyed if certain and entry >= certain[0]]
        if keyed and (certain or _is_mostly_keyed(keyed, sample, delimiter, name)):
            _refuse_unnamed_columns(keyed, delimiter, name)
            return _Table(delimiter, keyed[0][0] - 1)
    return None


def _table_under_header(
    sample: list[tuple[int, str]], delimiter: str, name: str, language: str
) -> _Table | None:
    for number, line in sample[:10]:
        cells = [cell.lower() for cell in _cells(line, delimiter)]
        ids = [index for index, cell in enumerate(cells) if _ID_HEADING.fullmatch(cell)]
        others = [index for index, cell in enumerate(cells) if cell and index not in ids]
        if not ids or not others:
            continue
        named = [index for index in others if _names_language(cells[index], language)]
        named += [cells.index(heading) for heading in _TEXT_HEADINGS if heading in cells]
        if named or (
            len(others) == 1 and cells[ids[0]].endswith("id") and cells[others[0]].isalpha()
        ):
            return _Table(delimiter, number, ids[0], (named or others)[0], len(cells))
        if cells[ids[0]] == "id" and " " not in line:
            raise ParaboxError(f"no column is headed `text` or `{language}`", name, number)
    return None


def _names_language(heading: str, language: str) -> bool:
    with suppress(ParaboxError):
        return normalise_language(heading) == language
    return False


def _is_keyed(line: str, delimiter: str, name: str) -> bool:
    """Whether a line is an id, the delimiter and a text, rather than a sentence that has one."""
    id, *others = _cells(line, delimiter)
    if not id or not any(others):
        return False
    if delimiter == "\t" or spelling.pmb_id(id):
        return True
    if delimiter == " " or " " in id:
        return False
    # A sentence has a space after its comma, or a digit: "1990, they say", "1,5 Liter".
    rest = line.partition(delimiter)[2]
    if suffix_of(name) == ".csv":
        return bool(_NUMBERED_ID.fullmatch(id)) or not rest[0].isspace()
    return bool(_NUMBERED_ID.fullmatch(id)) and not rest[0].isspace() and not rest[0].isdigit()


def _is_mostly_keyed(
    keyed: list[tuple[int, str]], sample: list[tuple[int, str]], delimiter: str, name: str
) -> bool:
    if delimiter != "\t" and suffix_of(name) != ".csv" and len(keyed) < 2:
        return False
    below = sample[sample.index(keyed[0]) :]
    numbered = _NUMBERED_ID.fullmatch(_cells(keyed[0][1], delimiter)[0])
    filled = [line for _, line in (below if numbered else sample) if len(line.split()) > 1]
    return 2 * len(keyed) > len(filled) and len(sample) - len(below) <= 5


def _refuse_unnamed_columns(keyed: list[tuple[int, str]], delimiter: str, name: str) -> None:
    def is_wide(line: str) -> bool:
        if delimiter in ",;" and delimiter + " " in line and '"' not in line:
            return False
        return any(_cells(line, delimiter)[2:])

    if all(is_wide(line) for _, line in keyed):
        cause = "there are more than two columns: add a header row that names `id` and `text`"
        raise ParaboxError(cause, name, keyed[0][0])


def _table_rows(lines: Iterator[str], table: _Table, name: str) -> Iterator[Row]:
    for number, cells in _records(lines, table, name):
        filled = [cell for cell in cells if cell.strip()]
        if not filled:
            continue
        if len(cells) == 1:
            # A row without its delimiter: spaces stand for it, or the id or the text is missing.
            id, *text = cells[0].split(maxsplit=1)
            keyed = not text or _NUMBERED_ID.fullmatch(id)
            yield Row(number, id, "".join(text).strip()) if keyed else Row(number, "", cells[0])
            continue
        while len(cells) > table.width and not cells[-1].strip():
            cells.pop()
        if len(cells) > table.width and table.text_column == table.width - 1:
            cells[table.text_column :] = [table.delimiter.join(cells[table.text_column :])]
        if len(cells) > table.width:
            cause = f"this row has {len(cells)} columns, and the header has {table.width}"
            raise ParaboxError(cause, name, number)
        cells += [""] * (table.width - len(cells))
        yield Row(number, cells[table.id_column].strip(), cells[table.text_column].strip())


def _records(lines: Iterator[str], table: _Table, name: str) -> Iterator[tuple[int, list[str]]]:
    """Each record's first line number and its cells. A quoted cell may span lines."""
    number = table.skip
    for line in lines:
        number += 1
        if table.delimiter == " ":
            yield number, [line]
        elif '"' not in line:
            yield number, line.split(table.delimiter)
        elif table.delimiter == "\t" and not line.startswith('"'):
            yield number, [_tsv_cell(cell) for cell in line.split("\t")]
        else:
            ended = (part.rstrip(" ") + "\n" for part in chain([line], lines))
            reader = csv.reader(ended, delimiter=table.delimiter, strict=True)
            try:
                yield number, next(reader)
            except csv.Error as error:
                raise ParaboxError(
                    f"the quotes in this row are wrong: {error}", name, number
                ) from None
            number += reader.line_num - 1


def _tsv_cell(cell: str) -> str:
    """Quotation marks in TSV belong to the text, unless a spreadsheet has doubled them."""
    return _unquoted(cell.strip()) if '""' in cell else cell
