"""The Python API over REST."""

import os
import time
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Self, TypeVar

import httpx
import msgspec

from parabox import wire
from parabox.api import Api, or_raise
from parabox.item import Item
from parabox_core.alignment import Alignment
from parabox_core.comparison import Comparison
from parabox_core.document import Document
from parabox_core.drs import Drs
from parabox_core.errors import Failure, ParaboxError, SetupError, StageUnavailableError
from parabox_core.formats import jsonl
from parabox_core.formats.records import ClauseRecord, CorrectionRecord
from parabox_core.result import Result
from parabox_core.stages import Pair

T = TypeVar("T")

ITEMS_PER_REQUEST = 256
LONGEST_WAIT_SECONDS = 60


class Client(Api):
    """Has the methods of `Pipeline`, and sends the work to a `parabox serve`.

    The key is `PARABOX_API_KEY` unless given. A gateway that is busy, or has a service down, is
    tried `retries` more times. After that, or if it is gone, `StageUnavailableError` is raised.
    """

    def __init__(
        self,
        url: str = "http://127.0.0.1:8000",
        api_key: str | None = None,
        *,
        timeout: float = 600,
        retries: int = 3,
    ) -> None:
        key = (api_key or os.environ.get("PARABOX_API_KEY", "")).strip()
        headers = {b"authorization": b"Bearer " + key.encode()} if key else {}
        if not url.startswith(("http://", "https://")):
            raise SetupError("the server's URL must start with http:// or https://")
        try:
            limits = httpx.Timeout(timeout, connect=10)
            self._http = httpx.Client(base_url=url, headers=headers, timeout=limits)
        except httpx.InvalidURL as error:
            raise SetupError(f"the server's URL is malformed: {error}") from None
        self._server = self._http.base_url.netloc.decode()
        self._retries = retries

    def close(self) -> None:
        self._http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def project_batch(self, items: Iterable[Item]) -> list[Result]:
        items = list(items)
        requests = [
            wire.ProjectRequest(
                _source(item.source),
                item.translation,
                item.language,
                item.id,
                item.names,
                [CorrectionRecord(*correction) for correction in item.corrections],
            )
            for item in items
        ]
        targets = [
            Document(item.id or _id(item.source), item.language, item.translation) for item in items
        ]
        return self._results("project", requests, targets)

    def box_batch(self, documents: Iterable[Document | str], language: str = "en") -> list[Result]:
        documents = list(documents)
        requests = [wire.BoxRequest(_source(each), language) for each in documents]
        return self._results("box", requests, [Document(_id(d), language, "") for d in documents])

    def annotate_batch(self, documents: Iterable[Document]) -> list[Result]:
        documents = list(documents)
        return self._results("annotate", list(map(_text, documents)), documents)

    def segment_batch(self, documents: Sequence[Document]) -> list[Document | Failure]:
        return self._batch("segment", list(map(_text, documents)), jsonl.document_from_dict)

    def align_batch(self, pairs: Sequence[Pair]) -> list[Alignment | Failure]:
        def read(answer: object) -> Alignment:
            return msgspec.convert(answer, wire.AlignmentRecord).alignment()

        requests = [wire.AlignRequest(_source(en), _source(to), to.language) for en, to in pairs]
        return self._batch("align", requests, read)

    def compare(self, first: Drs, second: Drs, synonyms: bool = False) -> Comparison:
        request = wire.CompareRequest(_clauses(first), _clauses(second), synonyms)
        return or_raise(self._batch("compare", [request], jsonl.comparison_from_dict)[0])

    def _results(self, name: str, requests: list[Any], documents: list[Document]) -> list[Result]:
        answers = self._batch(name, requests, jsonl.result_from_dict)
        return [
            Result.of_failure(answer, document) if isinstance(answer, Failure) else answer
            for answer, document in zip(answers, documents, strict=True)
        ]

    def _batch(
        self, name: str, requests: Sequence[Any], read: Callable[[object], T]
    ) -> list[T | Failure]:
        return [
            msgspec.convert(answer, wire.Failed).failure if "failure" in answer else read(answer)
            for start in range(0, len(requests), ITEMS_PER_REQUEST)
            for answer in self._answers(name, requests[start : start + ITEMS_PER_REQUEST])
        ]

    def _answers(self, name: str, requests: Sequence[Any]) -> list[dict[str, Any]]:
        """A request that is refused for what it holds is halved, to find the item to blame."""
        try:
            return self._post(f"v1/{name}/batch", msgspec.json.encode(wire.Batch(list(requests))))
        except UnicodeEncodeError:
            failure = Failure("input", "a string holds half of a surrogate pair")
        except ParaboxError as error:
            failure = Failure.of(error)
        if half := len(requests) // 2:
            return self._answers(name, requests[:half]) + self._answers(name, requests[half:])
        return [msgspec.to_builtins(wire.Failed(failure))]

    def _post(self, path: str, body: bytes) -> list[dict[str, Any]]:
        response = self._send(path, body)
        for _ in range(self._retries):
            if response.status_code not in (429, 503):
                break
            wait = response.headers.get("retry-after", "")
            time.sleep(min(int(wait) if wait.isdecimal() else 1, LONGEST_WAIT_SECONDS))
            response = self._send(path, body)
        try:
            if response.is_success:
                answers = msgspec.json.decode(response.content, type=wire.Results[dict[str, Any]])
                return answers.results
            problem = msgspec.json.decode(response.content, type=wire.Problem)
        except msgspec.DecodeError:
            cause = f"{self._server} answered {response.status_code}, and not as parabox does"
            raise StageUnavailableError(cause) from None
        if problem.code in ("input", "limit"):
            raise Failure(problem.code, problem.detail).error()
        hint = " (the client reads it from PARABOX_API_KEY)" if problem.code == "key" else ""
        kind = StageUnavailableError if problem.code in ("unavailable", "rate") else SetupError
        raise kind(f"{self._server}: {problem.detail}{hint}")

    def _send(self, path: str, body: bytes) -> httpx.Response:
        try:
            return self._http.post(path, content=body, headers={"content-type": "application/json"})
        except httpx.RequestError as error:
            raise StageUnavailableError(f"{self._server} does not answer: {error}") from None


def _source(source: Document | str) -> wire.Source:
    return source if isinstance(source, str) else jsonl.document_to_dict(source)


def _clauses(drs: Drs) -> wire.Clauses:
    return [ClauseRecord(str(clause), clause.tokens) for clause in drs.clauses]


def _id(source: Document | str) -> str:
    return "" if isinstance(source, str) else source.id


def _text(document: Document) -> wire.TextRequest:
    return wire.TextRequest(document.text, document.language, document.id)
