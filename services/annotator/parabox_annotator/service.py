"""The annotator stage."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, NamedTuple

from parabox_annotator.examples import Word
from parabox_core.document import Document, Token
from parabox_core.errors import Failure, LimitError, ParaboxError, attempt_each, import_extra
from parabox_core.limits import MAX_SENTENCE_TOKENS
from parabox_core.models import ModelStore

if TYPE_CHECKING:
    from parabox_annotator.library import Library
    from parabox_annotator.model import Model
    from parabox_core.encoder import Vectors

_DOCUMENTS_AT_ONCE = 256


def open_library(models: Path | None) -> Library:
    """The models, or an error that names the extra which they need."""
    for module in ("torch", "safetensors", "text_to_num"):
        import_extra(module, "neural")
    from parabox_annotator.library import Library

    return Library(_store(models))


def _store(models: Path | None) -> ModelStore:
    return ModelStore("annotator", Path(__file__).parent / "models", models)


class _Job(NamedTuple):
    document: Document
    model: Model
    sentences: list[list[Token]]
    vectors: list[Vectors]


class AnnotatorService:
    """Gives tokenised text every layer and a derivation. The boxer then finds the antecedents."""

    def __init__(self, models: Path | None = None) -> None:
        self._store = _store(models)
        self._lock = Lock()
        self._opened: Library | None = None

    def version(self, language: str) -> str:
        return self._store.version(language)

    def load(self) -> None:
        for language in self._library.languages():
            self._library.encode(self._library.model(language).encoder, [])

    def annotate(self, documents: Sequence[Document]) -> list[Document | Failure]:
        answers: list[Document | Failure] = []
        for start in range(0, len(documents), _DOCUMENTS_AT_ONCE):
            jobs = attempt_each(self._prepare, documents[start : start + _DOCUMENTS_AT_ONCE])
            self._encode([job for job in jobs if isinstance(job, _Job)])
            answers += attempt_each(_annotate, jobs)
        return answers

    @property
    def _library(self) -> Library:
        with self._lock:
            self._opened = self._opened or open_library(self._store.user)
            return self._opened

    def _prepare(self, document: Document) -> _Job:
        sentences = [
            words
            for sentence in document.sentences
            if (words := [token for token in sentence.tokens if not token.is_empty_element])
        ]
        if not sentences:
            raise ParaboxError("the document has no tokens")
        if (longest := max(map(len, sentences))) > MAX_SENTENCE_TOKENS:
            raise LimitError(
                f"a sentence has {longest:,} tokens, and the limit is {MAX_SENTENCE_TOKENS}"
            )
        return _Job(document, self._library.model(document.language), sentences, [])

    def _encode(self, jobs: Sequence[_Job]) -> None:
        """Fill in the jobs' vectors. The encoder is much faster on many sentences at once."""
        by_encoder: dict[str, list[tuple[_Job, list[Token]]]] = defaultdict(list)
        for job in jobs:
            by_encoder[job.model.encoder] += [(job, tokens) for tokens in job.sentences]
        for encoder, sentences in by_encoder.items():
            words = [[Word.of(token) for token in tokens] for _, tokens in sentences]
            for (job, _), vectors in zip(
                sentences, self._library.encode(encoder, words), strict=True
            ):
                job.vectors.append(vectors)


def _annotate(job: _Job | Failure) -> Document | Failure:
    if isinstance(job, Failure):
        return job
    sentences = tuple(
        sentence
        for tokens, vectors in zip(job.sentences, job.vectors, strict=True)
        for sentence in job.model.annotate(tokens, vectors)
    )
    document = job.document
    return Document(document.id, document.language, document.text, sentences, automatic=True)
