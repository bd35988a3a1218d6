"""The links of a whole bitext, from which the annotator makes its dictionary.

The aligner's table has counted them already, but by English stem.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import permutations
from pathlib import Path

from parabox.training.bitext import bitext_path, read_bitext
from parabox_aligner.english import stem
from parabox_aligner.service import SHIPPED_MODELS
from parabox_aligner.storage import read_model
from parabox_aligner.table import TABLE_FILE, Table
from parabox_annotator.wordnet import WordNet
from parabox_core.folding import fold
from parabox_core.models import ModelStore

_MOST_STEMS = 6
_MOST_FORMS = 2


def word_links(
    data: Path, models: Path, language: str, wordnet: WordNet
) -> Iterator[tuple[str, str, float]]:
    """Each word's key, an English word or WordNet phrase that it translates, and how often."""
    if bitext_path(data, language) is None:
        return
    store = ModelStore("aligner", SHIPPED_MODELS, models)
    table = read_model(Table, store.find(f"{language}.{TABLE_FILE}"))
    forms = _english_forms(data, language)
    for key, (_, _, gloss, links) in table.target.items():
        words: dict[str, float] = {}
        for english, count in Counter(links).most_common(_MOST_STEMS):
            its_forms = [gloss] if stem(gloss) == english else forms.get(english, [english])
            words |= dict.fromkeys(its_forms, count / len(its_forms))
        yield from ((key, word, count) for word, count in words.items())
        # A word that translates a phrase is linked to each of its words.
        for first, second in permutations(words, 2):
            if wordnet.senses_of_word(phrase := f"{first}~{second}"):
                yield key, phrase, 2 * min(words[first], words[second])


def _english_forms(data: Path, language: str) -> dict[str, list[str]]:
    """Each stem's commonest words."""
    text = " ".join(english for english, _ in read_bitext(data, language))
    forms = defaultdict(list)
    for word, _ in Counter(re.findall(r"\w+", text)).most_common():
        forms[stem(fold(word))].append(fold(word))
    return {key: list(dict.fromkeys(words))[:_MOST_FORMS] for key, words in forms.items()}
