"""Lives of the bot that cost little: one process loads the code, and forks each of them.

It never opens the database or a socket. Each life does that for itself, in the bot's own start-up.
"""

import asyncio
import gc
import json
import multiprocessing
import os
import pkgutil
import sys
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from pathlib import Path
from random import Random

from tests.support import stand_in_launcher
from tests.support.stand_in_process import BotProcess

_TICK_SECONDS = 0.25
"""At the usual second, a short life would see no deadline pass."""


class ForkedBot(BotProcess):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.forks = True
        """Or else the next life is a new interpreter, which starts its own workers."""
        self._nursery, self._watches = None, []

    async def __aenter__(self):
        pipe, root = asyncio.subprocess.PIPE, Path(__file__).parents[2]
        command = sys.executable, "-m", __name__, self.out, self.log
        self._nursery = await asyncio.create_subprocess_exec(
            *command, stdin=pipe, stdout=pipe, cwd=root, env=os.environ | self._shards
        )
        return self

    async def __aexit__(self, *_):
        await super().__aexit__()
        await asyncio.gather(*self._watches)
        self._nursery.stdin.close()
        await self._nursery.wait()

    async def _look_for_survivors(self, group):
        """Beside the next life, since a container may take seconds to clear away a dead orphan."""
        self._watches.append(asyncio.create_task(super()._look_for_survivors(group)))

    async def _launch(self, arguments):
        if not self.forks:
            return await super()._launch(arguments)
        self._nursery.stdin.write(f"{json.dumps(arguments)}\n".encode())
        return _Life(int(await self._nursery.stdout.readline()), self._nursery.stdout)


class _Life:
    """As much of an asyncio process as BotProcess uses."""

    def __init__(self, pid, reports):
        self.pid, self._ending = pid, asyncio.create_task(reports.readline())

    @property
    def returncode(self):
        return int(self._ending.result()) if self._ending.done() else None

    def send_signal(self, number):
        os.kill(self.pid, number)

    async def wait(self):
        await asyncio.wait([self._ending])
        return self.returncode


def _load():
    """Imports everything, and fills the caches of words and pictures, which hold nothing of any game in play."""
    from sqlalchemy.orm import configure_mappers

    import cogs
    from bot.engine.dice import Dice
    from bot.games.registry import GAMES
    from bot.services.workers import jobs
    from cogs.tasks import clock

    for name in ("bot.client", "aiosqlite", *(it.name for it in pkgutil.walk_packages(cogs.__path__, "cogs."))):
        import_module(name)
    configure_mappers()
    for rules in GAMES.values():
        options = {option.name: option.default for option in rules.options} | {"seats": 2}
        state = rules.setup(options, 2, Dice(bytes(32)))
        view = rules.view(state, (rules.phase(state).awaited or [1])[0], {})
        for order in rules.decide(view, Random(0))[:1]:
            rules.read(view, [], f"{order} zzyzx")
        jobs.drawn_by_kind(type(rules), (), rules.view(state, None, {}), (), None)
    clock.TICK_SECONDS = _TICK_SECONDS
    gc.collect()
    gc.freeze()


def _fork_workers():
    """For the bot's two pools, and now, since a fork is not safe once the database is open."""
    from bot.services.workers import pool, startup

    ready = [ProcessPoolExecutor(1, multiprocessing.get_context("fork"), startup.begin_work) for _ in range(2)]
    for executor in ready:
        executor.submit(int)
    pool.ProcessPoolExecutor = lambda *arguments: ready.pop() if ready else ProcessPoolExecutor(*arguments)


def _serve(out, log):
    """Each line that it reads is a life's arguments. It answers with the life's pid, and later with its exit code."""
    _load()
    for line in sys.stdin:
        if not (pid := os.fork()):
            os.setsid()
            print(os.getpid(), flush=True)
            for number, path in enumerate((os.devnull, out, log)):
                with Path(path).open("a+") as file:
                    os.dup2(file.fileno(), number)
            _fork_workers()
            stand_in_launcher.main(*json.loads(line))
            return
        print(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]), flush=True)


if __name__ == "__main__":
    _serve(*sys.argv[1:])
