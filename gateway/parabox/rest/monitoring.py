"""Health, metrics and job progress. The first two need no key, and never wait for a worker."""

import asyncio
from typing import Annotated, Literal

from fastapi import APIRouter, HTTPException, Path, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from pydantic import BaseModel

from parabox.jobs import NAME_PATTERN, Job, read_job
from parabox.rest.gateway import TheGateway
from parabox.rest.guard import guarded_router
from parabox_core.errors import StageUnavailableError

probes = APIRouter(tags=["monitoring"])
jobs = guarded_router("/v1", "monitoring")


class Health(BaseModel):
    status: Literal["ok"] = "ok"


class Readiness(Health):
    stages: dict[str, Literal["embedded", "serving"]]


@probes.get("/healthz")
async def healthz() -> Health:
    """The process lives."""
    return Health()


@probes.get("/readyz")
async def readyz(gateway: TheGateway) -> Readiness:
    """Every stage in use answers. Otherwise the answer is 503, and names those that do not."""
    checks = [asyncio.to_thread(stage.is_serving) for stage in gateway.remote.values()]
    serving = dict(zip(gateway.remote, await asyncio.gather(*checks), strict=True))
    for name, is_up in serving.items():
        gateway.metrics.stage_up.labels(name).set(is_up)
    if down := [name for name, is_up in serving.items() if not is_up]:
        raise StageUnavailableError(f"not serving: {', '.join(down)}")
    names = [*gateway.embedded, *serving]
    return Readiness(stages={name: "serving" if name in serving else "embedded" for name in names})


@probes.get("/metrics", response_class=Response, responses={200: {"content": {"text/plain": {}}}})
async def metrics(gateway: TheGateway) -> Response:
    """Prometheus metrics."""
    return Response(generate_latest(gateway.metrics.registry), media_type=CONTENT_TYPE_LATEST)


@jobs.get("/jobs/{name}")
def job(name: Annotated[str, Path(pattern=NAME_PATTERN)], gateway: TheGateway) -> Job:
    """The progress of a `parabox batch` run that shares this gateway's Redis."""
    if not gateway.cache.store.is_set:
        raise HTTPException(404, "this gateway knows no jobs, since PARABOX_REDIS_URL is not set")
    if found := read_job(gateway.cache.store, name):
        return found
    raise HTTPException(404, f"no job named {name} has reported progress in the last week")
