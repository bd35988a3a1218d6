"""Parallel text for training, and the slice of it that is kept back for measuring."""

import re
import zlib
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

from parabox_core.errors import ParaboxError
from parabox_core.formats.files import read_lines
from parabox_core.formats.tables import unquoted

HELD_OUT_ONE_IN = 100

_SAMPLE = 500
_ENGLISH_WORD = re.compile(r"\b(the|you|and|that|this|with|what|she)\b", re.IGNORECASE)


def read_bitext(data: Path, language: str, held_out: bool = False) -> Iterator[tuple[str, str]]:
    """The English texts and their translations to train on, or else those held out."""
    path = bitext_path(data, language)
    if path is None:
        raise ParaboxError(f"there is no bitext/en-{language}.tsv or .tsv.gz", str(data))
    pairs = _pairs(path)
    sample = list(islice(pairs, _SAMPLE))
    if _is_reversed(sample):
        raise ParaboxError("the English is in the second column, and must come first", str(path))
    yield from (pair for pair in chain(sample, pairs) if is_held_out(pair[0]) == held_out)


def _pairs(path: Path) -> Iterator[tuple[str, str]]:
    """A row with an empty side, such as a title, teaches nothing."""
    for number, line in enumerate(read_lines(path), 1):
        cells = [cell.strip() for cell in line.split("\t")]
        if any(cells) and (len(cells) == 1 or any(cells[2:])):
            cause = f"expected English, a tab and its translation, and found {len(cells) - 1} tabs"
            raise ParaboxError(cause, str(path), number)
        if all(cells[:2]):
            yield _without_quoting(cells[0], cells[1]), _without_quoting(cells[1], cells[0])


def _without_quoting(cell: str, other: str) -> str:
    """A spreadsheet quotes a cell that holds quotation marks, or else every cell."""
    return unquoted(cell) if '""' in cell or unquoted(other) != other else cell


def _is_reversed(sample: Sequence[tuple[str, str]]) -> bool:
    first, second = (sum(bool(_ENGLISH_WORD.search(it[side])) for it in sample) for side in (0, 1))
    return second > 2 * first + 1


def bitext_languages(data: Path) -> list[str]:
    names = (path.name.removesuffix(".gz") for path in data.glob("bitext/en-*"))
    return sorted({name[3:].removesuffix(".tsv") for name in names if name.endswith(".tsv")})


def bitext_path(data: Path, language: str) -> Path | None:
    paths = (data / "bitext" / f"en-{language}.{suffix}" for suffix in ("tsv", "tsv.gz"))
    return next((path for path in paths if path.is_file()), None)


def is_held_out(english: str) -> bool:
    """The English alone decides, so a sentence is held out with all its translations."""
    return zlib.crc32(text_key(english).encode()) % HELD_OUT_ONE_IN == 0


def text_key(text: str) -> str:
    """What stays the same when a text is lowercased or tokenised."""
    return "".join(filter(str.isalnum, text.casefold()))
