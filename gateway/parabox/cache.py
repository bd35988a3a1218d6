"""Results in Redis. A result is the same whether or not it came from there."""

import hashlib
from collections.abc import Sequence

import msgspec

from parabox.item import Item
from parabox.pipeline import Pipeline
from parabox.settings import Settings
from parabox.store import Store
from parabox_core import __version__
from parabox_core.errors import Failure, ParaboxError
from parabox_core.formats import jsonl
from parabox_core.formats.records import FORMAT_VERSION, ReasonRecord
from parabox_core.languages import normalise_language
from parabox_core.result import Status


class Outline(msgspec.Struct):
    """The few fields of a result's line that can be read without building the result."""

    status: Status
    reason: ReasonRecord | None
    models: dict[str, str]


outline = msgspec.json.Decoder(Outline).decode


class ResultCache:
    def __init__(self, settings: Settings) -> None:
        self.store = Store(settings)
        self._seconds = settings.cache_seconds

    def lines(self, pipeline: Pipeline, items: Sequence[Item]) -> list[str]:
        """Each item's result as a line of JSON, without the newline."""
        if not (self.store.is_set and self._seconds and items):
            return _project(pipeline, items)
        keys = [_key(pipeline, item) for item in items]
        replies = self.store.run(lambda redis: redis.mget(keys))
        stored = enumerate(replies[0] if replies else ())
        lines = {n: line for n, line in stored if line and _is_current(pipeline, line)}
        missing = [n for n in range(len(items)) if n not in lines]
        lines |= zip(missing, _project(pipeline, [items[n] for n in missing]), strict=True)
        # An error may come from a passing fault, and is quick to find again.
        new = [n for n in missing if outline(lines[n]).status is not Status.ERROR]
        self.store.run(lambda redis: [redis.set(keys[n], lines[n], self._seconds) for n in new])
        return [lines[n] for n in range(len(items))]


def _project(pipeline: Pipeline, items: Sequence[Item]) -> list[str]:
    return [jsonl.write(result).removesuffix("\n") for result in pipeline.project_batch(items)]


def _key(pipeline: Pipeline, item: Item) -> str:
    """A stage's version covers its settings, such as the encoder."""
    try:
        versions: object = pipeline.stages.versions(normalise_language(item.language))
    except ParaboxError as error:
        versions = Failure.of(error)
    digest = hashlib.sha256(repr((__version__, versions, item)).encode()).hexdigest()
    return f"parabox:result:{FORMAT_VERSION}:{digest}"


def _is_current(pipeline: Pipeline, line: str) -> bool:
    """The key lacks the annotator's version, since only a result tells whether it was used."""
    try:
        used = outline(line).models.get("annotator")
    except msgspec.DecodeError:
        return False
    return used is None or used == pipeline.stages.annotator.version("en")
