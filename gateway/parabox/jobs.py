"""The progress of batch jobs, which each shard leaves in Redis for the gateway to show."""

import re
from collections import Counter
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import TYPE_CHECKING

from pydantic import BaseModel, Field

from parabox.settings import Settings
from parabox.store import Store
from parabox_core.errors import ParaboxError, StageUnavailableError

if TYPE_CHECKING:
    from redis.client import Pipeline

FORMAT_VERSION = 1
KEEP_SECONDS = 7 * 86_400
NAME_PATTERN = r"^[A-Za-z0-9][A-Za-z0-9_.-]{0,127}$"


class Shard(BaseModel):
    index: int
    of: int = Field(description="How many shards the job has.")
    statuses: dict[str, int] = Field(description="Documents done, by status.")
    total: int | None = Field(description="How many documents the shard has, if known.")
    finished: bool
    updated: datetime


class Job(BaseModel):
    name: str
    finished: bool = Field(description="Whether every shard has finished.")
    done: int
    total: int | None = Field(description="Known once every shard has given its own.")
    statuses: dict[str, int]
    shards: list[Shard] = Field(description="Those that have started.")


def job_name(text: str) -> str:
    """A job's name, made from any text."""
    return "-".join(re.findall(r"[A-Za-z0-9][A-Za-z0-9_.]*", text))[:128] or "batch"


class Progress:
    """Reports one shard's progress. Without Redis, or while it is down, this does nothing."""

    def __init__(self, settings: Settings, name: str, shard: int = 0, shards: int = 1) -> None:
        if not re.fullmatch(NAME_PATTERN, name):
            raise ParaboxError("a job's name is up to 128 letters, digits and any of _ . -")
        self._store = Store(settings)
        self._key, self._index, self._of = _key(name), shard, shards

    def report(
        self, statuses: Mapping[str, int], total: int | None = None, finished: bool = False
    ) -> None:
        """Give the shard's counts so far. They replace its earlier ones, so a rerun is safe."""
        shard = Shard(
            index=self._index,
            of=self._of,
            statuses=dict(statuses),
            total=sum(statuses.values()) if finished else total,
            finished=finished,
            updated=datetime.now(UTC),
        )

        def write(redis: "Pipeline") -> None:
            redis.hset(self._key, str(self._index), shard.model_dump_json())
            redis.expire(self._key, KEEP_SECONDS)

        self._store.run(write)


def read_job(store: Store, name: str) -> Job | None:
    replies = store.run(lambda redis: redis.hvals(_key(name)))
    if replies is None:
        raise StageUnavailableError("Redis, which holds the jobs' progress, does not answer")
    reports = [Shard.model_validate_json(text) for text in replies[0]]
    if not reports:
        return None
    # An earlier run under this name may have had another number of shards.
    count = max(reports, key=lambda shard: shard.updated).of
    shards = sorted((s for s in reports if s.of == count), key=lambda shard: shard.index)
    statuses = sum((Counter(shard.statuses) for shard in shards), Counter[str]())
    totals = [shard.total for shard in shards if shard.total is not None]
    return Job(
        name=name,
        finished=sum(shard.finished for shard in shards) == count,
        done=statuses.total(),
        total=sum(totals) if len(totals) == count else None,
        statuses=statuses,
        shards=shards,
    )


def _key(name: str) -> str:
    return f"parabox:job:{FORMAT_VERSION}:{name}"
