"""What is learnt from one language's parallel text."""

from dataclasses import dataclass, field
from typing import TypeAlias

TABLE_FILE = "table.json.gz"
"""After the language and a dot."""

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
