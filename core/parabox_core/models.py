"""Where a stage finds its model files: the user's folder first, then the package."""

import hashlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from parabox_core import __version__
from parabox_core.errors import SetupError


@dataclass(frozen=True)
class ModelStore:
    """The files `<user>/<stage>/<name>`, over the files `<shipped>/<name>`.

    A file's name starts with its language and a dot, or with `any.` if it serves them all.
    """

    stage: str
    shipped: Path
    user: Path | None = None

    def __post_init__(self) -> None:
        if self.user and not self.user.is_dir():
            raise SetupError("this models folder does not exist", str(self.user))

    def files(self) -> dict[str, Path]:
        folders = [self.shipped, *([self.user / self.stage] if self.user else [])]
        return {path.name: path for folder in folders for path in sorted(folder.glob("*.*"))}

    def find(self, name: str) -> Path | None:
        return self.files().get(name)

    def languages(self) -> list[str]:
        return sorted({name.partition(".")[0] for name in self.files()} - {"any"})

    def version(self, language: str) -> str:
        """The release, and a digest of the files that serve `language`."""
        return _version(self, language)


@cache
def _version(store: ModelStore, language: str) -> str:
    digest = hashlib.sha256()
    for name, path in sorted(store.files().items()):
        if name.partition(".")[0] in (language, "any"):
            digest.update(path.read_bytes())
    return f"{__version__}+{digest.hexdigest()[:12]}"


def check_format_version(found: int, supported: int, path: Path) -> None:
    if found != supported:
        cause = f"this model has format version {found}, and this release reads {supported}"
        raise SetupError(cause, str(path))
