"""The commands that run one stage: `box`, `annotate`, `segment` and `align`."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Annotated, TypeVar

from typer import Exit, Option

from parabox.cli import options
from parabox.cli.console import conclude, say
from parabox.cli.options import Format
from parabox.cli.streaming import CHUNK_SIZE, stream
from parabox.inputs import pretokenised
from parabox.output import LEXICAL
from parabox.pipeline import Pipeline
from parabox.settings import load_settings
from parabox.tasks import Annotate, Box
from parabox.workers import chunks
from parabox_core.alignment import Alignment
from parabox_core.document import Document
from parabox_core.errors import Failure, ParaboxError
from parabox_core.formats import read_documents, read_texts, write_rendered
from parabox_core.formats.files import name_of, read_lines
from parabox_core.formats.spelling import word
from parabox_core.result import Result
from parabox_core.stages import Pair

Request = TypeVar("Request")
Answer = TypeVar("Answer")


def box(
    file: options.FileArgument,
    format: options.FormatOption = Format.clf,
    output: options.OutputPath = None,
    lang: options.Lang = "en",
    workers: options.Workers = 1,
    server: options.Server = None,
    lexical: Annotated[
        bool, Option("--lexical", help="Show each token's lambda-DRS instead.")
    ] = False,
) -> None:
    """Build DRSs from token layers, in any language."""
    task = Box(load_settings(), LEXICAL if lexical else format.value, server)
    conclude(stream(task, _or_results(read_documents(file, lang), lang), output, workers))


def annotate(
    file: options.FileArgument,
    lang: options.Lang,
    format: options.FormatOption = Format.conll,
    output: options.OutputPath = None,
    workers: options.Workers = 1,
    server: options.Server = None,
) -> None:
    """Give raw text its layers and DRSs, with no source."""
    task = Annotate(load_settings(), format.value, server)
    conclude(stream(task, _or_results(read_texts(file, lang), lang), output, workers))


def segment(
    file: options.FileArgument,
    lang: options.Lang,
    output: options.OutputPath = None,
    offsets: Annotated[
        bool, Option("--offsets", help="A line a token: id, sentence, start, end, token.")
    ] = False,
) -> None:
    """Split raw text into tokens: a line a sentence, after its document's id."""

    def lines(document: Document) -> Iterator[str]:
        id = word(document.id)
        for number, (tokens, _) in enumerate(document.sentences):
            if offsets:
                yield from (f"{id}\t{number}\t{t.start}\t{t.end}\t{t.form}\n" for t in tokens)
            else:
                yield f"{id}\t{' '.join(token.form for token in tokens)}\n"

    texts = ((text.id, text) for text in read_texts(file, lang))
    _write_each(Pipeline().segment_batch, texts, lambda found: "".join(lines(found)), "", output)


def align(
    file: options.FileArgument,
    to: options.To,
    output: options.OutputPath = None,
    encoder: options.Encoder = None,
) -> None:
    """Link tokens: "English<TAB>translation" lines in, one Pharaoh line each out."""

    def pairs() -> Iterator[tuple[str, Pair | Failure]]:
        for number, line in enumerate(read_lines(file), 1):
            if line.strip():
                yield f"{name_of(file)}, line {number}", _pair(line, to)

    def pharaoh(alignment: Alignment) -> str:
        return " ".join(f"{link.source}-{link.target}" for link in alignment.best_links()) + "\n"

    _write_each(Pipeline(encoder=encoder).align_batch, pairs(), pharaoh, "\n", output)


def _pair(line: str, language: str) -> Pair | Failure:
    english, _, rest = line.partition("\t")
    # Only a plain space parts tokens: numbers such as "1 000" hold other ones.
    sides = [list(filter(None, side.split(" "))) for side in (english, rest.partition("\t")[0])]
    if not all(sides):
        return Failure("input", "expected English tokens, a tab, and the translation's tokens")
    try:
        return Pair(pretokenised(sides[0], "en"), pretokenised(sides[1], language))
    except ParaboxError as error:
        return Failure.of(error)


def _or_results(items: Iterable[Document | Failure], language: str) -> Iterator[Document | Result]:
    for item in items:
        if isinstance(item, Failure):
            yield Result.of_failure(item, Document(item.id, language, ""))
        else:
            yield item


def _write_each(
    work: Callable[[Sequence[Request]], list[Answer | Failure]],
    named: Iterable[tuple[str, Request | Failure]],
    show: Callable[[Answer], str],
    placeholder: str,
    path: Path | None,
) -> None:
    """Write each answer; for a failure, the placeholder, a message, and in the end exit with 1."""
    failures = 0

    def texts() -> Iterator[str]:
        nonlocal failures
        for chunk in chunks(named, CHUNK_SIZE):
            answers = iter(work([item for _, item in chunk if not isinstance(item, Failure)]))
            for name, item in chunk:
                answer = item if isinstance(item, Failure) else next(answers)
                if isinstance(answer, Failure):
                    failures += 1
                    say(f"error: {name}: {answer.message}")
                yield placeholder if isinstance(answer, Failure) else show(answer)

    write_rendered(texts(), "text", path)
    if failures:
        raise Exit(1)
