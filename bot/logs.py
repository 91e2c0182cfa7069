"""The bot's log. A host may paste it anywhere, so it holds no token, order or dice key."""

import logging
import re
import sqlite3
import traceback
from typing import Any

import discord

_HIDDEN = "[hidden]"
# Dice keys; and the addresses that answer an interaction, which end in a token of their own.
_SECRETS = re.compile(r"\b[0-9a-f]{64}\b|(?<=/)(?:webhooks|interactions)/\d+/[^\s/'\"]+|(?<=://)[^\s/@]+(?=@)")
# asyncio repeats a lost task's error in its own message.
_LOST_ERROR = re.compile(r"(?<= exception=)(\w+)\(.*")
# The words of these are the system's own. Any other error may quote the value that it tripped on.
_QUOTE_NOTHING = (OSError, sqlite3.Error, discord.HTTPException, ArithmeticError, ImportError, NameError, TypeError)


class Discreet(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = re.compile(rf"(?<!\w){re.escape(token)}(?!\w)")

    def format(self, record: logging.LogRecord) -> str:
        record.exc_text = None  # Another handler may have left its own rendering there.
        text = _LOST_ERROR.sub(r"\1>", super().format(record))
        return _SECRETS.sub(_HIDDEN, self._token.sub(_HIDDEN, text))

    def formatException(self, ei: Any) -> str:
        return "\n".join(_described(ei[1], set())) if ei[1] else ""


def _described(error: BaseException, seen: set[int]) -> list[str]:
    """Where it happened and of what kind it is, after whatever caused it."""
    seen.add(id(error))
    earlier = [error.__cause__ or (None if error.__suppress_context__ else error.__context__)]
    earlier += error.exceptions if isinstance(error, BaseExceptionGroup) else ()
    lines = [line for cause in earlier if cause and id(cause) not in seen for line in _described(cause, seen)]
    frames = "".join(traceback.format_tb(error.__traceback__))
    return [*lines, f"Traceback (most recent call last):\n{frames}{type(error).__name__}{_words(error)}"]


def _words(error: BaseException) -> str:
    if state := getattr(error, "sqlstate", None):  # PostgreSQL's words can hold the whole row.
        return f": SQLSTATE {state}"
    return f": {error}" if isinstance(error, (*_QUOTE_NOTHING, AttributeError)) else ""


def start_logging(token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Discreet(token))
    logging.basicConfig(handlers=[handler], level=logging.WARNING)
    logging.getLogger("warroom").setLevel(logging.INFO)
