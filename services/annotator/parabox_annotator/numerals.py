"""Normal forms of numbers, years, scores and clock times."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

from text_to_num import alpha2digit

from parabox_annotator.storage import FORMAT_VERSION
from parabox_core.errors import SetupError
from parabox_core.models import check_format_version

_THOUSANDS = re.compile(r"(?<=\d)(?<!\b0)[.,' ](?=\d{3}(?!\d))")
_NUMBER = re.compile(r"(?<!\d)-?\d+(?:[.,]\d+)?")
_WHOLE = re.compile(r"(?:(?<!\S)-)?\d+")
_LONGEST = 100


@dataclass(frozen=True)
class Numerals:
    language: str
    rewrites: Mapping[str, list[tuple[re.Pattern[str], str]]]
    """By semtag. A clock time becomes its hour, its signed minutes, and perhaps `am` or `pm`."""

    @staticmethod
    def read(language: str, path: Path | None) -> Numerals:
        if path is None:
            return Numerals(language, {})
        try:
            content = tomllib.loads(path.read_text(encoding="utf-8"))
            check_format_version(content["format_version"], FORMAT_VERSION, path)
            rewrites = {
                sem: [(re.compile(old), new) for old, new in rules]
                for sem, rules in dict(content["rewrites"]).items()
            }
        except (OSError, ValueError, LookupError, TypeError, re.error) as error:
            raise SetupError(f"this is not a file of numerals: {error}", str(path)) from error
        return Numerals(language, rewrites)

    def normal_forms(self, key: str, sem: str) -> list[str]:
        """The symbols that a word with this semtag may have, if it is a numeral."""
        if sem not in _READERS or len(key) > _LONGEST:
            return []
        text = self._digits(key.replace("~", " "))
        if not _WHOLE.search(text):
            text = self._digits(re.sub(r"[~-]", " ", key))
        for pattern, replacement in self.rewrites.get(sem, ()):
            text = pattern.sub(replacement, text)
        return _READERS[sem](text) if _WHOLE.search(text) else []

    def _digits(self, text: str) -> str:
        with suppress(ValueError):  # The library does not know the language.
            return str(alpha2digit(text, self.language, 0))
        return text


def _quantity(text: str) -> list[str]:
    """`1.5 1000000`, which is how "1.5 million" arrives, is a product."""
    if fraction := re.fullmatch(r"(\d+)[/⁄]([1-9]\d*)", text):
        return [_plain(round(Decimal(fraction[1]) / Decimal(fraction[2]), 3))]
    value, *others = (
        Decimal(it.replace(",", ".")) for it in _NUMBER.findall(_THOUSANDS.sub("", text))
    )
    for other in others:
        if re.fullmatch(r"100+|12", str(other)):
            value *= other
    return [_plain(value)]


def _plain(number: Decimal) -> str:
    return f"{number.normalize():f}"


def _ordinal(text: str) -> list[str]:
    return [str(_numbers(text)[0])]


def _year(text: str) -> list[str]:
    """A year in four digits, with an X for the last of a decade's."""
    first, *others = _numbers(text)
    year = first * 100 + others[0] if others and max(first, others[0]) < 100 else first
    if year % 10 or not re.search(r"0\D", text):
        return [f"{year:04}"]
    return [f"{year if year >= 100 else 1900 + year:04}"[:-1] + "X", f"{year:04}"]


def _score(text: str) -> list[str]:
    return ["-".join(re.findall(r"\d+", text))]


def _clock_time(text: str) -> list[str]:
    """Both halves of the day, unless the text tells which."""
    hour, minutes = [*_numbers(text), 0][:2]
    if hour > 12 or hour == 0:
        hours = [hour]
    else:
        halves = {"am": hour % 12, "pm": hour % 12 + 12}
        told = [it for half, it in halves.items() if half in text.split()]
        hours = told or list(halves.values())
    return ["{:02}:{:02}".format(*divmod((60 * it + minutes) % (24 * 60), 60)) for it in hours]


def _numbers(text: str) -> list[int]:
    return [int(number) for number in _WHOLE.findall(text)]


_READERS = {
    "QUC": _quantity,
    "ORD": _ordinal,
    "DOM": _ordinal,
    "YOC": _year,
    "DEC": _year,
    "SCO": _score,
    "CLO": _clock_time,
}
