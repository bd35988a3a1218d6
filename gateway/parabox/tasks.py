"""The work that a command does on one chunk of its input, in whichever process takes it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from typing import Generic, NamedTuple, TypeVar

from parabox.api import Api
from parabox.item import Item
from parabox.output import render
from parabox.pipeline import Pipeline
from parabox.settings import Settings
from parabox.summary import Summary
from parabox_core.document import Document
from parabox_core.result import Result

Input = TypeVar("Input")


class Output(NamedTuple):
    """Text and counts are all that leave a worker, since results are slow to pickle."""

    texts: list[str]
    summary: Summary


@dataclass
class Task(ABC, Generic[Input]):
    settings: Settings
    format: str
    server: str | None = None

    @cached_property
    def api(self) -> Api:
        if self.server is None:
            return Pipeline(self.settings)
        client: Api = import_module("parabox.client").Client(self.server)
        return client

    def __call__(self, chunk: Sequence[Input | Result]) -> Output:
        """An item that is a result already, because it could not be read, keeps its place."""
        done = iter(self.results([item for item in chunk if not isinstance(item, Result)]))
        results = [item if isinstance(item, Result) else next(done) for item in chunk]
        return Output([render(result, self.format) for result in results], Summary.of(results))

    @abstractmethod
    def results(self, items: list[Input]) -> list[Result]: ...


class Project(Task[Item]):
    def results(self, items: list[Item]) -> list[Result]:
        return self.api.project_batch(items)


class Box(Task[Document]):
    def results(self, items: list[Document]) -> list[Result]:
        return self.api.box_batch(items)


class Annotate(Task[Document]):
    def results(self, items: list[Document]) -> list[Result]:
        return self.api.annotate_batch(items)
