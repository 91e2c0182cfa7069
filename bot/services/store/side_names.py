"""The one way to name a side: by its name, its colour or its player. A word that fits two sides is a question."""

import re
from collections.abc import Callable
from typing import Any

from bot.engine.errors import Ambiguous, Refusal
from bot.engine.prose import listed, quoted
from bot.engine.reading.vocabulary import is_english
from bot.engine.receipts import Receipt
from bot.services.store.situation import Situation

_MENTION = re.compile(r"<@!?([0-9]{1,20})>")


def seat_named(game: Situation, name: str) -> int:
    """Also by its number, or by a mention."""
    found = _seats_called(game, name.strip())
    if len(found) > 1:
        raise _question(game, name, found)
    if not found:
        names = {seat: game.sides[seat].name if game.phase_id else held.person for seat, held in game.seats.items()}
        seats = listed(f"{side} ({seat})" for seat, side in names.items()) or "all empty"
        raise Refusal(f"There is no seat {quoted(name)} in this game. The seats are {seats}.")
    return found[0]


def without_mentions(game: Situation, text: str) -> str:
    """Each mention of a player becomes the name of their side."""
    names = {str(held.user): game.sides[seat].name for seat, held in game.seats.items()}
    return _MENTION.sub(lambda mention: names.get(mention[1], mention[0]), text)


def read_with_names(game: Situation, text: str, read: Callable[[str], Receipt[Any]]) -> tuple[str, Receipt[Any]]:
    """The text with players' names turned into their sides', and its reading.

    Anyone can call themselves "Tower" or "never", so a name counts only where the game's own words do not serve.
    """
    text = without_mentions(game, text)
    reading, lowered = read(text), text.casefold()
    for seat, held in sorted(game.seats.items(), key=lambda item: -len(item[1].person)):
        if held.person.casefold() not in lowered:
            continue
        name, side = re.compile(rf"(?<!\w)@?{re.escape(held.person)}(?!\w)", re.IGNORECASE), game.sides[seat].name
        if not (typed := name.search(text)) or seat not in (found := _seats_called(game, typed[0].lstrip("@"))):
            continue
        unread = any(name.search(words) for words in (*reading.doubts, *(words for words, _ in reading.refused)))
        if not unread and len(found) == 1:
            continue
        other = read(renamed := name.sub(side.replace("\\", r"\\"), text))
        if len(found) > 1 and other.accepted and other.accepted != reading.accepted:
            raise _question(game, typed[0], found)
        if len(other.accepted) <= len(reading.accepted):
            continue
        if is_english(held.person.lower()):
            other.doubts += [word[0] for word in name.finditer(text) if not _stands_as_a_name(word)]
        text, reading = renamed, other
    return text, reading


def _stands_as_a_name(word: re.Match[str]) -> bool:
    """The Will of “Will's cash” and “to Will”, and not the one of “attack at will”."""
    before, after = word.string[: word.start()], word.string[word.end() :]
    return bool(re.search(r"(?i)\b(?:to|with|for|from|of|join) +$", before) or re.match(r"['’]s\b| +[0-9]", after))


def _seats_called(game: Situation, name: str) -> list[int]:
    """A side's name as the game writes it is never in doubt, or canonical sentences could be."""
    sides = game.sides if game.phase_id else {}
    mention = _MENTION.fullmatch(name)
    for seat, held in game.seats.items():
        if name == str(seat) or (mention and mention[1] == str(held.user)) or (sides and name == sides[seat].name):
            return [seat]
    own = {seat: (side.name, side.colour_name, *side.nicknames) for seat, side in sides.items()}
    return [seat for seat, held in game.seats.items() if _is_among(name, held.person, *own.get(seat, ()))]


def _is_among(name: str, *names: str) -> bool:
    wanted, *known = (" ".join(each.casefold().split()).removeprefix("the ") for each in (name, *names))
    return bool(wanted) and wanted in known


def _question(game: Situation, name: str, seats: list[int]) -> Ambiguous:
    if not game.phase_id:
        return Ambiguous(f"{quoted(name)} could be seat {listed(map(str, seats), 'or')}. Give the number.")
    sides = listed((f"{game.sides[seat].name} (played by {game.seats[seat].person})" for seat in seats), "or")
    return Ambiguous(f"Which side is {quoted(name.strip())}: {sides}? Nothing was done. Write the side's name just so.")
