"""A kind's card (1.3) in words."""

from bot.engine.prose import listed
from bot.games.war.kinds import Ability, Class, Domain, Kind, Ratio
from bot.games.war.maps.terrain import Terrain

_NOW_AND_THEN = (Ability.STEALTH, Ability.AMBUSH, Ability.SABOTAGE, Ability.MISSILE)


def card_facts(kind: Kind) -> list[tuple[str, str]]:
    """All but its move, range and worth, each with a label."""
    attacks = [f"{target} ({_shots(ratio)})" for target, ratio in zip(Class, kind.ratios, strict=True) if ratio]
    afloat = kind.domain is Domain.SEA and len(kind.cannot_enter) == len(Terrain) - 1
    loads = ((kind.carries_infantry, "infantry"), (kind.carries_vehicles, "vehicles"))
    facts = (
        ("Attacks", listed(attacks) or "nothing"),
        ("Cannot attack", listed(kind.cannot_attack)),
        ("Double against", listed(kind.double)),
        ("Half against", listed(kind.half)),
        ("Cover", listed(kind.cover)),
        ("Exposed", listed(kind.exposed)),
        ("Cannot enter", "land" if afloat else listed(kind.cannot_enter)),
        ("Abilities", listed(_ability(kind, ability) for ability in kind.abilities)),
        ("Carries", listed(f"{count:,} {what}" for count, what in loads if count)),
        ("Supplies", f"{kind.supply_count} spare {kind.supplies} forces when encircled" if kind.supplies else ""),
        ("Built", f"{kind.built} by building defenses" if kind.built else ""),
        ("Look-alikes", kind.lookalikes),
    )
    return [(label, text) for label, text in facts if text]


def card_lines(kind: Kind) -> list[str]:
    """Plain text, which may hold a GM's own words."""
    first = f"{kind.name} ({kind.class_}): move {kind.move}, range {kind.range}, worth {kind.worth:,}."
    return [first, *(f"{label}: {text}." for label, text in card_facts(kind))]


def _shots(ratio: Ratio) -> str:
    shots = f"{ratio.shots:,} shot{'s' * (ratio.shots > 1)}"
    return f"{shots} each" if ratio.firers == 1 else f"{shots} per {ratio.firers:,}"


def _ability(kind: Kind, ability: Ability) -> str:
    return f"{ability} (once in {kind.every} rounds)" if ability in _NOW_AND_THEN and kind.every > 1 else ability
