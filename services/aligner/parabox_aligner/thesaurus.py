"""What all the languages' tables together say of an English word."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from heapq import nlargest

from parabox_aligner.english import FUNCTION_STEMS
from parabox_aligner.table import Table

THESAURUS_FILE = "any.thesaurus.json.gz"

_LEAST_PARAPHRASE = 0.02
_MOST_TRANSLATIONS = 20
_SHORTEST_TRANSLATION = 5


@dataclass(frozen=True)
class Thesaurus:
    paraphrases: dict[str, dict[str, float]] = field(default_factory=dict)
    """For a stem, others that share its translations, and how often a round trip leads there."""
    translations: dict[str, str] = field(default_factory=dict)
    """For a stem, its usual translations in any language, with spaces between them."""


def fit_thesaurus(tables: Iterable[Table]) -> Thesaurus:
    trips: defaultdict[tuple[str, str], float] = defaultdict(float)
    translations: defaultdict[str, dict[str, float]] = defaultdict(dict)
    for table in tables:
        for word, (count, unlinked, _, links) in table.target.items():
            usual = {
                key: linked
                for key, linked in links.items()
                if linked >= max(0.5, 0.03 * count) and key not in FUNCTION_STEMS and unlinked < 0.5
            }
            for key, linked in usual.items():
                there = linked / (table.english[key][0] + 0.5)
                if linked > 0.3 * count and len(word) >= _SHORTEST_TRANSLATION:
                    translations[key][word] = there
                for other in usual.keys() - {key}:
                    trips[key, other] += there * usual[other] / (count + 0.5)
    paraphrases: dict[str, dict[str, float]] = {}
    for (key, other), chance in trips.items():
        # A word inside another is no paraphrase of it: `unhappy`, `doghouse`, `comic~book`.
        if chance >= _LEAST_PARAPHRASE and key not in other and other not in key:
            either_way = round(max(chance, trips[other, key]), 2)
            paraphrases.setdefault(key, {})[other] = either_way
            paraphrases.setdefault(other, {})[key] = either_way
    commonest = {
        key: " ".join(nlargest(_MOST_TRANSLATIONS, words, key=words.__getitem__))
        for key, words in translations.items()
    }
    return Thesaurus(paraphrases, commonest)
