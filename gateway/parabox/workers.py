"""Runs a function over chunks of a stream, on several cores, in order and in bounded memory."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from itertools import chain, islice
from typing import Any, TypeVar

from parabox_core.errors import SetupError
from parabox_core.memory import collect_rarely

Chunk = TypeVar("Chunk")
Answer = TypeVar("Answer")
T = TypeVar("T")

_CHUNKS_AHEAD_PER_WORKER = 3
_work: Callable[[Any], Any]


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def chunks(items: Iterable[T], size: int) -> Iterator[list[T]]:
    remaining = iter(items)
    while chunk := list(islice(remaining, size)):
        yield chunk


def map_in_order(
    work: Callable[[Chunk], Answer], stream: Iterable[Chunk], workers: int
) -> Iterator[Answer]:
    """Each worker process gets its own copy of `work`, once."""
    remaining = iter(stream)
    first = list(islice(remaining, 2))
    if workers == 1 or len(first) < 2:
        yield from map(work, chain(first, remaining))
        return
    # Spawned, since gRPC channels and torch's threads do not survive a fork.
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(workers, context, _start_worker, (work,))
    running: deque[Future[Answer]] = deque()
    try:
        for chunk in chain(first, remaining):
            running.append(pool.submit(_run, chunk))
            if len(running) > workers * _CHUNKS_AHEAD_PER_WORKER:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    except BrokenProcessPool:
        raise SetupError("a worker process was killed, perhaps for want of memory") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(work: Callable[[Any], Any]) -> None:
    global _work
    _work = work
    os.environ["OMP_NUM_THREADS"] = "1"
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    collect_rarely()
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run(chunk: Any) -> Any:
    return _work(chunk)
