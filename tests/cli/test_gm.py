"""The GM's powers at the table, and playing over a pipe."""

import json
import subprocess
import sys

from bot.cli.table import open_table

SCRIPT = [
    ("/new empires seats=3 seed=1", "Turn 1"),
    ("/orders empire: rent out Stain -- by phone", "changed the orders of The Empire\nReason: by phone"),
    ("/dryrun", "Rented out Stain"),
    ("gm: give Yulai to green -- a prize", "Give Yulai to The Coalition\nReason: a prize"),
    ("/resolve -- why wait", "Reason: why wait"),
    ("/resolve", "Turn 3"),
    ("/undo 2", "took the game back to Turn 1"),
    ("/show 1", "1. Rent out Stain"),
    ("/replace 2: Ann", "gave The Coalition to Ann"),
    ("/remove Ann", "The Coalition is withdrawn"),
    ("/addback Ann", "7 of its 7 regions"),
    ("/deadline daily 20:00 UTC", "20:00 UTC"),
    ("/extend 1h", "21:00 UTC"),
    ("/clock early=off grace=2 hours away=1h", "Grace for a seat with no orders: 2 hours"),
    ("/away 1: 1h", "Away time left to it: none"),
    ("/pause", "paused the game"),
    ("/resume", "resumed the game"),
    ("/announce No talking -- please", "No talking -- please"),
    ("/end 1, 3", "victory for The Empire and The Alliance"),
    ("/undo", "being played again"),
    ("/resign 2", "has resigned"),
    ("/resign 3", "may claim the win"),
    ("/claim 1", "victory for The Empire"),
    ("/delete 1", "Game 1 is deleted"),
]


async def test_each_power():
    async with open_table() as table:
        for entry, expected in SCRIPT:
            reply = await table.answer(entry)
            assert not reply.refused and expected in reply.text, (entry, reply.text)
        assert (await table.answer("/open 1")).refused


def test_a_program_can_wait_for_each_answer():
    command = [sys.executable, "-c", "from bot.cli.main import app; app()", "play", "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as table:
        answers = []
        for entry in ("/new empires", "1: build a fleet in Paradis\n  and a TDA in Khanid"):
            print(entry, file=table.stdin, flush=True)
            answers.append(json.loads(table.stdout.readline()))
    assert (table.returncode, len(answers[1]["accepted"])) == (0, 2)
