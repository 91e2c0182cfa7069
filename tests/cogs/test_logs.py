import logging

import pytest

from bot.games.registry import GAMES
from bot.logs import Discreet

TOKEN = "not-a-real.bot-token"


@pytest.fixture
def written(caplog):
    return lambda: "\n".join(map(Discreet(TOKEN).format, caplog.records))


async def test_a_fault_that_quotes_an_order_or_a_key_is_logged_without_them(server, fault, monkeypatch, written):
    blue, _ = await server.start_game()
    secret = "Rent out Stain"
    await blue.order(secret)

    def resolve(_, state, orders, dice):
        raise ValueError(orders, vars(dice))

    monkeypatch.setattr(type(GAMES["empires"]), "resolve", resolve)
    monkeypatch.setattr("bot.language.reader.Reader.read", lambda _, draft, text: {}[text])
    await blue.order(secret)
    await server.resolve()

    lines = written().splitlines()
    assert {"KeyError", "ValueError"} <= set(lines) and any("test_logs.py" in line for line in lines)
    assert "Stain" not in written() and "\\x" not in written()


def test_tokens_keys_and_passwords_are_hidden_wherever_they_come_from(written):
    key, answering = "0f" * 32, "https://discord.invalid/api/webhooks/42/aW50ZXJhY3Rpb24/messages"
    logging.getLogger("discord.http").warning("Bot %s, %s, postgres://me:hunter2@db.invalid/x", TOKEN, key)
    logging.getLogger("asyncio").error("Lost", exc_info=ExceptionGroup("", [OSError(f"No route to {answering}")]))
    logging.getLogger("asyncio").error("future: <Task finished exception=KeyError('Rent out Stain')>")
    assert "exception=KeyError>" in written() and "Stain" not in written()
    assert "Bot [hidden], [hidden], postgres://[hidden]@db.invalid/x" in written()
    assert "OSError: No route to https://discord.invalid/api/[hidden]/messages" in written()
