"""A kind's card (1.3) in words."""

from bot.engine.prose import listed
from bot.games.war.content.terrain import Terrain
from bot.games.war.kinds import Ability, Class, Domain, Kind, Ratio

_EFFECTS = {
    Ability.CARRY: ("{load} ride in each", "7.1"),
    Ability.STEALTH: ("hidden from all but radar until it fires", "7.2"),
    Ability.REFUEL: ("its side's aircraft move and fire farther", "7.3"),
    Ability.RADAR: ("covers its side's aircraft, and sees through stealth", "7.4"),
    Ability.AMBUSH: ("fires double from cover if it has not moved", "7.5"),
    Ability.SABOTAGE: ("blows up adjacent defenses and vehicles", "7.6"),
    Ability.MISSILE: ("hits even those who retreat", "7.7"),
}
_NOW_AND_THEN = (Ability.STEALTH, Ability.AMBUSH, Ability.SABOTAGE, Ability.MISSILE)


def card_facts(kind: Kind) -> list[tuple[str, str]]:
    """All but its move, range and worth, each with a label."""
    attacks = [f"{target} ({_shots(ratio)})" for target, ratio in zip(Class, kind.ratios, strict=True) if ratio]
    afloat = kind.domain is Domain.SEA and len(kind.cannot_enter) == len(Terrain) - 1
    facts = (
        ("Attacks", listed(attacks) or "nothing"),
        ("Cannot attack", listed(kind.cannot_attack)),
        ("Double against", listed(kind.double)),
        ("Half against", listed(kind.half)),
        ("Cover", listed(kind.cover)),
        ("Exposed", listed(kind.exposed)),
        ("Cannot enter", "land" if afloat else listed(kind.cannot_enter)),
        *((ability.title(), _ability(kind, ability)) for ability in kind.abilities),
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
    loads = ((kind.carries_infantry, "infantry"), (kind.carries_vehicles, "vehicles"))
    effect, rule = _EFFECTS[ability]
    effect = effect.format(load=listed(f"{count:,} {what}" for count, what in loads if count))
    often = f", once in {kind.every} rounds" if ability in _NOW_AND_THEN and kind.every > 1 else ""
    return f"{effect}{often} (rule {rule})"
