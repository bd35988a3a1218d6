"""Every feature through every interface, in sentences a second on one core."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from tempfile import mkdtemp
from typing import NamedTuple

from inputs import write_corpus
from running import command, gateway, in_new_process, seconds

from parabox import Client, Document, Item, Pipeline, Result
from parabox.api import Api
from parabox.inputs import pretokenised
from parabox_core.formats import write_results
from parabox_core.stages import Pair


@dataclass
class Sample:
    """German pairs, in the form that each feature takes."""

    items: Sequence[Item]
    scratch: Path

    def __post_init__(self) -> None:
        self.sources = [item.source for item in self.items]
        self.texts = [Document("", "de", item.translation) for item in self.items]
        self.sentences = sum(len(source.sentences) for source in self.sources)
        self.results = [result for result in Pipeline().project_batch(self.items) if result.drs]
        self.pairs = [
            Pair(_as_one_sentence(result.source), _as_one_sentence(result.document))
            for result in self.results
        ]

    @cached_property
    def files(self) -> dict[str, Path]:
        folder = Path(mkdtemp(dir=self.scratch))
        source, translations = write_corpus(self.items, len(self.items), folder)
        english = [Result(r.source, r.status, drs=r.source_drs) for r in self.results]
        write_results(english, "clf", folder / "en.clf")
        write_results(self.results, "clf", folder / "de.clf")
        lines = (f"{source.text}\t{target.text}\n" for source, target in self.pairs)
        (folder / "tokens.tsv").write_text("".join(lines), "utf-8")
        made = {name: folder / name for name in ("en.clf", "de.clf", "tokens.tsv", "out")}
        return {"en.conll": source, "de.tsv": translations, **made}


def _as_one_sentence(document: Document) -> Document:
    forms = [token.form for token in document.tokens if not token.is_empty_element]
    return pretokenised(forms, document.language)


class Feature(NamedTuple):
    call: Callable[[Api, Sample], object] | None
    command: str


FEATURES = {
    "project": Feature(
        lambda api, s: api.project_batch(s.items), "project en.conll de.tsv --to de"
    ),
    "batch": Feature(None, "batch en.conll de.tsv --to de --workers 1 --out out"),
    "box": Feature(lambda api, s: api.box_batch(s.sources), "box en.conll"),
    "segment": Feature(lambda api, s: api.segment_batch(s.texts), "segment de.tsv --lang de"),
    "align": Feature(lambda api, s: api.align_batch(s.pairs), "align tokens.tsv --to de"),
    "compare": Feature(
        lambda api, s: [api.compare(result.drs, result.source_drs) for result in s.results],
        "compare de.clf en.clf",
    ),
    "annotate": Feature(lambda api, s: api.annotate_batch(s.texts), "annotate de.tsv --lang de"),
}


def table(samples: dict[str, Sample], single: Sample, neural: bool) -> Iterator[str]:
    """`single` is one pair: it loads the models, and tells how long a command takes to start."""
    features = {name: each for name, each in FEATURES.items() if neural or name != "annotate"}
    yield "| feature | input | Python | command | REST, embedded | REST, over gRPC |"
    yield "|---|---|--:|--:|--:|--:|"
    for name, feature in features.items():
        start_up = _command_seconds(feature, single)
        for kind, sample in samples.items():
            python, *rest = _api_seconds(name, sample, single) if feature.call else (0, 0, 0)
            times = python, _command_seconds(feature, sample) - start_up, *rest
            rates = (f"{sample.sentences / time:,.0f}" if time > 0 else "" for time in times)
            yield f"| {name} | {kind} | {' | '.join(rates)} |"


def _api_seconds(name: str, sample: Sample, single: Sample) -> Iterator[float]:
    """In Python and over REST, each in new processes, whose caches know nothing of the sample."""
    yield in_new_process(_call_seconds, name, None, sample, single)
    for over_grpc in (False, True):
        with gateway(over_grpc, name == "annotate") as url:
            yield _call_seconds(name, url, sample, single)


def _call_seconds(name: str, url: str | None, sample: Sample, single: Sample) -> float:
    call, api = FEATURES[name].call, Client(url) if url else Pipeline()
    call(api, single)
    return seconds(lambda: call(api, sample))


def _command_seconds(feature: Feature, sample: Sample) -> float:
    return command(*(sample.files.get(word, word) for word in feature.command.split())).seconds
