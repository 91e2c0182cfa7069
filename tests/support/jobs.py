"""Work for the pool's tests. Run as a script, it is a parent that names its worker and then waits to be killed."""

import os
import sys


def facts():
    import bot.services.workers.setup  # noqa: F401

    return os.getpid(), sorted({"discord", "sqlalchemy"} & sys.modules.keys())


def die_once(marker):
    if not marker.exists():
        marker.touch()
        os._exit(1)
    return "recovered"


if __name__ == "__main__":
    import asyncio

    import sqlalchemy  # noqa: F401

    from bot.services.workers import pool
    from tests.support import jobs

    print(*asyncio.run(pool.run(jobs.facts)), flush=True)
    sys.stdin.read()
