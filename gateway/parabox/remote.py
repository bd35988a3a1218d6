"""The stages' gRPC clients: deadlines, retries, and balancing over replicas."""

import logging
import re
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache, partial
from itertools import chain, count
from typing import Any

import grpc
from grpc import StatusCode
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse
from grpc_health.v1.health_pb2_grpc import HealthStub

from parabox.settings import Settings
from parabox_core.errors import Failure, ParaboxError, SetupError, StageUnavailableError
from parabox_core.logs import REQUEST_ID_HEADER, log, request_id
from parabox_core.rpc.contracts import MAX_MESSAGE_BYTES, Contract
from parabox_proto.v1.stage_pb2 import VersionRequest
from parabox_proto.v1.stage_pb2_grpc import StageServiceStub

ITEMS_PER_CALL = 64
CALLS_AT_ONCE = 4
RETRY_PAUSES = (0.05, 0.2)
CHECK_SECONDS = 3
VERSION_SECONDS = 2
"""How long a service's version is believed without asking again."""

_OPTIONS = {
    "grpc.max_receive_message_length": MAX_MESSAGE_BYTES,
    "grpc.enable_http_proxy": 0,
    # Use every address that a name has, and find a service within a second of its return.
    "grpc.lb_policy_name": "round_robin",
    "grpc.dns_min_time_between_resolutions_ms": 1000,
    "grpc.initial_reconnect_backoff_ms": 200,
    "grpc.max_reconnect_backoff_ms": 1000,
    # Give up on a frozen process or a lost host. The first, despite its name, limits a connect.
    "grpc.min_reconnect_backoff_ms": 2000,
    "grpc.keepalive_time_ms": 2000,
    "grpc.keepalive_timeout_ms": 3000,
    "grpc.http2.ping_timeout_ms": 3000,
    "grpc.http2.max_pings_without_data": 0,
}

_ADDRESS = re.compile(r"([\w.-]+|\[[0-9a-fA-F:.]+\]):\d{1,5}")
_WORTH_RETRYING = (StatusCode.UNAVAILABLE, StatusCode.CANCELLED)
_AN_ITEMS_FAULT = {
    StatusCode.INVALID_ARGUMENT: "input",
    StatusCode.RESOURCE_EXHAUSTED: "limit",
    StatusCode.INTERNAL: "internal",
}


def connect(name: str, address: str, settings: Settings) -> "RemoteStage":
    """The stage `name`, at one or more `host:port`. Nothing is sent until it is used."""
    addresses = address.replace(",", " ").split()
    if not addresses or not all(map(_ADDRESS.fullmatch, addresses)):
        raise SetupError(f"PARABOX_{name.upper()} must be host:port, or several with commas")
    channels = [_channel(each, settings) for each in addresses]
    return RemoteStage(Contract(name), channels, settings.deadline_seconds)


def _channel(address: str, settings: Settings) -> grpc.Channel:
    target, options = f"dns:///{address}", list(_OPTIONS.items())
    files = (settings.grpc_ca, settings.grpc_key, settings.grpc_cert)
    if not any(files):
        return grpc.insecure_channel(target, options)
    if bool(settings.grpc_key) != bool(settings.grpc_cert):
        raise SetupError("set both PARABOX_GRPC_CERT and PARABOX_GRPC_KEY, or neither")
    credentials = grpc.ssl_channel_credentials(*(f.read_bytes() if f else None for f in files))
    return grpc.secure_channel(target, credentials, options)


class RemoteStage:
    """Has the methods of its stage's interface, and raises `StageUnavailableError` when down."""

    def __init__(self, contract: Contract, channels: list[grpc.Channel], deadline: float) -> None:
        self._contract = contract
        self._deadline = deadline
        self._batch_calls = [getattr(contract.stub(each), contract.rpc) for each in channels]
        self._version_calls = [StageServiceStub(each).Version for each in channels]
        self._health: list[Any] = [HealthStub(each) for each in channels]
        self._turns = count()
        self._recent_version = lru_cache(maxsize=256)(self._ask_version)
        setattr(self, contract.method, self._answers)

    def version(self, language: str) -> str:
        return self._recent_version(language, time.monotonic() // VERSION_SECONDS)

    def is_serving(self) -> bool:
        """Whether a replica is up, is this stage, and has loaded its models."""
        request = HealthCheckRequest(service=self._contract.service)
        checks = [each.Check.future(request, timeout=CHECK_SECONDS) for each in self._health]
        return any(
            not check.exception() and check.result().status == HealthCheckResponse.SERVING
            for check in checks
        )

    def _ask_version(self, language: str, period: float) -> str:
        request = VersionRequest(language=language)
        try:
            return str(self._call(self._version_calls, request, request_id.get()).version)
        except grpc.RpcError as error:
            raise self._unavailable(error) from None

    def _answers(self, items: Sequence[Any]) -> list[Any]:
        """A large batch goes in parts, so that replicas share it and work while we convert."""
        answer = partial(self._part, request_id.get())
        parts = [items[n : n + ITEMS_PER_CALL] for n in range(0, len(items), ITEMS_PER_CALL)]
        if len(parts) == 1:
            return answer(items)
        with ThreadPoolExecutor(CALLS_AT_ONCE) as threads:
            return list(chain.from_iterable(threads.map(answer, parts)))

    def _part(self, id: str, items: Sequence[Any]) -> list[Any]:
        """If a call fails for what it holds, halving it finds the item that is to blame."""
        stage = self._contract.stage
        try:
            response = self._call(self._batch_calls, self._contract.request.encode(items), id)
            return self._contract.response.decode(response)
        except (ValueError, ParaboxError):
            failure = Failure("input", f"this holds a value that cannot be sent to the {stage}")
        except grpc.RpcError as error:
            if error.code() is StatusCode.FAILED_PRECONDITION:
                raise SetupError(f"the {stage} service: {error.details()}") from None
            if error.code() not in _AN_ITEMS_FAULT:
                raise self._unavailable(error) from None
            cause = f"the {stage} service refused this: {error.details()}"
            failure = Failure(_AN_ITEMS_FAULT[error.code()], cause)
        if half := len(items) // 2:
            return self._part(id, items[:half]) + self._part(id, items[half:])
        return [failure]

    def _call(self, replicas: Sequence[Any], request: Any, id: str) -> Any:
        """Try the replicas in turn, a few times round, all within one deadline."""
        end, turn = time.monotonic() + self._deadline, next(self._turns) % len(replicas)
        attempts = [
            (pause if n == 0 else 0, call)
            for pause in (0, *RETRY_PAUSES)
            for n, call in enumerate([*replicas[turn:], *replicas[:turn]])
        ]
        while True:
            pause, call = attempts.pop(0)
            time.sleep(pause)
            try:
                metadata = [(REQUEST_ID_HEADER, id)]
                return call(request, timeout=end - time.monotonic(), metadata=metadata)
            except grpc.RpcError as error:
                if not attempts or error.code() not in _WORTH_RETRYING:
                    raise

    def _unavailable(self, error: grpc.RpcError) -> StageUnavailableError:
        stage, code = self._contract.stage, error.code()
        log("stage unavailable", logging.WARNING, stage=stage, cause=error.details())
        causes = {
            StatusCode.DEADLINE_EXCEEDED: f"did not answer within {self._deadline:g} seconds",
            StatusCode.UNIMPLEMENTED: f"is not what answers at PARABOX_{stage.upper()}",
        }
        cause = causes.get(code, "is down, starting or full")
        return StageUnavailableError(f"the {stage} service {cause}")
