"""Puts the REST application together."""

from fastapi import FastAPI
from fastapi.middleware.cors import CORSMiddleware

from parabox.rest import label_studio, monitoring, openapi, routes
from parabox.rest.gateway import Gateway
from parabox.rest.guard import Guard
from parabox.rest.observe import Observe
from parabox.rest.problems import add_problem_handlers
from parabox.settings import Settings
from parabox.web import routes as web
from parabox_core import __version__
from parabox_core.logs import REQUEST_ID_HEADER

ROUTERS = (
    routes.router,
    label_studio.router,
    monitoring.jobs,
    monitoring.probes,
    web.public,
    web.guarded,
)


def create_app(settings: Settings) -> FastAPI:
    app = openapi.DocumentedApp(
        title="parabox",
        summary="Projects Parallel Meaning Bank annotations from English onto a translation.",
        version=__version__,
        redoc_url=None,
    )
    app.state.guard = guard = Guard(settings)
    app.state.gateway = gateway = Gateway(settings, guard)
    for router in ROUTERS:
        app.include_router(router)
    add_problem_handlers(app)
    app.add_middleware(Observe, gateway.metrics)
    if settings.cors_origins:
        app.add_middleware(
            CORSMiddleware,
            allow_origins=settings.cors_origins,
            allow_methods=["GET", "POST"],
            allow_headers=["authorization", REQUEST_ID_HEADER],
            expose_headers=["retry-after", REQUEST_ID_HEADER],
        )
    return app
