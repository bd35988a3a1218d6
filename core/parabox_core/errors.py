"""The two ways in which things go wrong: for a whole call, or for one item of a batch."""

import logging
import traceback
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TypeVar

_Item = TypeVar("_Item")
_Answer = TypeVar("_Answer")


class ParaboxError(Exception):
    """A fault that the user can mend. Its text names the cause and, where known, the place."""

    def __init__(self, cause: str, file: str | None = None, line: int | None = None) -> None:
        super().__init__(cause, file, line)
        self.cause = cause
        self.file = file
        self.line = line

    def __str__(self) -> str:
        place = ", ".join(filter(None, [self.file, f"line {self.line}" if self.line else None]))
        return f"{place}: {self.cause}" if place else self.cause


class LimitError(ParaboxError):
    """The input is past a stated limit."""


class SetupError(ParaboxError):
    """An extra, a model or a setting is missing or unusable, so no item of a call can succeed."""


class StageUnavailableError(ParaboxError):
    """A stage that runs as its own service did not answer."""


@dataclass(frozen=True, slots=True)
class Failure:
    """Stands in a batch for the one item that could not be read or processed."""

    code: str
    message: str
    id: str = ""

    @staticmethod
    def of(error: Exception, id: str = "") -> "Failure":
        """The failure of the item that raised `error`. An error of the whole call is raised on."""
        if isinstance(error, SetupError | StageUnavailableError):
            raise error
        if isinstance(error, ParaboxError):
            return Failure("limit" if isinstance(error, LimitError) else "input", str(error), id)
        # The error's own text may quote the user's, which stays out of logs.
        frame = traceback.extract_tb(error.__traceback__)[-1]
        fault = f"{type(error).__name__} in {Path(frame.filename).name}, line {frame.lineno}"
        logging.getLogger("parabox").error("internal fault: %s", fault)
        return Failure(
            "internal", f"a fault in parabox, which we would like to hear of: {fault}", id
        )

    def error(self) -> ParaboxError:
        """The failure as something to raise."""
        return (LimitError if self.code == "limit" else ParaboxError)(self.message)


def attempt_each(
    work: Callable[[_Item], _Answer], items: Iterable[_Item | Failure]
) -> list[_Answer | Failure]:
    """Work on each item, so that a bad one costs no other its answer. A failure stays one."""
    answers: list[_Answer | Failure] = []
    for item in items:
        try:
            answers.append(item if isinstance(item, Failure) else work(item))
        except Exception as error:
            answers.append(Failure.of(error))
    return answers


def import_extra(module: str, extra: str) -> ModuleType:
    """Import an optional dependency, or name the command that installs it."""
    try:
        return import_module(module)
    except ImportError as error:
        command = f"pip install '.[{extra}]'"
        raise SetupError(
            f"{module} is not installed: run {command} in parabox's checkout"
        ) from error
