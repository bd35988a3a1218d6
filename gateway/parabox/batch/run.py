"""Runs one shard of a batch, or what is left of it."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from parabox.batch.folder import PART_SIZE, BatchFolder, Manifest
from parabox.batch.shard import Shard
from parabox.corpus import Corpus
from parabox.item import Item
from parabox.settings import Settings
from parabox.stages import Stages
from parabox.summary import Summary
from parabox.tasks import Project
from parabox.workers import chunks, map_in_order
from parabox_core.document import Document
from parabox_core.formats import read_texts
from parabox_core.result import Result


class _Part(NamedTuple):
    number: int
    items: Sequence[Item | Result] | None
    """None if an earlier run finished the part."""


@dataclass
class _PartTask:
    project: Project
    folder: BatchFolder

    def __call__(self, part: _Part) -> Summary:
        if part.items is None:
            return Summary.of(self.folder.read_part(part.number))
        lines, summary = self.project(part.items)
        self.folder.write_part(part.number, lines)
        return summary


def run_batch(
    corpus: Corpus, folder: BatchFolder, shard: Shard, settings: Settings, workers: int
) -> Iterator[Summary]:
    """The summary of each of the shard's parts, once it is on disk."""
    stretches = chunks(corpus.items(), PART_SIZE)
    # Input that cannot be paired is refused here, before the folder is touched.
    first = next(stretches)
    manifest = _manifest(corpus, settings, automatic=any(map(_is_plain_text, first)))
    folder.claim(manifest)
    parts = (
        _Part(number, None if folder.has_part(number) else items)
        for number, items in enumerate(chain([first], stretches))
        if shard.owns(number)
    )
    yield from map_in_order(_PartTask(Project(settings, "jsonl"), folder), parts, workers)
    # Another batch may have claimed the empty folder at the same moment.
    folder.claim(manifest)
    folder.remove_spent_drafts()


def expected_size(corpus: Corpus, shard: Shard) -> int:
    """How many documents the shard has, if there is one for each translation."""
    rows = enumerate(read_texts(corpus.translations, corpus.language))
    return sum(shard.owns(index // PART_SIZE) for index, _ in rows)


def _is_plain_text(item: Item | Result) -> bool:
    return (
        isinstance(item, Item) and isinstance(item.source, Document) and not item.source.sentences
    )


def _manifest(corpus: Corpus, settings: Settings, automatic: bool) -> Manifest:
    return Manifest(
        _digest(corpus.source),
        _digest(corpus.translations),
        _digest(corpus.corrections) if corpus.corrections else None,
        corpus.language,
        corpus.names.value,
        Stages(settings).versions(corpus.language, automatic),
    )


def _digest(path: Path) -> str:
    """Of a file, or of the English files in a release folder."""
    digest = hashlib.sha256()
    for member in sorted(path.rglob("en.*")) if path.is_dir() else [path]:
        with member.open("rb") as file:
            digest.update(member.relative_to(path).as_posix().encode())
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()
