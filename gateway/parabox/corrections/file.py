"""Reads a corrections file: JSON Lines of corrections with their ids, or of corrected results."""

from collections import defaultdict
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
    value: str = ""
    checked: bool = False
    format_version: int = FORMAT_VERSION


def id_key(id: str) -> str:
    return pmb_id(id) or id


def read_corrections(path: Path) -> dict[str, list[Correction]]:
    """By the `id_key` of their document. One bad line refuses the file, so that none is lost."""
    found: dict[str, list[Correction]] = defaultdict(list)
    for number, line in enumerate(read_lines(path), 1):
        if not line.strip():
            continue
        try:
            id, corrections = _read_line(msgspec.json.decode(line))
        except (msgspec.DecodeError, RecursionError, ParaboxError) as error:
            cause = f"expected a correction or a result, as one JSON object: {error}"
            raise ParaboxError(cause, name_of(path), number) from None
        if corrections:
            found[id_key(id)] += corrections
    return dict(found)


def _read_line(data: object) -> tuple[str, list[Correction]]:
    if isinstance(data, dict) and "status" in data:
        result = jsonl.result_from_dict(data)
        return result.document.id, _corrections_in(result)
    line = msgspec.convert(data, _Line)
    if line.format_version != FORMAT_VERSION:
        raise ParaboxError(f"this release reads format version {FORMAT_VERSION}")
    correction = Correction(line.side, line.start, line.end, line.layer, line.value, line.checked)
    return str(line.id), [correction]


def _corrections_in(result: Result) -> list[Correction]:
    """A layer that `layer_status` calls gold is checked, with the values that the result has."""
    gold = [layer for layer in Layer if result.layer_status.get(layer) == "gold"]
    checked = [correction for layer in gold for correction in checked_layer(result, layer)]
    return list(dict.fromkeys([*result.corrections, *checked]))
