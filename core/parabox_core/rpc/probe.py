"""A container's health check: `python -m parabox_core.rpc.probe HOST:PORT` exits 0 if SERVING."""

import sys
from typing import Any

import grpc
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse
from grpc_health.v1.health_pb2_grpc import HealthStub


def status(address: str) -> str:
    with grpc.insecure_channel(address, [("grpc.enable_http_proxy", 0)]) as channel:
        health: Any = HealthStub(channel)
        try:
            answer = health.Check(HealthCheckRequest(), timeout=4)
        except grpc.RpcError as error:
            return error.code().name
    return HealthCheckResponse.ServingStatus.Name(answer.status)


if __name__ == "__main__":
    found = status(sys.argv[1])
    print(found)
    sys.exit(found != "SERVING")
