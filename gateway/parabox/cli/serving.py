"""The command `serve`."""

from typing import Annotated

from typer import Option

from parabox.cli import options
from parabox.settings import load_settings


def serve(
    host: Annotated[str, Option(help="Any but loopback needs PARABOX_API_KEYS.")] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535)] = 8000,
    encoder: options.Encoder = None,
) -> None:
    """Serve the REST API, its documentation at /docs, and the web page at /."""
    from parabox import rest

    rest.serve(load_settings(encoder=encoder), host, port)
