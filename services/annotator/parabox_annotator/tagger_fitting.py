"""Train the tagger."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn

from parabox_annotator.examples import Example
from parabox_annotator.labels import Labels, Supertag
from parabox_annotator.optimising import batches, optimise
from parabox_annotator.tagger import Tagger, spelling
from parabox_annotator.wordnet import WordNet
from parabox_core.encoder import Vectors

_BATCH_WORDS = 256
_RATE = 3e-3
_SMOOTHING = 0.02
_UNKNOWN = -1
_HEADS = ("supertag", "gap", "kind", "roles")


class _Lesson(NamedTuple):
    vectors: Tensor
    spellings: Tensor
    answers: Tensor
    """For each word, its label in each head."""


def fit_tagger(
    labels: Labels,
    wordnet: WordNet,
    epochs: Sequence[Sequence[int]],
    examples: Sequence[Example],
    vectors: Sequence[Vectors],
    start: Tagger | None,
) -> Tagger:
    """Go over the examples that each epoch lists, from the weights of `start` if there is one."""
    lessons = [
        _Lesson(
            torch.from_numpy(its_vectors),
            torch.tensor([spelling(word) for word in example.words]),
            _answers(example, labels, wordnet),
        )
        for example, its_vectors in zip(examples, vectors, strict=True)
    ]
    tagger = Tagger(labels, vectors[0].shape[1])
    if start:
        tagger.load_state_dict(start.state_dict())
    else:
        words = torch.cat([lesson.vectors for lesson in lessons])
        tagger.centre, tagger.spread = words.mean(0), words.std(0, correction=0) + 0.01
    steps = [
        [lessons[index] for index in batch]
        for seed, epoch in enumerate(epochs)
        for batch in batches(epoch, lambda index: len(vectors[index]), _BATCH_WORDS, seed)
    ]
    optimise(tagger, steps, lambda batch: _loss(tagger, batch), _RATE)
    return tagger


def _answers(example: Example, labels: Labels, wordnet: WordNet) -> Tensor:
    columns = [
        [labels.supertag_index(Supertag.of(row)) for row in example.rows],
        [labels.gap_index(gap) for gap in example.gaps]
        if example.gaps
        else [None] * len(example.rows),
        [labels.kind_index(reading, wordnet) for reading in example.readings()],
        [labels.roles_index(row.rol) for row in example.rows],
    ]
    return torch.tensor([[_UNKNOWN if it is None else it for it in column] for column in columns]).T


def _loss(tagger: Tagger, batch: Sequence[_Lesson]) -> Tensor:
    vectors, spellings, answers = (torch.stack(part) for part in zip(*batch, strict=True))
    labels = tagger.label_vectors()
    states, answers = tagger.read(vectors, spellings).flatten(0, 1), answers.flatten(0, 1)
    scores = tagger.score_syntax(states, labels)
    scores |= tagger.score_meaning(states, answers[:, 0], labels)
    losses = [
        nn.functional.cross_entropy(
            scores[name], right, ignore_index=_UNKNOWN, reduction="sum", label_smoothing=_SMOOTHING
        )
        for name, right in zip(_HEADS, answers.T, strict=True)
    ]
    return torch.stack(losses).sum() / _BATCH_WORDS
