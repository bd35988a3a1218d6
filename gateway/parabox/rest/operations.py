"""What each REST operation does with a batch of requests."""

from collections.abc import Callable, Sequence
from itertools import chain, groupby
from typing import Any, TypeAlias, TypeVar

from msgspec import Raw
from msgspec.structs import astuple

from parabox import wire
from parabox.cache import outline
from parabox.inputs import pretokenised
from parabox.item import Item
from parabox.rest.gateway import Gateway
from parabox_core.correction import Correction
from parabox_core.document import Document
from parabox_core.drs import Drs
from parabox_core.errors import Failure, ParaboxError, attempt_each
from parabox_core.formats import clf, jsonl
from parabox_core.formats.records import ClauseRecord
from parabox_core.languages import normalise_language
from parabox_core.limits import MAX_SENTENCE_TOKENS
from parabox_core.result import Result
from parabox_core.stages import Pair

T = TypeVar("T")
Request = TypeVar("Request")

Answers: TypeAlias = list[Any]
"""Each is a `Failure`, or is ready for `msgspec` to encode. A result is its `jsonl` line, `Raw`."""


def project(gateway: Gateway, requests: Sequence[wire.ProjectRequest]) -> Answers:
    def item(request: wire.ProjectRequest) -> Item:
        corrections = tuple(Correction(*astuple(each)) for each in request.corrections)
        source = _source(request.source, "en")
        return Item(
            source, request.translation, request.language, request.id, request.names, corrections
        )

    def failed(request: wire.ProjectRequest, failure: Failure) -> Raw:
        id = _id(request.source) if request.id is None else request.id
        return _line(
            Result.of_failure(failure, Document(id, request.language, request.translation))
        )

    def work(items: list[Item]) -> Answers:
        return list(map(Raw, gateway.cache.lines(gateway.pipeline, items)))

    lines = _readable(requests, item, work, failed)
    for line in lines:
        gateway.metrics.results.labels(outline(line).status).inc()
    return lines


def box(gateway: Gateway, requests: Sequence[wire.BoxRequest]) -> Answers:
    def read(request: wire.BoxRequest) -> tuple[str, Document | str]:
        language = normalise_language(request.language)
        return language, _source(request.source, language)

    def failed(request: wire.BoxRequest, failure: Failure) -> Raw:
        return _line(
            Result.of_failure(failure, Document(_id(request.source), request.language, ""))
        )

    def work(sources: list[tuple[str, Document | str]]) -> Answers:
        batches = (
            gateway.pipeline.box_batch([source for _, source in run], language)
            for language, run in groupby(sources, lambda each: each[0])
        )
        return list(map(_line, chain.from_iterable(batches)))

    return _readable(requests, read, work, failed)


def annotate(gateway: Gateway, requests: Sequence[wire.TextRequest]) -> Answers:
    documents = [Document(request.id, request.language, request.text) for request in requests]
    return list(map(_line, gateway.pipeline.annotate_batch(documents)))


def segment(gateway: Gateway, requests: Sequence[wire.TextRequest]) -> Answers:
    def read(request: wire.TextRequest) -> Document:
        return Document(request.id, normalise_language(request.language), request.text)

    answers = _readable(requests, read, gateway.pipeline.segment_batch)
    return [jsonl.document_to_dict(a) if isinstance(a, Document) else a for a in answers]


def align(gateway: Gateway, requests: Sequence[wire.AlignRequest]) -> Answers:
    def read(request: wire.AlignRequest) -> Pair:
        language = normalise_language(request.language)
        return Pair(_tokenised(request.source, "en"), _tokenised(request.translation, language))

    answers = _readable(requests, read, gateway.pipeline.align_batch)
    return [a if isinstance(a, Failure) else wire.AlignmentRecord.of(a) for a in answers]


def compare(gateway: Gateway, requests: Sequence[wire.CompareRequest]) -> Answers:
    def one(request: wire.CompareRequest) -> dict[str, Any]:
        first, second = _drs(request.first, "first"), _drs(request.second, "second")
        return jsonl.comparison_to_dict(gateway.pipeline.compare(first, second, request.synonyms))

    return attempt_each(one, requests)


def _readable(
    requests: Sequence[Request],
    read: Callable[[Request], T],
    work: Callable[[list[T]], Answers],
    failed: Callable[[Request, Failure], object] = lambda request, failure: failure,
) -> Answers:
    """Work on the requests that can be read, and keep the others' places."""
    items = attempt_each(read, requests)
    answers = iter(work([item for item in items if not isinstance(item, Failure)]))
    return [
        failed(request, item) if isinstance(item, Failure) else next(answers)
        for request, item in zip(requests, items, strict=True)
    ]


def _line(result: Result) -> Raw:
    return Raw(jsonl.write(result).removesuffix("\n"))


def _source(source: wire.Source, language: str) -> Document | str:
    return source if isinstance(source, str) else jsonl.document_from_dict(source, language)


def _id(source: wire.Source) -> str:
    id = None if isinstance(source, str) else source.get("id")
    return id if isinstance(id, str) else ""


def _tokenised(side: wire.Tokenised, language: str) -> Document:
    if not isinstance(side, dict):
        forms = side.split(maxsplit=MAX_SENTENCE_TOKENS) if isinstance(side, str) else side
        return pretokenised(forms, language)
    document = jsonl.document_from_dict(side, language)
    if not document.sentences:
        raise ParaboxError("a document needs tokens before it can be aligned")
    return document


def _drs(clauses: wire.Clauses, name: str) -> Drs:
    if isinstance(clauses, list):
        stated = [ClauseRecord(each) if isinstance(each, str) else each for each in clauses]
        return Drs(tuple(clf.read_clause(c.clause)._replace(tokens=c.tokens) for c in stated))
    found = list(clf.read(clauses.split("\n"), name))
    if len(found) != 1:
        raise ParaboxError(f"this holds {len(found)} DRSs, and one is expected", name)
    if isinstance(found[0], Failure):
        raise found[0].error()
    return found[0].drs
