"""The commands that project: `project`, `batch` and `report`."""

import shutil
import sys
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from typer import Argument, Option

from parabox.batch.folder import BatchFolder
from parabox.batch.report import write_report
from parabox.batch.run import expected_size, run_batch
from parabox.batch.shard import read_shard
from parabox.cli import options
from parabox.cli.console import conclude, progress
from parabox.cli.options import Format
from parabox.cli.streaming import stream
from parabox.corpus import Corpus
from parabox.item import Names
from parabox.settings import Settings, load_settings
from parabox.summary import Summary
from parabox.tasks import Project
from parabox.workers import available_cores
from parabox_core.errors import ParaboxError

_EVERY_CORE = available_cores()


def project(
    source: options.SourceArgument,
    translations: options.TranslationsArgument,
    to: options.To,
    format: options.FormatOption = Format.conll,
    output: options.OutputPath = None,
    workers: options.Workers = 1,
    encoder: options.Encoder = None,
    names: options.NamesOption = Names.SOURCE,
    corrections: options.CorrectionsPath = None,
    server: options.Server = None,
) -> None:
    """Give translations the layers, derivations and DRSs of their English sources."""
    settings = _settings(encoder, server)
    corpus = Corpus(source, translations, to, names, corrections)
    summary = stream(Project(settings, format.value, server), corpus.items(), output, workers)
    summary.conflicts += corpus.unused_corrections
    conclude(summary, suggest_encoder=not server and _could_use_encoder(settings))


def batch(
    source: options.SourceArgument,
    translations: options.TranslationsArgument,
    to: options.To,
    out: Annotated[Path, Option(metavar="DIR", help="The folder for the *.jsonl parts.")],
    shard: Annotated[
        str | None,
        Option(metavar="I/N", help="From 0. By default JOB_COMPLETION_INDEX/PARABOX_SHARDS."),
    ] = None,
    workers: options.Workers = _EVERY_CORE,
    encoder: options.Encoder = None,
    names: options.NamesOption = Names.SOURCE,
    corrections: options.CorrectionsPath = None,
    report: Annotated[Path | None, Option(help="Write an HTML report of the folder here.")] = None,
    job: Annotated[
        str | None, Option(help="The name under /v1/jobs. By default the folder's.")
    ] = None,
    allow_errors: Annotated[
        bool, Option("--allow-errors", help="Exit with 0 even if documents have errors.")
    ] = False,
) -> None:
    """Project a whole corpus into a folder. Run it again to resume."""
    from parabox.jobs import Progress, job_name

    settings, own, folder = _settings(encoder), read_shard(shard), BatchFolder(out)
    job_progress = Progress(settings, job or job_name(out.resolve().name), *own)
    summary = Summary()
    with ExitStack() as stack:
        source, translations = _on_disk(source, stack), _on_disk(translations, stack)
        corpus = Corpus(
            source, translations, to, names, corrections and _on_disk(corrections, stack)
        )
        total = expected_size(corpus, own)
        show = stack.enter_context(progress(total))
        for part in run_batch(corpus, folder, own, settings, workers):
            summary.update(part)
            show(summary.total)
            job_progress.report(_counts(summary), total)
    job_progress.report(_counts(summary), finished=True)
    if report:
        write_report(folder.results(), report)
    summary.conflicts += corpus.unused_corrections
    conclude(summary, _could_use_encoder(settings), allow_errors)


def report(
    folder: Annotated[Path, Argument(metavar="DIR", help="A batch's folder.")],
    output: Annotated[Path, Option("--output", "-o", help="The HTML file to write.")],
) -> None:
    """Write the report of a batch folder, over all its shards."""
    write_report(BatchFolder(folder).results(), output)


def _settings(encoder: str | None, server: str | None = None) -> Settings:
    settings = load_settings(encoder=encoder)
    if encoder and (server or settings.aligner):
        raise ParaboxError(
            "the aligner runs elsewhere, so set PARABOX_ENCODER there, not --encoder"
        )
    return settings


def _could_use_encoder(settings: Settings) -> bool:
    return settings.encoder == "off" and not settings.aligner


def _counts(summary: Summary) -> dict[str, int]:
    return {status.value: count for status, count in summary.statuses.items()}


def _on_disk(path: Path, stack: ExitStack) -> Path:
    """A batch reads its input more than once, so a pipe is copied to a file."""
    if str(path) != "-" and not path.is_fifo():
        return path
    copy = Path(stack.enter_context(TemporaryDirectory(prefix="parabox-"))) / "piped input"
    pipe = sys.stdin.buffer if str(path) == "-" else stack.enter_context(path.open("rb"))
    with copy.open("wb") as file:
        shutil.copyfileobj(pipe, file)
    return copy
