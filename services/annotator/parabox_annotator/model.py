"""One language's model: its parts, its file, and how it annotates a sentence."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from math import log1p
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from parabox_annotator import storage
from parabox_annotator.decoding import Fragment, decode
from parabox_annotator.dictionary import Dictionary
from parabox_annotator.examples import OWN_NAME, Reading, Word
from parabox_annotator.labels import Labels
from parabox_annotator.numerals import Numerals
from parabox_annotator.optimising import load_weights, weights_of
from parabox_annotator.places import Place, find_places
from parabox_annotator.prototypes import Prototypes
from parabox_annotator.ranker import Ranker
from parabox_annotator.readings import Readings
from parabox_annotator.roles import RoleContexts, Roles
from parabox_annotator.tagger import Tagger, spelling
from parabox_annotator.tally import Tally
from parabox_annotator.wordnet import WordNet
from parabox_core.document import Sentence, Token
from parabox_core.encoder import Vectors
from parabox_core.folding import fold

_KIND_WEIGHT = 0.8
_ROLES_WEIGHT = 1.2
"""The tagger's say beside a ranker's."""


@dataclass(frozen=True)
class Model:
    language: str
    encoder: str
    labels: Labels
    tagger: Tagger
    readings: Readings
    reading_ranker: Ranker
    roles: Roles
    role_ranker: Ranker

    def annotate(self, tokens: Sequence[Token], vectors: Vectors) -> list[Sentence]:
        """One sentence, unless it is so long that only its pieces have derivations."""
        words = [Word.of(token) for token in tokens]
        with torch.inference_mode():
            spellings = torch.tensor([[spelling(word) for word in words]])
            states = self.tagger.read(torch.tensor(vectors)[None], spellings)[0]
            scores = self.tagger.score_syntax(states, self._label_vectors)
            surprises = torch.from_numpy(np.stack([self._surprises(word) for word in words]))
            supertags = (scores["supertag"] - surprises).log_softmax(-1)
            sentences, start = [], 0
            for fragment in decode(self.labels, supertags.numpy(), scores["gap"].numpy()):
                span = slice(start, start := start + len(fragment.taggings))
                rows = self._rows(tokens[span], vectors[span], states[span], fragment)
                sentences.append(Sentence(_with_gaps(rows, fragment.gaps), fragment.derivation))
        return sentences

    @cached_property
    def _label_vectors(self) -> dict[str, Tensor]:
        return {name: rows.detach() for name, rows in self.tagger.label_vectors().items()}

    def _surprises(self, word: Word) -> Vectors:
        """Each supertag's cost for a semtag that the word never had, by how well it is known."""
        seen = self.readings.semtags(self.language, word.key)
        cost = log1p(sum(seen.values()) / max(len(seen), 1))
        return np.array([cost * (tag.sem not in seen) for tag in self.labels.supertags], np.float32)

    def _rows(
        self, tokens: Sequence[Token], vectors: Vectors, states: Tensor, fragment: Fragment
    ) -> Iterator[Token]:
        tags = [tagging.tag for tagging in fragment.taggings]
        # A last resort of the decoder may be no label of the tagger's; any will do for it.
        indices = torch.tensor([self.labels.supertag_index(tag) or 0 for tag in tags])
        opinions = self.tagger.score_meaning(states, indices, self._label_vectors)
        places = find_places(self.language, [Word.of(token) for token in tokens], tags)
        points = self.readings.prototypes.locate(vectors)
        chosen = list(map(self._choose_reading, places, points, opinions["kind"]))
        readings = [reading for reading, _ in chosen]
        for index, (form, start, end, *_) in enumerate(tokens):
            (sem, cat), of_tag = fragment.taggings[index]
            (sym, sns), of_reading = chosen[index]
            contexts = self.roles.contexts(places, readings, index)
            roles, of_roles = self._choose_roles(contexts, opinions["roles"][index])
            symbol = fold(form) if sym == OWN_NAME else sym
            confidence = round(of_tag * of_reading * of_roles, 3)
            yield Token(form, start, end, symbol, sem, cat, sns, roles, confidence=confidence)

    def _choose_reading(
        self, place: Place, point: Vectors, opinion: Tensor
    ) -> tuple[Reading, float]:
        candidates = self.readings.candidates(place, point)
        labels = [self.labels.kind_index(it, self.readings.wordnet) for it in candidates]
        return self.reading_ranker.choose(candidates, _KIND_WEIGHT * _at(opinion, labels))

    def _choose_roles(
        self, contexts: RoleContexts, opinion: Tensor
    ) -> tuple[tuple[str, ...], float]:
        candidates = self.roles.candidates(contexts)
        labels = [self.labels.roles_index(it) for it in candidates]
        return self.role_ranker.choose(candidates, _ROLES_WEIGHT * _at(opinion, labels))

    def write(self, path: Path) -> None:
        content = {
            "encoder": self.encoder,
            "labels": asdict(self.labels),
            "dictionary": self.readings.dictionary.entries,
            "readings": dict(sorted(self.readings.tally.counts.items())),
            "senses": self.readings.prototypes.senses,
            "roles": dict(sorted(self.roles.tally.counts.items())),
        }
        arrays = (
            storage.nested("tagger", weights_of(self.tagger))
            | storage.nested("prototypes", self.readings.prototypes.to_arrays())
            | storage.nested("reading_ranker", weights_of(self.reading_ranker))
            | storage.nested("role_ranker", weights_of(self.role_ranker))
        )
        storage.write(path, content, arrays)

    @staticmethod
    def read(path: Path, wordnet: WordNet, numerals: Numerals) -> Model:
        with storage.reading(path) as (content, arrays):
            labels = Labels(**content["labels"])
            tagger = Tagger(labels, len(arrays["tagger.centre"]))
            load_weights(tagger, storage.part("tagger", arrays))
            readings = Readings(
                wordnet,
                Dictionary(content["dictionary"], wordnet),
                numerals,
                Tally(content["readings"]),
                Prototypes.of(content["senses"], storage.part("prototypes", arrays)),
            )
            return Model(
                numerals.language,
                content["encoder"],
                labels,
                tagger,
                readings,
                Ranker.of(storage.part("reading_ranker", arrays)),
                Roles(wordnet, Tally(content["roles"])),
                Ranker.of(storage.part("role_ranker", arrays)),
            )


def _at(opinion: Tensor, labels: Sequence[int | None]) -> Tensor:
    """The tagger's scores for these labels, and a middling one for what it never heard of."""
    with_middling = torch.cat([opinion, opinion.median()[None]])
    return with_middling[[-1 if label is None else label for label in labels]]


def _with_gaps(rows: Iterable[Token], gaps: Sequence[Sequence[Token]]) -> tuple[Token, ...]:
    tokens: list[Token] = []
    for row, gap in zip(rows, gaps, strict=True):
        tokens += [empty._replace(start=row.start, end=row.start) for empty in gap]
        tokens.append(row)
    return tuple(tokens)
