"""Gives each request an id, a line in the log and a place in the metrics."""

import logging
import time
from collections.abc import Iterator
from http import HTTPMethod

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from parabox.rest.guard import Guard
from parabox.rest.problems import problem
from parabox.store import Store
from parabox_core.logs import REQUEST_ID_HEADER, begin_request, log

_POLLED = ("/healthz", "/readyz", "/metrics")


class Metrics(Collector):
    def __init__(self, guard: Guard, store: Store) -> None:
        self._guard, self._store = guard, store
        self.registry = registry = CollectorRegistry()
        self.requests = Counter(
            "parabox_http_requests", "Requests answered.", ["route", "code"], registry=registry
        )
        self.seconds = Histogram(
            "parabox_http_seconds", "Time to answer a request.", ["route"], registry=registry
        )
        self.results = Counter(
            "parabox_results", "Projections, by status.", ["status"], registry=registry
        )
        self.stage_up = Gauge(
            "parabox_stage_up", "What /readyz last found.", ["stage"], registry=registry
        )
        ProcessCollector(registry=registry)
        registry.register(self)

    def collect(self) -> Iterator[Metric]:
        queued, failures = self._guard.requests, self._store.failures
        yield GaugeMetricFamily("parabox_queue_requests", "Requests at work or waiting.", queued)
        yield CounterMetricFamily("parabox_redis_failures", "Failed calls to Redis.", failures)


class Observe:
    """Records a route's pattern, never its path, query or body, which may hold a user's text."""

    def __init__(self, app: ASGIApp, metrics: Metrics) -> None:
        self._app, self._metrics = app, metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        id = begin_request(Headers(scope=scope).get(REQUEST_ID_HEADER, ""))
        started, status = time.perf_counter(), 0

        async def send_with_id(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                headers = MutableHeaders(scope=message)
                headers.update({REQUEST_ID_HEADER: id, "x-content-type-options": "nosniff"})
            await send(message)

        try:
            await self._app(scope, receive, send_with_id)
        except Exception:
            logging.getLogger("parabox").exception("internal fault")
            if not status:
                fault = problem(500, "a fault in parabox: its log has more, under this request id")
                await fault(scope, receive, send_with_id)
        return self._record(scope, status, time.perf_counter() - started)

    def _record(self, scope: Scope, status: int, seconds: float) -> None:
        route = getattr(scope.get("route"), "path", "other")
        self._metrics.requests.labels(route, status).inc()
        self._metrics.seconds.labels(route).observe(seconds)
        if route not in _POLLED or status != 200:
            method = scope["method"] if scope["method"] in HTTPMethod.__members__ else "other"
            log("request", method=method, route=route, status=status, seconds=round(seconds, 4))
