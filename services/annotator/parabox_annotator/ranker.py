"""A small network that picks one of several candidates, each described by some numbers."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn

from parabox_annotator.optimising import batches, load_weights, optimise
from parabox_annotator.storage import Arrays

_WIDTH = 48
_BATCH_CANDIDATES = 384
_EPOCHS = 8
_RATE = 6e-3


class Choice(NamedTuple):
    candidates: Tensor
    right: int


class Ranker(nn.Module):  # type: ignore[misc]
    def __init__(self, features: int) -> None:
        super().__init__()
        self.own = nn.Linear(features, _WIDTH)
        self.compared = nn.Linear(2 * _WIDTH, _WIDTH)
        self.score = nn.Linear(_WIDTH, 1)

    def forward(self, candidates: Tensor) -> Tensor:
        """Each candidate's log-probability, judged beside the best that its rivals show."""
        own = self.own(candidates).relu()
        best = own.amax(-2, keepdim=True).expand_as(own)
        compared = self.compared(torch.cat([own, best], -1)).relu()
        return self.score(compared).squeeze(-1).log_softmax(-1)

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
