"""Making a game's first state. Workers import this module, so it must not import the database."""

import secrets
from contextlib import suppress
from typing import NamedTuple

from bot.engine.contract import AnyGame
from bot.engine.dice import Dice, Roll, practice_key
from bot.engine.errors import Refusal
from bot.engine.options import SHIPPED, Options, Supplies, Value
from bot.services.workers import pool


class SetUp(NamedTuple):
    options: dict[str, Value]
    """With the real number of seats."""
    key: bytes
    rolls: list[Roll]
    state: bytes


def new_key(options: Options, opening: int) -> bytes:
    seed = options.get("seed")
    return secrets.token_bytes(32) if seed is None else practice_key(int(seed), opening)


def check_for_lobby(rules: AnyGame, options: Options, supplies: Supplies = SHIPPED, at_least: int = 0) -> int:
    """Nobody knows yet how many will join, so the options need suit only one of the possible numbers.

    Returns the largest that they suit.
    """
    fewest = max(rules.seats.least, at_least)
    for seats in range(int(options["seats"] or 0), fewest, -1):
        with suppress(Refusal):
            rules.check_options({**options, "seats": seats}, supplies)
            return seats
    rules.check_options({**options, "seats": fewest}, supplies)
    return fewest


async def set_up(rules: AnyGame, options: Options, seats: int, supplies: Supplies = SHIPPED) -> SetUp:
    """It may take seconds, so call it outside any transaction."""
    real = {**options, "seats": seats}
    rules.check_options(real, supplies)
    key = new_key(real, 0)
    if rules.slow_setup:
        return await pool.run(_in_worker, type(rules), real, seats, key, supplies)
    return _computed(rules, real, seats, key, supplies)


def _in_worker(kind: type[AnyGame], options: dict[str, Value], seats: int, key: bytes, supplies: Supplies) -> SetUp:
    return _computed(kind(), options, seats, key, supplies)


def _computed(rules: AnyGame, options: dict[str, Value], seats: int, key: bytes, supplies: Supplies) -> SetUp:
    dice = Dice(key)
    state = rules.setup(options, seats, dice, supplies)
    return SetUp(options, key, dice.rolls, rules.encode_state(state))
