"""`warroom play`: the table, typed at a terminal or read from a script."""

import asyncio
import sys
from collections.abc import Iterable, Iterator
from contextlib import AsyncExitStack
from pathlib import Path

from bot.cli.replies import printable
from bot.cli.script import decode, entries, read_file
from bot.cli.table import open_table


def play_script(script: Path | None, database_url: str | None, as_json: bool) -> None:
    """A script is read whole before any of it is played, so that one that cannot be read changes nothing."""
    if script and script != Path("-"):
        _play(entries(read_file(script)), database_url, as_json, echo=True)
    elif sys.stdin.isatty():
        _play(_typed(), database_url, as_json, echo=False)
    else:
        _play(entries(decode(sys.stdin.buffer.read(), "standard input")), database_url, as_json, echo=True)


def _play(script: Iterable[str], database_url: str | None, as_json: bool, *, echo: bool) -> None:
    # The loop runs only while an entry is answered, so that Ctrl-C at the prompt is heard at once.
    with asyncio.Runner() as runner:
        stack = AsyncExitStack()
        table = runner.run(stack.enter_async_context(open_table(database_url)))
        try:
            for entry in script:
                reply = runner.run(table.answer(entry))
                said = f"{echoed(entry)}\n" if echo else ""
                print(reply.as_json() if as_json else printable(f"{said}{reply.text}\n"), flush=True)
        finally:
            runner.run(stack.aclose())


def echoed(entry: str) -> str:
    return "> " + entry.replace("\n", "\n>   ")


def _typed() -> Iterator[str]:
    """Each line is answered at once, so one that starts with a space is a further message from the same sender."""
    print("Warroom's table. /help lists the commands, and Ctrl-D leaves.", file=sys.stderr)
    sender = ""
    while True:
        print("> ", end="", file=sys.stderr, flush=True)
        line = sys.stdin.buffer.readline().decode(sys.stdin.encoding, "replace")
        if not line:
            return
        for entry in entries(line):
            if line[0].isspace() and sender:
                yield f"{sender}: {entry}"
            else:
                sender = entry.partition(":")[0] if ":" in entry and not entry.startswith("/") else ""
                yield entry
