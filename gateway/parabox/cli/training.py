"""The command `train`."""

import logging
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from parabox.cli.console import say
from parabox.training import Step
from parabox_core.languages import normalise_language


def train(
    data: Annotated[
        Path,
        Argument(metavar="DATA", exists=True, file_okay=False, help="See docs/training.md."),
    ],
    out: Annotated[Path, Option(metavar="DIR", help="The folder to name in PARABOX_MODELS.")],
    lang: Annotated[
        list[str] | None, Option("--lang", help="Repeatable. By default each one that DATA has.")
    ] = None,
    stage: Annotated[
        list[Step] | None, Option(help="Repeatable. By default all but the annotator.")
    ] = None,
    replace: Annotated[
        bool, Option("--replace", help="Replace a shipped model even with one from less data.")
    ] = False,
) -> None:
    """Train models from a data folder."""
    from parabox.training.steps import run

    log = logging.getLogger("parabox")
    log.setLevel(logging.INFO)
    log.addHandler(logging.StreamHandler())
    steps = stage or [step for step in Step if step is not Step.ANNOTATOR]
    run(data, out, list(map(normalise_language, lang or ())), steps, replace)
    say(f"To use these models, set PARABOX_MODELS={out.resolve()}")
