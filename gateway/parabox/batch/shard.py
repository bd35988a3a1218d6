"""Which parts of a batch are this run's."""

import os
import re
from typing import NamedTuple

from parabox_core.errors import ParaboxError


class Shard(NamedTuple):
    number: int = 0
    of: int = 1

    def owns(self, part: int) -> bool:
        return part % self.of == self.number


def read_shard(option: str | None) -> Shard:
    """From `I/N`. A Kubernetes Indexed Job gives I, and `PARABOX_SHARDS` or a bare `N` the rest."""
    index = os.environ.get("JOB_COMPLETION_INDEX")
    if option is None and index is None:
        return Shard()
    text = option or os.environ.get("PARABOX_SHARDS", "")
    if "/" not in text and index is not None:
        if not text:
            raise ParaboxError(
                "JOB_COMPLETION_INDEX is set, but not the number of shards: "
                "set PARABOX_SHARDS to the Job's completions, or give --shard"
            )
        text = f"{index}/{text}"
    match = re.fullmatch(r"([0-9]{1,9})/([0-9]{1,9})", text)
    if not match or int(match[1]) >= int(match[2]):
        raise ParaboxError(f"the shard '{text}' is not I/N, with I from 0 to N-1")
    return Shard(int(match[1]), int(match[2]))
