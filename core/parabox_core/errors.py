"""The two ways in which things go wrong: for a whole call, or for one item of a batch."""

from dataclasses import dataclass
from importlib import import_module
from types import ModuleType


class ParaboxError(Exception):
    """A fault that the user can mend. Its text names the cause and, where known, the place."""

    def __init__(self, cause: str, file: str | None = None, line: int | None = None) -> None:
        super().__init__(cause, file, line)
        self.cause = cause
        self.file = file
        self.line = line

    def __str__(self) -> str:
        place = ", ".join(filter(None, [self.file, self.line and f"line {self.line}"]))
        return f"{place}: {self.cause}" if place else self.cause


class LimitError(ParaboxError):
    """The input is past a stated limit."""


class StageUnavailableError(ParaboxError):
    """A stage that runs as its own service did not answer."""


@dataclass(frozen=True, slots=True)
class Failure:
    """Stands in a batch for the one item that could not be read or processed."""

    code: str
    message: str
    id: str = ""


def import_extra(module: str, extra: str) -> ModuleType:
    """Import an optional dependency, or name the command that installs it."""
    try:
        return import_module(module)
    except ImportError as error:
        command = f"pip install '.[{extra}]'"
        raise ParaboxError(
            f"{module} is not installed: run {command} in parabox's checkout"
        ) from error
