"""The one training loop, and weights as arrays."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import TypeVar

import torch
from torch import Tensor, nn

from parabox_annotator.storage import Arrays

_Item = TypeVar("_Item")
_WARM_UP = 0.05


def batches(
    items: Iterable[_Item], length: Callable[[_Item], int], rows: int, seed: int
) -> list[list[_Item]]:
    """Shuffled batches of about `rows` rows. A batch's items have one length, so no padding."""
    random = Random(seed)
    by_length = defaultdict(list)
    for item in items:
        by_length[length(item)].append(item)
    made = []
    for size, group in by_length.items():
        random.shuffle(group)
        count = min(len(group), -(-len(group) * size // rows))
        made += [group[start::count] for start in range(count)]
    random.shuffle(made)
    return made


def optimise(
    module: nn.Module, steps: Sequence[_Item], loss: Callable[[_Item], Tensor], rate: float
) -> None:
    """Take one step on each batch, at a rate that rises quickly and then falls to nothing."""
    optimiser = torch.optim.AdamW(
        module.parameters(), rate, betas=(0.9, 0.98), weight_decay=0.05, fused=True
    )
    module.train()
    for number, batch in enumerate(steps):
        progress = (number + 0.5) / len(steps)
        optimiser.param_groups[0]["lr"] = rate * min(progress / _WARM_UP, 1 - progress)
        optimiser.zero_grad()
        loss(batch).backward()
        optimiser.step()
    module.eval()


def weights_of(module: nn.Module) -> Arrays:
    return {name: weights.numpy() for name, weights in module.state_dict().items()}


def load_weights(module: nn.Module, arrays: Arrays) -> None:
    try:
        module.load_state_dict({name: torch.tensor(array) for name, array in arrays.items()})
    except RuntimeError as error:
        raise ValueError("its weights do not fit the network") from error
    module.eval()
