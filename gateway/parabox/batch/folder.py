"""A batch folder: `batch.json`, which says what the results are of, and their numbered parts.

Part N always holds the same stretch of the input, whichever shard or run writes it. A file
appears under its own name only once it is whole and on disk.
"""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

import msgspec

from parabox_core.errors import Failure, ParaboxError
from parabox_core.formats import read_results
from parabox_core.result import Result

FORMAT_VERSION = 1
PART_SIZE = 100


class Manifest(msgspec.Struct, frozen=True):
    source: str
    translations: str
    corrections: str | None
    """These three are digests of the files."""
    language: str
    names: str
    models: dict[str, str]
    part_size: int = PART_SIZE
    format_version: int = FORMAT_VERSION


class BatchFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._manifest = path / "batch.json"

    def claim(self, manifest: Manifest) -> None:
        """Make the folder this batch's, or refuse it if it is another's."""
        # Parts are looked for first: another shard writes the manifest before its first part.
        has_results = any(self.path.glob("*.jsonl"))
        if not self._manifest.exists():
            if has_results:
                raise self._refusal("results that are not a batch's")
            self._write(self._manifest, [msgspec.json.format(msgspec.json.encode(manifest))])
        try:
            found = msgspec.json.decode(self._manifest.read_bytes(), type=Manifest)
        except msgspec.DecodeError as error:
            raise ParaboxError(
                f"this is not a batch's manifest: {error}", str(self._manifest)
            ) from None
        fields = Manifest.__struct_fields__
        if others := [name for name in fields if getattr(found, name) != getattr(manifest, name)]:
            raise self._refusal(f"the results of a batch that differs in: {', '.join(others)}")

    def has_part(self, number: int) -> bool:
        return self._part(number).exists()

    def write_part(self, number: int, lines: Iterable[str]) -> None:
        self._write(self._part(number), map(str.encode, lines))

    def read_part(self, number: int) -> Iterator[Result]:
        return _results_in(self._part(number))

    def results(self) -> Iterator[Result]:
        """All that is there so far, in input order."""
        if not self._manifest.exists():
            raise ParaboxError("this is not a batch folder: it has no batch.json", str(self.path))
        for path in sorted(self.path.glob("part-*.jsonl")):
            yield from _results_in(path)

    def remove_spent_drafts(self) -> None:
        """A killed run leaves a draft. Once its file exists, no run needs it."""
        for draft in self.path.glob(".*.draft"):
            if (self.path / draft.name[1:].rsplit(".", 2)[0]).exists():
                draft.unlink(missing_ok=True)

    def _part(self, number: int) -> Path:
        return self.path / f"part-{number:07}.jsonl"

    def _write(self, path: Path, content: Iterable[bytes]) -> None:
        draft = path.with_name(f".{path.name}.{uuid4().hex}.draft")
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            with draft.open("wb") as file:
                file.writelines(content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        except OSError as error:
            with suppress(OSError):
                draft.unlink()
            # Another run may have written the file first, and removed this draft as spent.
            if not path.exists():
                cause = f"cannot write: {error.strerror}. Finished parts are kept: rerun to resume"
                raise ParaboxError(cause, str(path)) from error

    def _refusal(self, content: str) -> ParaboxError:
        return ParaboxError(f"this folder holds {content}; choose another --out", str(self.path))


def _results_in(path: Path) -> Iterator[Result]:
    for result in read_results(path):
        if isinstance(result, Failure):
            raise ParaboxError(f"{result.message}; delete this part and rerun the batch")
        yield result
