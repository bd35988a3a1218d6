"""How much a data folder holds, and whether a model fitted to it could replace the one in use."""

from collections.abc import Iterator
from enum import StrEnum
from functools import cache
from pathlib import Path

from parabox.training import folder
from parabox.training.bitext import bitext_languages, bitext_path, read_bitext


class Kind(StrEnum):
    GOLD = "gold documents"
    SILVER = "silver segmentations"
    BITEXT = "pairs of parallel text"
    CORRECTED = "corrected results"


SHIPPED = {
    "en": {Kind.GOLD: 7_668, Kind.BITEXT: 390_000},
    "de": {Kind.GOLD: 1_724, Kind.SILVER: 5_119, Kind.BITEXT: 165_000},
    "it": {Kind.GOLD: 679, Kind.SILVER: 2_645, Kind.BITEXT: 117_000},
    "nl": {Kind.GOLD: 530, Kind.SILVER: 1_203, Kind.BITEXT: 48_000},
    "ja": {Kind.BITEXT: 62_000},
}
"""What the shipped models were fitted to. All the parallel text has English."""

_NEARLY_ALL = 0.9


class Stock:
    def __init__(self, data: Path) -> None:
        self._data = data
        self.count = cache(self._count)

    def shortfalls(self, language: str, *kinds: Kind) -> Iterator[str]:
        """Where the folder has clearly less than the language's shipped models had."""
        for kind in kinds:
            had = SHIPPED.get(language, {}).get(kind, 0)
            if had and (has := self.count(language, kind)) < _NEARLY_ALL * had:
                yield f"it comes from {had:,} {kind} in {language}, and DATA has {has:,}"

    def _count(self, language: str, kind: Kind) -> int:
        data = self._data
        match kind:
            case Kind.GOLD:
                return len(folder.gold(data, language))
            case Kind.SILVER:
                return sum(1 for _ in folder.silver_segmentation(data, language))
            case Kind.CORRECTED:
                return sum(it.target.language == language for it in folder.corrected_pairs(data))
            case Kind.BITEXT if language == "en":
                return sum(self.count(it, kind) for it in bitext_languages(data) if it != "en")
            case Kind.BITEXT:
                return (
                    sum(1 for _ in read_bitext(data, language))
                    if bitext_path(data, language)
                    else 0
                )
