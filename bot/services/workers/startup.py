"""The start of every worker. It stands apart from the pool, whose asyncio would cost each of them 5 MB."""

import multiprocessing
import os
import signal
import threading


def begin_work() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group, and is for the parent to answer.
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    """Left alone, a worker would outlive `kill -9`."""
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(0)
