"""A small network that picks one of several candidates, each described by some numbers."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeVar

import numpy as np
import torch
from torch import Tensor, nn

from parabox_annotator.optimising import batches, load_weights, optimise
from parabox_annotator.storage import Arrays

Candidate = TypeVar("Candidate")

_WIDTH = 48
_BATCH_CANDIDATES = 384
_EPOCHS = 8
_RATE = 6e-3


class Choice(NamedTuple):
    candidates: Tensor
    right: int
    """The number of candidates, if none is right."""


def matrix(candidates: Mapping[Candidate, list[float]]) -> Tensor:
    return torch.from_numpy(np.array(list(candidates.values()), np.float32))


class Ranker(nn.Module):  # type: ignore[misc]
    def __init__(self, features: int) -> None:
        super().__init__()
        self.own = nn.Linear(features, _WIDTH)
        self.compared = nn.Linear(2 * _WIDTH, _WIDTH)
        self.score = nn.Linear(_WIDTH, 1)

    def forward(self, candidates: Tensor) -> Tensor:
        """The log-probability of each candidate, and last that none of them is right.

        A candidate is judged beside the best that its rivals show.
        """
        own = self.own(candidates).relu()
        best = own.amax(-2, keepdim=True).expand_as(own)
        compared = self.compared(torch.cat([own, best], -1)).relu()
        return nn.functional.pad(self.score(compared).squeeze(-1), (0, 1)).log_softmax(-1)

    def choose(
        self, candidates: Mapping[Candidate, list[float]], opinions: Tensor
    ) -> tuple[Candidate, float]:
        """The best candidate with other `opinions` added, and the chance that it is right."""
        if len(candidates) == 1:
            return next(iter(candidates)), 1.0
        scores = self(matrix(candidates))
        share, best = (scores[:-1] + opinions).softmax(0).max(0)
        return list(candidates)[best], float(share * (1 - scores[-1].exp()))

    @staticmethod
    def of(arrays: Arrays) -> Ranker:
        ranker = Ranker(arrays["own.weight"].shape[1])
        load_weights(ranker, arrays)
        return ranker

    def fit(self, choices: Sequence[Choice]) -> None:
        def loss(batch: Sequence[Choice]) -> Tensor:
            scores = self(torch.stack([choice.candidates for choice in batch]))
            right = torch.tensor([choice.right for choice in batch])
            return nn.functional.nll_loss(scores, right, reduction="sum")

        steps = [
            batch
            for seed in range(_EPOCHS)
            for batch in batches(choices, lambda it: len(it.candidates), _BATCH_CANDIDATES, seed)
        ]
        optimise(self, steps, loss, _RATE)
