"""The models in a store, and what they share, each loaded when it is first needed."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from threading import RLock

import numpy as np

from parabox_annotator.examples import Word
from parabox_annotator.model import Model
from parabox_annotator.numerals import Numerals
from parabox_annotator.wordnet import FILE_NAME, WordNet
from parabox_core.encoder import Encoder, Vectors
from parabox_core.errors import ParaboxError, SetupError
from parabox_core.models import ModelStore

MODEL_SUFFIX = ".model.safetensors"

_LAYERS = 6
_WINDOW, _CONTEXT = 32, 8


def _windows(forms: Sequence[str]) -> Iterator[tuple[Sequence[str], slice]]:
    """Runs of words with some context, since the tagger knows the vectors of short sentences."""
    for start in range(0, max(len(forms), 1), _WINDOW):
        before = min(start, _CONTEXT)
        yield forms[start - before : start + _WINDOW + _CONTEXT], slice(before, before + _WINDOW)


class Library:
    def __init__(self, store: ModelStore) -> None:
        self._store = store
        self._lock = RLock()
        self._models: dict[str, Model] = {}
        self._encoder = cache(Encoder)
        self._read_wordnet = cache(WordNet.read)

    def languages(self) -> list[str]:
        names = (name for name in self._store.files() if name.endswith(MODEL_SUFFIX))
        return sorted(name.removesuffix(MODEL_SUFFIX) for name in names)

    def model(self, language: str) -> Model:
        with self._lock:
            if language not in self._models:
                path = self._store.find(language + MODEL_SUFFIX)
                if path is None:
                    raise ParaboxError(
                        f"the annotator has no model for '{language}', only for "
                        f"{', '.join(self.languages())}: parabox train can make one"
                    )
                self._models[language] = Model.read(path, self.wordnet(), self.numerals(language))
            return self._models[language]

    def save(self, model: Model, folder: Path) -> None:
        model.write(folder / (model.language + MODEL_SUFFIX))

    def encode(self, encoder: str, sentences: Sequence[Sequence[Word]]) -> list[Vectors]:
        with self._lock:
            loaded = self._encoder(encoder, _LAYERS)
        windows = [list(_windows([word.form for word in words])) for words in sentences]
        vectors = iter(loaded.encode([forms for found in windows for forms, _ in found]))
        return [np.concatenate([next(vectors)[keep] for _, keep in found]) for found in windows]

    def wordnet(self) -> WordNet:
        path = self._store.find(FILE_NAME)
        if path is None:
            raise SetupError(f"the annotator's {FILE_NAME} is missing", str(self._store.shipped))
        return self._read_wordnet(path)

    def numerals(self, language: str) -> Numerals:
        return Numerals.read(language, self._store.find(f"{language}.numerals.toml"))
