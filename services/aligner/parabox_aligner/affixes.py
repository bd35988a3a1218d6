"""Inflection, learnt without a grammar: which changes of affix leave a translation as it is."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import permutations

from parabox_aligner.table import Affixes, Table

_LONGEST_AFFIX = 5
_LEAST_RELIABLE = 0.3
_SHORTEST_ROOT_BYTES = 3
"""Three Latin letters, or one Chinese character."""


def learn_suffixes(glosses: Mapping[str, str], fewest_examples: int = 4) -> Affixes:
    """From words with their English stems: `-te` for `-en` keeps the stem, `-er` may not."""
    endings = defaultdict(list)
    for word, gloss in glosses.items():
        for root, ending in _cuts(word):
            endings[root].append((ending, gloss))
    seen: Counter[tuple[str, str]] = Counter()
    kept: Counter[tuple[str, str]] = Counter()
    for siblings in endings.values():
        for (old, old_gloss), (new, new_gloss) in permutations(siblings, 2):
            if old[:1] != new[:1]:
                seen[old, new] += 1
                kept[old, new] += old_gloss == new_gloss
    suffixes: Affixes = {}
    for (old, new), count in kept.items():
        reliability = count / (seen[old, new] + 2)
        if count >= fewest_examples and reliability >= _LEAST_RELIABLE:
            suffixes.setdefault(old, {})[new] = round(reliability, 2)
    return suffixes


def learn_prefixes(glosses: Mapping[str, str]) -> Affixes:
    """The same at the other end, so spelt backwards: `ge-` keeps the stem, `un-` does not.

    A prefix often comes with a new ending, so words count without their last letters too.
    """
    clipped = {word[::-1][cut:]: gloss for cut in (2, 1, 0) for word, gloss in glosses.items()}
    return learn_suffixes({word: gloss for word, gloss in clipped.items() if len(word) > 4}, 15)


def relatives(word: str, table: Table) -> dict[str, float]:
    """The table's words that may be other forms of this one, with the chance that they are."""
    known = table.target
    starts = [(word, 1.0)] + [
        ((root + new)[::-1], chance)
        for root, old in _cuts(word[::-1])
        for new, chance in table.prefixes.get(old, {}).items()
    ]
    found = [(chance, start) for start, chance in starts[1:] if start in known]
    found += [
        (chance * second, root + new)
        for start, chance in starts
        for root, old in _cuts(start)
        if old in table.suffixes
        for new, second in table.suffixes[old].items()
        if root + new in known
    ]
    return {other: chance for chance, other in sorted(found)}


def _cuts(word: str) -> Iterator[tuple[str, str]]:
    for cut in range(max(1, len(word) - _LONGEST_AFFIX), len(word) + 1):
        if cut >= _SHORTEST_ROOT_BYTES or len(word[:cut].encode()) >= _SHORTEST_ROOT_BYTES:
            yield word[:cut], word[cut:]
