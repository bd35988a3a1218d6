"""Runs a task over a stream of documents, and writes the results in order."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TypeVar

from parabox import output
from parabox.cli.console import progress
from parabox.summary import Summary
from parabox.tasks import Task
from parabox.workers import chunks, map_in_order
from parabox_core.result import Result

Input = TypeVar("Input")

CHUNK_SIZE = 128


def stream(
    task: Task[Input], items: Iterable[Input | Result], path: Path | None, workers: int
) -> Summary:
    summary = Summary()

    def texts() -> Iterator[str]:
        with progress() as show:
            for rendered, counts in map_in_order(task, chunks(items, CHUNK_SIZE), workers):
                summary.update(counts)
                show(summary.total)
                yield from rendered

    output.write(texts(), task.format, path)
    return summary
