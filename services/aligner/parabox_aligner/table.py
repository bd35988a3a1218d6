"""What is learnt from one language's parallel text, and the file that holds it."""

import gzip
import json
import zlib
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import TypeAlias

from parabox_core.errors import SetupError
from parabox_core.models import check_format_version

FORMAT_VERSION = 1

Affixes: TypeAlias = dict[str, dict[str, float]]
"""For an affix, those that can take its place, with how often the translation then stays."""

EnglishRow: TypeAlias = tuple[int, float]
"""A stem's count, and the share of it that is linked to nothing."""

TargetRow: TypeAlias = tuple[int, float, str, dict[str, float]]
"""A word's count, its unlinked share, its gloss, and its count of links to each English stem."""


@dataclass(frozen=True)
class Table:
    """Rows are plain tuples, since a table has to load in a blink. The default knows nothing."""

    english: dict[str, EnglishRow] = field(default_factory=dict)
    target: dict[str, TargetRow] = field(default_factory=dict)
    prefixes: Affixes = field(default_factory=dict)
    suffixes: Affixes = field(default_factory=dict)

    @staticmethod
    def file_name(language: str) -> str:
        return f"{language}.table.json.gz"

    @staticmethod
    def read(path: Path) -> "Table":
        try:
            content = json.loads(gzip.decompress(path.read_bytes()))
            check_format_version(content.pop("format_version"), FORMAT_VERSION, path)
            return Table(**content)
        except (OSError, EOFError, zlib.error, ValueError, LookupError, TypeError) as error:
            raise SetupError(f"this is not an aligner's table: {error}", str(path)) from error

    def write(self, path: Path) -> None:
        content = {part.name: getattr(self, part.name) for part in fields(self)}
        content["format_version"] = FORMAT_VERSION
        text = json.dumps(content, ensure_ascii=False, separators=(",", ":"), sort_keys=True)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(gzip.compress(text.encode(), mtime=0))
