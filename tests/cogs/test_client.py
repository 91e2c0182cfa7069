"""The command tree in the simulator."""

from bot.games.registry import GAMES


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
    }
    assert {command["name"] for command in commands} == names
    for command in commands:
        assert size_of(command) <= 8000
        for part in parts_of(command):
            assert 1 < len(part["description"]) <= 100 and not part["description"].endswith("…"), part
            assert len(part.get("options", ())) <= 25 and len(part.get("choices", ())) <= 25

    await server.bot.warroom.store.remember(f"commands of {server.bot.application_id}", "an older release's")
    await server.restart()
    assert len(server.requests("PUT", "/commands")) == 2
