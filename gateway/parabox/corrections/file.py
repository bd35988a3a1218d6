"""Reads a corrections file: JSON Lines of corrections with their ids, or of corrected results."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import msgspec

from parabox.corrections.values import checked_layer
from parabox_core.correction import Correction, Layer, Side
from parabox_core.errors import ParaboxError
from parabox_core.formats import jsonl
from parabox_core.formats.files import name_of, read_lines
from parabox_core.formats.spelling import pmb_id
from parabox_core.result import Result

FORMAT_VERSION = 1


class _Line(msgspec.Struct, forbid_unknown_fields=True):
    id: str | int
    side: Side
    start: int
    end: int
    layer: Layer
    value: str | None = None
    checked: bool | None = None
    format_version: int = FORMAT_VERSION


def id_key(id: str) -> str:
    return pmb_id(id) or id


def read_corrections(path: Path) -> dict[str, list[Correction]]:
    """By the `id_key` of their document. One bad line refuses the file, so that none is lost."""
    found: dict[str, list[Correction]] = defaultdict(list)
    for number, text in _json_texts(path):
        try:
            data = msgspec.json.decode(text)
            items = list(map(_read_line, data if isinstance(data, list) else [data]))
        except (msgspec.DecodeError, RecursionError, ParaboxError) as error:
            cause = f"expected a correction or a result, as one JSON object: {error}"
            raise ParaboxError(cause, name_of(path), number) from None
        for id, corrections in items:
            if corrections:
                found[id_key(id)] += corrections
    return dict(found)


def _json_texts(path: Path) -> Iterator[tuple[int | None, str]]:
    """Each line with its number, or the whole of a file that is one indented value."""
    lines = ((number, line) for number, line in enumerate(read_lines(path), 1) if line.strip())
    for index, (number, line) in enumerate(lines):
        if index == 0 and line.strip() in ("[", "{"):
            yield None, line + "\n".join(rest for _, rest in lines)
        else:
            yield number, line


def _read_line(data: object) -> tuple[str, list[Correction]]:
    if isinstance(data, dict) and "status" in data:
        result = jsonl.result_from_dict(data)
        return result.document.id, _corrections_in(result)
    # Data frames write 9 as 9.0 or "9", and a missing value as null.
    line = msgspec.convert(data, _Line, strict=False)
    if line.format_version != FORMAT_VERSION:
        raise ParaboxError(f"this release reads format version {FORMAT_VERSION}")
    value, checked = line.value or "", bool(line.checked)
    return str(line.id), [Correction(line.side, line.start, line.end, line.layer, value, checked)]


def _corrections_in(result: Result) -> list[Correction]:
    """A layer that `layer_status` calls gold is checked, with the values that the result has."""
    gold = [layer for layer in Layer if result.layer_status.get(layer) == "gold"]
    checked = [correction for layer in gold for correction in checked_layer(result, layer)]
    return list(dict.fromkeys([*result.corrections, *checked]))
