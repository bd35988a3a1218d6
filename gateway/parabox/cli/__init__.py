"""The `parabox` command."""

import os
import sys

import typer

from parabox.cli import demo, meaning, measuring, projecting, serving, stages, training
from parabox.cli.console import say
from parabox_core import __version__
from parabox_core.errors import ParaboxError
from parabox_core.memory import collect_rarely

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)

for command in (
    projecting.project,
    projecting.batch,
    projecting.report,
    stages.box,
    stages.annotate,
    stages.segment,
    stages.align,
    meaning.compare,
    meaning.check,
    measuring.evaluate,
    training.train,
    serving.serve,
    demo.demo,
):
    app.command()(command)


def _show_version(is_asked: bool) -> None:
    if is_asked:
        print(f"parabox {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: bool = typer.Option(False, "--version", callback=_show_version, help="Show it."),
) -> None:
    """Project Parallel Meaning Bank annotations from English onto a translation."""


def main() -> None:
    collect_rarely()
    try:
        app(prog_name="parabox")
    except (ParaboxError, OSError) as error:
        say(f"parabox: {error}")
        # Whatever standard output still holds could fail again, with a traceback, at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(2)
