"""Which bitext pairs the annotator's projected examples are made from."""

import zlib
from collections import Counter
from collections.abc import Container, Sequence
from pathlib import Path

from parabox.training.bitext import bitext_path, read_bitext, text_key

MAX_WORDS = 14


def select_pairs(
    data: Path, languages: Sequence[str], gold: Container[str], size: int
) -> dict[str, list[tuple[str, str]]]:
    """For each language, the pairs whose English has gold layers, and `size` others.

    Annotating English is the costly step, so sentences that serve several languages come first.
    """
    bitexts = {
        language: {text_key(pair[0]): pair for pair in read_bitext(data, language)}
        for language in languages
        if bitext_path(data, language)
    }
    uses = Counter(key for bitext in bitexts.values() for key in bitext)
    selected: dict[str, list[tuple[str, str]]] = {language: [] for language in languages}
    for language, bitext in bitexts.items():
        others = [key for key in bitext if key not in gold and _is_easy(bitext[key][0])]
        others.sort(key=lambda key: (-uses[key], zlib.crc32(key.encode())))
        keys = [key for key in bitext if key in gold] + others[:size]
        selected[language] = [bitext[key] for key in keys]
    return selected


def _is_easy(english: str) -> bool:
    """Long sentences seldom project, and lowercased ones hide their names."""
    return len(english.split()) <= MAX_WORDS and not english.islower()
