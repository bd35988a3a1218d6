"""Answers a stage's calls: on worker threads, so that the event loop stays free for health."""

import asyncio
import logging
import time
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import Any

from google.protobuf.message import Message
from grpc import StatusCode
from grpc.aio import ServicerContext
from prometheus_client import Counter, Gauge, Histogram

from parabox_core.errors import Failure, ParaboxError, SetupError
from parabox_core.logs import REQUEST_ID_HEADER, begin_request, log
from parabox_core.rpc.contracts import Contract
from parabox_core.stages import Stage
from parabox_proto.v1.stage_pb2 import VersionRequest, VersionResponse

THREADS = 4
MAX_CALLS = 64

_CALLS = Counter("parabox_rpc_calls", "Calls, by gRPC status.", ["stage", "code"])
_SECONDS = Histogram("parabox_rpc_seconds", "Time to answer a call.", ["stage"])
_ITEMS = Counter("parabox_rpc_items", "Items answered.", ["stage", "outcome"])
_IN_PROGRESS = Gauge("parabox_rpc_in_progress", "Calls being answered or waiting.", ["stage"])


class _RefusalError(Exception):
    def __init__(self, code: StatusCode, details: str) -> None:
        super().__init__(code, details)


class Servicer:
    def __init__(self, contract: Contract, stage: Stage) -> None:
        self.loaded = False
        self._contract = contract
        self._stage = stage
        self._workers = ThreadPoolExecutor(THREADS)
        self._calls = 0
        _IN_PROGRESS.labels(contract.stage).set_function(lambda: self._calls)

    async def version(
        self, request: VersionRequest, context: ServicerContext[Any, Any]
    ) -> VersionResponse:
        version = await asyncio.to_thread(self._stage.version, request.language)
        return VersionResponse(version=version)

    async def batch(self, request: Message, context: ServicerContext[Any, Any]) -> Message:
        headers = dict(iter(context.invocation_metadata() or ()))
        begin_request(str(headers.get(REQUEST_ID_HEADER, "")))
        started, code = time.perf_counter(), StatusCode.CANCELLED
        try:
            response = await self._queued(request)
            code = StatusCode.OK
            return response
        except _RefusalError as refusal:
            code, details = refusal.args
            await context.abort(code, details)
        finally:
            seconds = time.perf_counter() - started
            _CALLS.labels(self._contract.stage, code.name).inc()
            _SECONDS.labels(self._contract.stage).observe(seconds)
            log("call", code=code.name, seconds=round(seconds, 4))

    async def _queued(self, request: Message) -> Message:
        if not self.loaded:
            raise _RefusalError(StatusCode.UNAVAILABLE, "it is loading its models")
        if self._calls >= MAX_CALLS:
            raise _RefusalError(StatusCode.UNAVAILABLE, "its queue is full")
        self._calls += 1
        try:
            work = self._workers.submit(copy_context().run, self._answer, request)
            return await asyncio.wrap_future(work)
        finally:
            self._calls -= 1

    def _answer(self, request: Message) -> Message:
        contract = self._contract
        try:
            items = contract.request.decode(request)
        except (ValueError, ParaboxError) as error:
            raise _RefusalError(StatusCode.INVALID_ARGUMENT, str(error)) from None
        try:
            answers = getattr(self._stage, contract.method)(items)
            response: Message = contract.response.encode(answers)
        except SetupError as error:
            raise _RefusalError(StatusCode.FAILED_PRECONDITION, str(error)) from None
        except Exception as error:
            logging.getLogger("parabox").exception("internal fault")
            raise _RefusalError(StatusCode.INTERNAL, type(error).__name__) from None
        failed = sum(isinstance(answer, Failure) for answer in answers)
        _ITEMS.labels(contract.stage, "failed").inc(failed)
        _ITEMS.labels(contract.stage, "ok").inc(len(answers) - failed)
        return response
