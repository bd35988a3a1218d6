"""Runs one stage as a gRPC service, with health, reflection, metrics, TLS and a drain."""

import argparse
import asyncio
import logging
import os
import signal
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import grpc
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection
from prometheus_client import start_http_server

from parabox_core.errors import ParaboxError, SetupError
from parabox_core.logs import log, log_as_json
from parabox_core.memory import collect_rarely
from parabox_core.rpc.contracts import MAX_MESSAGE_BYTES, Contract
from parabox_core.rpc.servicer import Servicer
from parabox_proto.v1 import stage_pb2, stage_pb2_grpc

DRAIN_SECONDS = 25

_OPTIONS = {
    "grpc.max_receive_message_length": MAX_MESSAGE_BYTES,
    # A second process on the same port is a mistake, and should fail.
    "grpc.so_reuseport": 0,
    # A client looks the name up again only when a connection ends; then it finds new replicas.
    "grpc.max_connection_age_ms": 60_000,
    # Clients ping during a call, to tell a long one from a frozen process.
    "grpc.http2.max_ping_strikes": 0,
}

_SETTINGS = {
    "models": (Path, None, "a folder of your own models"),
    "encoder": (str, "off", "off, labse, minilm, or a model's name or folder"),
}


def main(stage: str, build: Callable[..., Any], settings: Sequence[str] = ()) -> None:
    """Serve what `build` returns, given the named settings, until SIGTERM or Ctrl-C."""
    arguments = _parser(stage, settings).parse_args()
    log_as_json(stage)
    try:
        service = build(**{name: getattr(arguments, name) for name in settings})
        asyncio.run(_serve(Contract(stage), service, arguments))
    except (ParaboxError, OSError) as error:
        log("cannot start", logging.ERROR, cause=str(error))
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)


def _parser(stage: str, settings: Sequence[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        f"python -m parabox_{stage}", description=f"Run the {stage} as a gRPC service."
    )
    add = parser.add_argument
    add("--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)")
    add("--port", type=port, default=50051, help="0 takes any free one (default: %(default)s)")
    add("--metrics-port", type=port, help="serve Prometheus metrics on this port")
    add("--tls-cert", type=Path, help="serve TLS with this certificate chain (PEM)")
    add("--tls-key", type=Path, help="the certificate's private key (PEM)")
    add("--tls-client-ca", type=Path, help="admit only clients with a certificate from this CA")
    for name in settings:
        variable, (kind, default, meaning) = f"PARABOX_{name.upper()}", _SETTINGS[name]
        given = os.environ.get(variable)
        add(f"--{name}", type=kind, default=given or default, help=f"{meaning} [{variable}]")
    return parser


def port(text: str) -> int:
    if not 0 <= int(text) < 2**16:
        raise ValueError(text)
    return int(text)


async def _serve(contract: Contract, service: Any, arguments: argparse.Namespace) -> None:
    server = grpc.aio.server(options=list(_OPTIONS.items()))
    servicer = Servicer(contract, service)
    checks = health.aio.HealthServicer()
    _register(server, contract, servicer, checks)
    ports = {"port": _listen(server, arguments)}
    if arguments.metrics_port is not None:
        metrics, _ = start_http_server(arguments.metrics_port, arguments.host)
        ports["metrics_port"] = metrics.server_port

    names = (health.OVERALL_HEALTH, contract.service)
    for name in names:
        await checks.set(name, health_pb2.HealthCheckResponse.NOT_SERVING)
    await server.start()
    try:
        log("loading", logging.INFO, **ports)
        await asyncio.to_thread(service.load)
        collect_rarely()
        servicer.loaded = True
        stopping = asyncio.Event()
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, stopping.set)
        for name in names:
            await checks.set(name, health_pb2.HealthCheckResponse.SERVING)
        log("serving", logging.INFO, **ports)
        await stopping.wait()
        log("draining")
    finally:
        await checks.enter_graceful_shutdown()
        await server.stop(DRAIN_SECONDS)


def _register(server: grpc.aio.Server, contract: Contract, servicer: Servicer, checks: Any) -> None:
    versions: Any = SimpleNamespace(Version=servicer.version)
    contract.add_servicer(SimpleNamespace(**{contract.rpc: servicer.batch}), server)
    stage_pb2_grpc.add_StageServiceServicer_to_server(versions, server)
    health_pb2_grpc.add_HealthServicer_to_server(checks, server)
    shared = stage_pb2.DESCRIPTOR.services_by_name["StageService"].full_name
    names = [contract.service, shared, health.SERVICE_NAME, reflection.SERVICE_NAME]
    reflection.enable_server_reflection(names, server)


def _listen(server: grpc.aio.Server, arguments: argparse.Namespace) -> int:
    host = f"[{arguments.host}]" if ":" in arguments.host else arguments.host
    address = f"{host}:{arguments.port}"
    cert, key, client_ca = arguments.tls_cert, arguments.tls_key, arguments.tls_client_ca
    try:
        if not (cert or key or client_ca):
            return server.add_insecure_port(address)
        if not (cert and key):
            raise SetupError("TLS needs both --tls-cert and --tls-key")
        credentials = grpc.ssl_server_credentials(
            [(key.read_bytes(), cert.read_bytes())],
            root_certificates=client_ca.read_bytes() if client_ca else None,
            require_client_auth=bool(client_ca),
        )
        return server.add_secure_port(address, credentials)
    except RuntimeError:
        causes = "is the port free, and does the key match" if cert else "is the port free"
        raise SetupError(f"cannot listen on {address}: {causes}?") from None
