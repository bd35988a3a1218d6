"""What the routes work with."""

from typing import Annotated

from fastapi import Depends, Request

from parabox.cache import ResultCache
from parabox.pipeline import Pipeline
from parabox.rest.guard import Guard
from parabox.rest.observe import Metrics
from parabox.settings import Settings
from parabox.stages import PROJECTION_STAGES


class Gateway:
    def __init__(self, settings: Settings, guard: Guard) -> None:
        self.pipeline = Pipeline(settings)
        self.cache = ResultCache(settings)
        self.metrics = Metrics(guard, self.cache.store)
        # An embedded annotator needs an extra and a download, so it waits for its first request.
        names = (*PROJECTION_STAGES, "annotator") if settings.annotator else PROJECTION_STAGES
        stages = {name: getattr(self.pipeline.stages, name) for name in names}
        self.remote = {name: stage for name, stage in stages.items() if getattr(settings, name)}
        self.embedded = {name: stage for name, stage in stages.items() if name not in self.remote}


async def _gateway(request: Request) -> Gateway:
    gateway: Gateway = request.app.state.gateway
    return gateway


TheGateway = Annotated[Gateway, Depends(_gateway)]
"""Give a route a parameter of this type to receive its app's gateway."""
