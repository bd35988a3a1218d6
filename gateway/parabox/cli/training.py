"""The command `train`."""

from enum import StrEnum
from importlib import import_module
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from parabox.api import or_raise
from parabox.cli.console import say
from parabox_core.errors import ParaboxError
from parabox_core.formats import read_results
from parabox_core.languages import normalise_language


class Step(StrEnum):
    """In the order of training: each step uses the models of those before it."""

    TOKENIZER = "tokenizer"
    ALIGNER = "aligner"
    SUPPORT = "support"
    PROJECTOR = "projector"
    ANNOTATOR = "annotator"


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
) -> None:
    """Train models from a data folder."""
    languages = [normalise_language(code) for code in lang] if lang else _languages_in(data)
    out.mkdir(parents=True, exist_ok=True)
    for step in Step:
        if step in stage if stage else step is not Step.ANNOTATOR:
            say(f"Training the {step} for {', '.join(languages)}")
            import_module(f"parabox.training.{step}").train(data, out, languages)
    say(f"To use these models, set PARABOX_MODELS={out.resolve()}")


def _languages_in(data: Path) -> list[str]:
    codes = {path.name[3:].partition(".")[0] for path in data.glob("bitext/en-*.tsv*")}
    codes |= {path.parent.name for path in data.glob("pairs/*/train.gold.conll")}
    for path in data.glob("corrected/*.jsonl"):
        codes |= {or_raise(result).document.language for result in read_results(path)}
    if not codes:
        raise ParaboxError(
            "there is no bitext/en-LANG.tsv here: name the language with --lang", str(data)
        )
    return sorted(map(normalise_language, codes))
