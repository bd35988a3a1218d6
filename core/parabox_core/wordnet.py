"""Which senses of WordNet 3.0 are synonyms.

The table has a sorted line for each sense that has synonyms. The first sense of a synset lists
the others; any other sense is followed by `=` and the first. `scripts/wordnet_table.py` builds it.
"""

import gzip
from bisect import bisect_left
from functools import cache, lru_cache
from pathlib import Path

TABLE = Path(__file__).with_name("data") / "wordnet-synonyms.txt.gz"


def synset_name(sense: str) -> str:
    """One name for all the senses of a synset.

    >>> synset_name("automobile.n.01")
    'car.n.01'
    """
    entry = _entry(sense)
    return entry[1] if entry[:1] == ("=",) else sense


def synonyms(sense: str) -> tuple[str, ...]:
    """The lemmas of a sense's synset, its own included; none if it has no synonym or is unknown.

    >>> synonyms("couch.n.01")
    ('sofa', 'couch', 'lounge')
    """
    first = synset_name(sense)
    others = _entry(first)
    return tuple(name.rsplit(".", 2)[0] for name in (first, *others)) if others else ()


@lru_cache(maxsize=2**14)
def _entry(sense: str) -> tuple[str, ...]:
    lines, prefix = _lines(), sense + " "
    index = bisect_left(lines, prefix)
    found = index < len(lines) and lines[index].startswith(prefix)
    return tuple(lines[index].split()[1:]) if found else ()


@cache
def _lines() -> list[str]:
    return gzip.decompress(TABLE.read_bytes()).decode().splitlines()
