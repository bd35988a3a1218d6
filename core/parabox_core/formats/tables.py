"""Whether a file of raw text is a table of ids and texts, and if so how it is laid out.

The danger is a file of plain sentences that happen to hold commas, so a table must prove itself:
by a header, by PMB ids, or by rows that no prose would have.
"""

import csv
import re
from collections import Counter
from contextlib import suppress
from typing import NamedTuple, TypeAlias

from parabox_core.errors import ParaboxError
from parabox_core.formats.files import MAX_RECORD_CHARACTERS, suffix_of
from parabox_core.formats.spelling import pmb_id
from parabox_core.languages import normalise_language

Sample: TypeAlias = list[tuple[int, str]]
"""A file's first lines that are not blank, with their numbers."""

NUMBERED_ID = re.compile(r"[A-Za-z_./:-]*[0-9][A-Za-z0-9_./:-]*")
TEXT_HEADINGS = ("translation", "target", "text", "sentence", "raw")

_ID_HEADING = re.compile(r"#? ?((doc|document|sent|sentence|pmb|text)[ _-]?)?(id|key|no|nr)\.?")
_PMB_ROW = re.compile(r'\s*"?p[0-9]{2}/d[0-9]{4}"? *?([\t,;]| (?=[^\s,;])|$)', re.IGNORECASE)
_QUOTED = re.compile(r'"((?:[^"]|"")*+)"')
_MAX_TITLE_LINES = 5

# Our own limit on a document's length then refuses one row, where csv's would end the file.
csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD_CHARACTERS))


class Table(NamedTuple):
    delimiter: str
    skip: int
    """The title and header lines above the first row."""
    id_column: int = 0
    text_column: int = 1
    width: int = 2


def find_table(sample: Sample, name: str, language: str) -> Table | None:
    for delimiter in "\t,;":
        if table := _under_header(sample, delimiter, name, language):
            return table
    table = _with_pmb_ids(sample, name) or _with_other_ids(sample, name)
    if table:
        _refuse_unnamed_columns(sample, table, name)
    return table


def unquoted(cell: str) -> str:
    match = _QUOTED.fullmatch(cell)
    return match[1].replace('""', '"') if match else cell


def _cells(line: str, delimiter: str) -> list[str]:
    if delimiter == "\t":
        return [unquoted(cell.strip()) for cell in line.split("\t")]
    return [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter))]


def _under_header(sample: Sample, delimiter: str, name: str, language: str) -> Table | None:
    for number, line in sample[: _MAX_TITLE_LINES + 1]:
        cells = [cell.lower() for cell in _cells(line, delimiter)]
        ids = [index for index, cell in enumerate(cells) if _ID_HEADING.fullmatch(cell)]
        others = [index for index, cell in enumerate(cells) if cell and index not in ids]
        # "No, German" is a sentence, and "id, text" is not.
        if not (ids and others) or (f"{delimiter} " in line and not cells[ids[0]].endswith("id")):
            continue
        named = [index for index in others if _names_language(cells[index], language)]
        named += [cells.index(heading) for heading in TEXT_HEADINGS if heading in cells]
        is_certain = cells[ids[0]].endswith("id") and f"{delimiter} " not in line
        if named or (is_certain and len(others) == 1):
            return Table(delimiter, number, ids[0], (named or others)[0], len(cells))
        if is_certain:
            raise ParaboxError(f"no column is headed `text` or `{language}`", name, number)
    return None


def _names_language(heading: str, language: str) -> bool:
    with suppress(ParaboxError):
        return normalise_language(heading) == language
    return False


def _with_pmb_ids(sample: Sample, name: str) -> Table | None:
    """A PMB id is unmistakable, so whatever stands above the first row is a title or a header."""
    found = [(number, match[1]) for number, line in sample if (match := _PMB_ROW.match(line))]
    if found and _is_most(found, sample):
        delimiters = Counter(delimiter for _, delimiter in found if delimiter.strip(" "))
        delimiter = max(delimiters, key=delimiters.__getitem__, default="\t")
        numbered = [number for number, line in sample if _is_numbered_row(line, delimiter, name)]
        return Table(delimiter, min([found[0][0], *numbered]) - 1)
    for delimiter in "\t,;":
        last = [(n, line) for n, line in sample if _ends_in_id(line, delimiter)]
        if last and _is_most(last, sample):
            return Table(delimiter, last[0][0] - 1, id_column=1, text_column=0)
    return None


def _ends_in_id(line: str, delimiter: str) -> bool:
    return bool(_PMB_ROW.fullmatch(line.rpartition(delimiter)[2]))


def _with_other_ids(sample: Sample, name: str) -> Table | None:
    for delimiter in "\t,;":
        keyed = [(number, line) for number, line in sample if _is_row(line, delimiter, name)]
        numbered = [row for row in keyed if _is_numbered_row(row[1], delimiter, name)]
        ids = [_cells(line, delimiter)[0] for _, line in numbered]
        if numbered and all(map(pmb_id, ids)) and _is_most(numbered, sample):
            return Table(delimiter, numbered[0][0] - 1)
        if len(keyed) < (1 if delimiter == "\t" or suffix_of(name) == ".csv" else 2):
            continue
        # Only numbered ids show that the lines above them are titles rather than sentences.
        if _is_most(keyed, sample) and (numbered or 2 * len(keyed) > len(sample)):
            return Table(delimiter, keyed[0][0] - 1)
    return None


def _is_most(rows: Sample, sample: Sample) -> bool:
    """Whether these rows are most of the sample, once a few title lines are set aside."""
    titles = sum(number < rows[0][0] for number, _ in sample)
    return titles <= _MAX_TITLE_LINES and 2 * len(rows) > len(sample) - titles


def _is_row(line: str, delimiter: str, name: str) -> bool:
    """Whether a line is an id, the delimiter and a text, rather than a sentence that has one."""
    id, *others = _cells(line, delimiter)
    if not id or not others:
        return False
    is_numbered = bool(NUMBERED_ID.fullmatch(id))
    if delimiter == "\t":
        return is_numbered or any(others)
    # In a sentence, a space or a digit follows the comma: "1990, they say", "1,5 Liter".
    following = line.partition(delimiter)[2][:1]
    if suffix_of(name) == ".csv":
        return " " not in id and following != " "
    return is_numbered and following != " " and not following.isdigit()


def _is_numbered_row(line: str, delimiter: str, name: str) -> bool:
    id = _cells(line, delimiter)[0]
    return bool(NUMBERED_ID.fullmatch(id)) and _is_row(line, delimiter, name)


def _refuse_unnamed_columns(sample: Sample, table: Table, name: str) -> None:
    def is_wide(line: str) -> bool:
        is_prose = f"{table.delimiter} " in line and '"' not in line
        return any(_cells(line, table.delimiter)[2:]) and not is_prose

    if all(is_wide(line) for number, line in sample if number > table.skip):
        cause = "there are more than two columns: add a header row that names `id` and `text`"
        raise ParaboxError(cause, name, table.skip + 1)
