"""Times calls and commands, and starts the servers that they talk to."""

import os
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, contextmanager
from multiprocessing import get_context
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import NamedTuple

import httpx

from parabox.stages import PROJECTION_STAGES

CORES = sorted(os.sched_getaffinity(0))

# A child's peak memory starts from its parent's, so a small process stands between.
_MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
status = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL)
print(status, time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


class Run(NamedTuple):
    seconds: float
    megabytes: float
    """The peak memory of its largest process."""


def seconds(call: Callable[[], object]) -> float:
    start = time.perf_counter()
    call()
    return time.perf_counter() - start


def in_new_process(measure: Callable[..., float], *arguments: object) -> float:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(measure, *arguments).result()


@contextmanager
def on_cores(count: int) -> Iterator[None]:
    """Keep this thread, and the processes that it starts, to so many cores."""
    before = os.sched_getaffinity(0)
    os.sched_setaffinity(0, CORES[:count])
    try:
        yield
    finally:
        os.sched_setaffinity(0, before)


def command(*arguments: object) -> Run:
    """Run `parabox`, with its output thrown away."""
    line = [sys.executable, "-m", "parabox", *map(str, arguments)]
    done = subprocess.run([sys.executable, "-c", _MEASURE, *line], capture_output=True, text=True)
    status, taken, kilobytes = map(float, done.stdout.split())
    if status not in (0, 1):
        raise SystemExit(done.stderr)
    return Run(taken, kilobytes / 1024)


@contextmanager
def gateway(over_grpc: bool, annotator: bool) -> Iterator[str]:
    """The URL of a gateway, with its stages embedded or each in a process."""
    with ExitStack() as stack:

        def start(module: str, *arguments: str, **settings: str) -> str:
            log = stack.enter_context(NamedTemporaryFile())
            line = [sys.executable, "-m", module, *arguments, "--port", "0"]
            process = stack.enter_context(
                subprocess.Popen(line, env=os.environ | settings, stdout=log, stderr=log)
            )
            stack.callback(process.kill)
            return f"127.0.0.1:{_port(process, Path(log.name))}"

        stages = (*PROJECTION_STAGES, *["annotator"] * annotator) if over_grpc else ()
        addresses = {f"PARABOX_{stage.upper()}": start(f"parabox_{stage}") for stage in stages}
        url = f"http://{start('parabox', 'serve', **addresses)}"
        _wait_until_ready(url)
        yield url


def _port(process: subprocess.Popen, log: Path) -> str:
    while not (found := re.search(r'"port": (\d+)}', log.read_text())):
        if process.poll() is not None:
            raise SystemExit(log.read_text())
        time.sleep(0.05)
    return found[1]


def _wait_until_ready(url: str) -> None:
    for _ in range(600):
        try:
            if httpx.get(f"{url}/readyz").is_success:
                return
        except httpx.TransportError:
            pass
        time.sleep(0.2)
    raise SystemExit(f"{url} did not become ready")
