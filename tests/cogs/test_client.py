"""The command tree in the simulator."""

from copy import deepcopy

import pytest

from bot.games.registry import GAMES
from cogs.server.syncing import differ


def size_of(part):
    own = sum(len(str(part.get(field, ""))) for field in ("name", "description", "value"))
    return own + sum(size_of(child) for child in (*part.get("options", ()), *part.get("choices", ())))


def parts_of(command):
    return [command, *(part for option in command.get("options", ()) for part in parts_of(option))]


async def test_the_commands_fit_discords_limits_and_are_synced_only_when_changed(server):
    await server.restart()
    [commands] = server.requests("PUT", "/commands")
    names = {
        "game",
        "order",
        "orders",
        "ready",
        "map",
        "statblock",
        "rules",
        "help",
        *GAMES,
        "gm",
        "library",
        "why",
        "settings",
        "erase",
        "odds",
        "press",
        "standings",
        "Use as orders",
    }
    assert {command["name"] for command in commands} == names
    for command in (command for command in commands if command["type"] == 1):
        assert size_of(command) <= 8000
        for part in parts_of(command):
            assert 1 < len(part["description"]) <= 100 and not part["description"].endswith("…"), part
            assert len(part.get("options", ())) <= 25 and len(part.get("choices", ())) <= 25


async def test_commands_that_another_release_left_on_discord_are_replaced(server):
    [commands] = server.requests("PUT", "/commands")
    await server.bot.http.bulk_upsert_global_commands(server.bot.application_id, commands[1:])
    await server.restart()
    assert server.requests("PUT", "/commands") == [commands, commands[1:], commands]


async def test_each_command_says_where_it_works_with_contexts(server):
    [commands] = server.requests("PUT", "/commands")
    assert not any("dm_permission" in command for command in commands)
    assert all(command["integration_types"] == [0] for command in commands)
    in_servers = {command["name"] for command in commands if command["contexts"] == [0]}
    assert in_servers == {"game", "gm", "library", "standings", "Use as orders"}
    assert all(command["contexts"] == [0, 1] for command in commands if command["name"] not in in_servers)


OPTION = {"name": "hexes", "description": "How far", "type": 4, "required": False, "min_value": 0}
OURS = [
    {"name": "move", "type": 1, "description": "Move", "options": [OPTION], "contexts": [0], "nsfw": False},
    {"name": "Use", "type": 3, "contexts": [0], "default_member_permissions": None},
]


def test_what_discord_adds_to_a_command_or_leaves_out_is_no_difference():
    theirs = [{"id": "5", "version": "6", "dm_permission": True, "description": "", **it} for it in deepcopy(OURS)]
    del theirs[0]["nsfw"], theirs[0]["options"][0]["required"]
    assert not differ(OURS, theirs[::-1])


@pytest.mark.parametrize(
    "change",
    [
        {"name": "go"},
        {"description": "Go"},
        {"contexts": [0, 1]},
        {"default_member_permissions": "0"},
        {"options": []},
        {"options": [{**OPTION, "required": True}]},
        {"options": [{**OPTION, "min_value": None}]},
        {"options": [{**OPTION, "autocomplete": True}]},
    ],
)
def test_any_change_to_a_command_is_a_difference(change):
    changed = [{**OURS[0], **change}, OURS[1]]
    assert differ(OURS, changed) and differ(changed, OURS)
