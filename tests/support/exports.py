"""Games played at the table for their exports, and ways to tamper with one."""

import json

from msgspec.structs import replace

from bot.cli.script import entries
from bot.games.empires.game import SpaceEmpires
from bot.services.exports.document import read_export
from bot.services.exports.verifying import verify
from bot.services.store.journal import canonical, chained

BATTLE = """
gm: Add 3 regular fleets for The Empire in Khanid
  Add 2 regular fleets for The Coalition in Khanid
The Empire: Launch an attack against The Coalition's fleets in Khanid
The Coalition: Rent out Pure Blind
/resolve
"""

# Every kind of entry, a draft that an undo restores, one that is never resolved, and both kinds of ending.
EVENTFUL = f"""
{BATTLE}
The Empire: Build 1 regular fleet in Paradis
The Alliance: Rent out Curse
/remove The Alliance -- ask <@123456789012345678>
/resolve
The Coalition: Build a CSAA in Dekelein
  Rent out Branch
gm: Set The Coalition's technetium to 7
/undo
/addback The Alliance
The Coalition: every turn: Sell 1 technetium
The Empire: Rent out Stain
gm: Set The Empire's cash to 0
/resolve
/remove The Alliance
/remove The Coalition
/undo
The Empire: Rent out Querious
/end The Coalition
"""


class FoggyEmpires(SpaceEmpires):
    """Space Empires with secret purses, private reports, and a default order."""

    fog = True

    def setup(self, options, seats, dice, *supplies):
        state = super().setup(options, seats, dice, *supplies)
        for faction in state.factions.values():
            faction.cash += dice.roll(f"purse of {faction.name}", 900)
        return state

    def default_orders(self, view):
        return self.read(view, [], "Sell 1 technetium").draft

    def resolve(self, state, orders, dice):
        after, events = super().resolve(state, orders, dice)
        seats = {faction.name: (seat,) for seat, faction in state.factions.items()}
        return after, [replace(event, audience=seats.get(event.topic)) for event in events]


async def play(table, script):
    """Returns all that was said, and fails at a refusal."""
    replies = [await table.answer(entry) for entry in entries(script)]
    assert not [reply.refused for reply in replies if reply.refused]
    return "\n".join(reply.text for reply in replies)


def verified(document):
    return verify(read_export(document if isinstance(document, bytes) else json.dumps(document).encode()))


def rehashed(document, fog=False):
    """As a forger would leave it."""
    running = ""
    for record in document["journal"]:
        running = chained(running, record["kind"], canonical(record["entry"]), fog)
    return document | {"hash": running}


def of_kind(document, kind):
    return [record["entry"] for record in document["journal"] if record["kind"] == kind]
