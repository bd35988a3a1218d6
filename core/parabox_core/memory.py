"""The garbage collector's settings, for the processes that parabox owns."""

import atexit
import gc


def collect_rarely() -> None:
    """Batches make millions of tuples and few cycles, and what is loaded by now stays for good."""
    gc.freeze()
    gc.set_threshold(200_000, 50, 100)
    # A last collection, over the models and caches, would only delay the exit.
    atexit.register(gc.freeze)
