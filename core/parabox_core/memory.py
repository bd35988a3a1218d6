"""The garbage collector's settings. Batches make millions of tuples, and few cycles."""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager

_NEW_OBJECTS = 200_000


def collect_rarely() -> None:
    """For the processes that parabox owns, in which what is loaded by now stays for good."""
    gc.freeze()
    gc.set_threshold(_NEW_OBJECTS, 50, 100)
    # A last collection, over the models and caches, would only delay the exit.
    atexit.register(gc.freeze)


@contextmanager
def rare_collections() -> Iterator[None]:
    """For a call in someone else's process, which gets its own setting back afterwards.

    Of calls that overlap, those that find the threshold raised leave it to the one that raised it.
    """
    usual = gc.get_threshold()[0]
    if not 0 < usual < _NEW_OBJECTS:
        yield
        return
    gc.set_threshold(_NEW_OBJECTS)
    try:
        yield
    finally:
        gc.set_threshold(usual)
