"""Runs the REST application."""

import logging
import socket
from ipaddress import ip_address

import uvicorn

from parabox.rest.app import create_app
from parabox.settings import Settings
from parabox_core.errors import SetupError
from parabox_core.logs import log, log_as_json
from parabox_core.memory import collect_rarely

DRAIN_SECONDS = 25


def serve(settings: Settings, host: str = "127.0.0.1", port: int = 8000) -> None:
    """Serve until SIGTERM or Ctrl-C, then finish the requests in hand."""
    with _listener(settings, host, port) as listener:
        log_as_json("gateway")
        app = create_app(settings)
        for stage in app.state.gateway.embedded.values():
            stage.load()
        collect_rarely()
        config = uvicorn.Config(
            app,
            # Under httptools, a POST from Java's HTTP client, which offers HTTP/2, loses its body.
            http="h11",
            ws="none",
            log_config=None,
            log_level=logging.ERROR,  # It would warn twice of each such offer.
            access_log=False,
            server_header=False,
            timeout_graceful_shutdown=DRAIN_SECONDS,
        )
        port = listener.getsockname()[1]
        url = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
        log("serving", logging.INFO, url=url, port=port)
        uvicorn.Server(config).run([listener])


def _listener(settings: Settings, host: str, port: int) -> socket.socket:
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        is_private = ip_address(address[0]).is_loopback
        if not (is_private or settings.api_keys or settings.allow_anonymous):
            raise SetupError(
                f"{host} can be reached from other machines: set PARABOX_API_KEYS, "
                "or PARABOX_ALLOW_ANONYMOUS=1 to admit anyone"
            )
        listener = socket.create_server((address[0], port), family=family)
    except (OSError, OverflowError, UnicodeError) as error:
        raise SetupError(f"cannot listen on {host}, port {port}: {error}") from None
    # Connections inherit this. Without it, each answer's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
