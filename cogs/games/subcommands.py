"""A game's subcommands and their autocomplete, made from the declarations of its orders."""

from collections.abc import Iterable
from inspect import Parameter, Signature
from typing import Any

import discord
from discord import app_commands

from bot.engine.contract import AnyGame
from bot.engine.orders import REQUIRED, Ask, Order, Plan, Subcommand, forms_of
from bot.games import registry
from bot.language.forms import Form, Said
from cogs.games.base import GameCog
from cogs.games.completion import Completer, last_cell, offer
from cogs.ui.menus import matching

_LONGEST = 1000


def group_of(key: str) -> app_commands.Group:
    game = registry.find(key)
    group = app_commands.Group(name=key, description=f"Orders for {game.title}")
    for kind in game.order_kinds:
        for declared in kind.subcommands:
            if declared.only in ("", key) and not group.get_command(declared.name):
                group.add_command(_command(game, declared, forms_of(kind)[0]))
    return group


def _command(game: AnyGame, declared: Subcommand, form: Form) -> app_commands.Command[Any, ..., None]:
    # An option may be called "from", which a parameter cannot.
    asks = {f"{ask.name}_": ask for ask in declared.asks}

    async def callback(cog: GameCog, interaction: discord.Interaction, **given: Any) -> None:
        said = Said({ask.slot or ask.name: given.get(name, ask.default) for name, ask in asks.items()})
        writes = declared.writes or form.sentence
        sentence = said.written(writes) if isinstance(writes, str) else writes(said)
        await cog.submit(interaction, sentence)

    parameters = [Parameter(name, Parameter.POSITIONAL_OR_KEYWORD) for name in ("cog", "interaction")]
    for name, ask in asks.items():
        default = Parameter.empty if ask.default is REQUIRED else ask.default
        parameters.append(Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=_type(ask)))
        app_commands.rename(**{name: ask.name})(app_commands.describe(**{name: ask.about})(callback))
        if ask.choices:
            labels = ask.choices if isinstance(ask.choices, dict) else {it: it for it in ask.choices}
            choices = [app_commands.Choice(name=label, value=words) for label, words in labels.items()]
            app_commands.choices(**{name: choices})(callback)
        elif _type(ask) is not bool and not ask.bounds and (completer := _completer(game, declared, ask, form)):
            app_commands.autocomplete(**{name: completer})(callback)
    # discord.py reads the options from the signature, and passes the cog to what is named as a method.
    callback.__qualname__ = f"{GameCog.__name__}.{declared.name}"
    setattr(callback, "__signature__", Signature(parameters))  # noqa: B010
    return app_commands.Command(name=declared.name, description=declared.about, callback=callback)


def _type(ask: Ask) -> Any:
    if isinstance(ask.default, bool):
        return bool
    if ask.bounds:
        return app_commands.Range[int, ask.bounds[0], ask.bounds[1]]
    return str if ask.choices else app_commands.Range[str, 1, _LONGEST]


def _completer(game: AnyGame, declared: Subcommand, ask: Ask, form: Form) -> Completer | None:
    slot = form.slots.get(ask.slot or ask.name)
    if not (ask.suggests or ask.offered or (slot and slot.options and not slot.many)):
        return None

    def names(view: Any, draft: Any, given: app_commands.Namespace) -> Iterable[str]:
        plan = game.plan(view).after(draft)
        if ask.offered:
            return map(ask.offered, _offered(game, declared, plan, ask, given))
        form.in_season(plan)
        typed = {it.slot or it.name: getattr(given, it.name) for it in declared.asks if it is not ask}
        if ask.suggests:
            return ask.suggests(plan, Said(typed))
        assert slot and slot.options
        said = Said(form.fixed)
        for name, other in form.slots.items():
            for value in other.options(plan, said) if other.options and typed.get(name) else ():
                if str(typed[name]).casefold() in (other.show(value).casefold(), str(value).casefold()):
                    said[name] = value
        return filter(None, map(slot.show, slot.options(plan, said)))

    return offer(game.key, names, last_cell if ask.cells else matching)


def _offered(game: AnyGame, declared: Subcommand, plan: Plan, ask: Ask, given: app_commands.Namespace) -> list[Order]:
    kinds = [kind for kind in game.order_kinds if declared in kind.subcommands]
    orders = [order for _, offered in plan.offers(kinds) for order in offered]
    for other in declared.asks[: declared.asks.index(ask)]:
        if other.offered and (typed := getattr(given, other.name)):
            orders = [it for it in orders if other.offered(it).casefold() == typed.strip().casefold()] or orders
    return orders
