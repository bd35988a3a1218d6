"""The values of numbers, whether written in digits or in words."""

import re
from collections.abc import Iterable, Mapping

_DIGITS = re.compile(r"\d+(?:[.,'~]\d+)*")
_GROUPED = re.compile(r"\d{1,3}(?:\D\d{3})+")
_LONGEST_NUMERAL = 60


def combine(parts: Iterable[float]) -> float:
    """The number that numerals make in a row: a large one multiplies the smaller ones before it.

    >>> combine([2, 100, 3, 40, 1000, 5])
    243005
    """
    terms: list[float] = []
    for part in parts:
        factor: float = 0
        while terms and terms[-1] < (part if part >= 100 else 1):
            factor += terms.pop()
        terms.append(part * (factor or 1))
    return sum(terms)


def spell(value: float) -> str:
    """A number as the symbol layer writes it."""
    return f"{value:f}".rstrip("0").rstrip(".")


class Numerals:
    """Reads the numbers of one language. `parts` has None for those that only join or inflect."""

    def __init__(self, parts: Mapping[str, float | None], decimal_mark: str) -> None:
        self._parts = parts
        self._beginnings = tuple(part for part, value in parts.items() if value is not None)
        self._decimal_mark = decimal_mark

    def value(self, word: str) -> float | None:
        """The number that a folded word stands for, if it stands for one."""
        if digits := _DIGITS.match(word):
            value = self._read_digits(digits[0])
            scale = self._read_word(word[digits.end() :].lstrip("~"))
            return value * scale if value and scale and scale >= 100 else value
        return self._read_word(word)

    def _read_word(self, word: str) -> float | None:
        if len(word) > _LONGEST_NUMERAL or not word.startswith(self._beginnings):
            return None
        parts = self._read_parts(word.replace("-", "").replace("~", ""))
        return combine(parts) if parts else None

    def _read_digits(self, digits: str) -> float | None:
        whole, _, fraction = digits.partition(self._decimal_mark or "/")
        if _GROUPED.fullmatch(whole):
            whole = re.sub(r"\D", "", whole)
        try:
            return float(whole.replace(",", ".") + (f".{fraction}" if fraction else ""))
        except ValueError:
            return None

    def _read_parts(self, word: str) -> list[float] | None:
        """The values of the parts that spell the whole word, taking the longest parts first."""
        readings: dict[int, list[float]] = {0: []}
        for start in range(len(word)):
            if (before := readings.get(start)) is None:
                continue
            for end in range(start + 1, len(word) + 1):
                if end not in readings and (part := word[start:end]) in self._parts:
                    if (value := self._parts[part]) is not None:
                        readings[end] = [*before, value]
                    elif before:
                        readings[end] = before
        return readings.get(len(word))
