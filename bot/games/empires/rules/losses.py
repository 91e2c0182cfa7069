"""5.5: turning a loss of combat value into whole fleets."""

from collections.abc import Iterator, Mapping

from bot.games.empires.pieces import FLEETS, Fleet, Force

_REGULAR, _DEFENSE, _CAPITAL = (FLEETS[kind].combat_value for kind in Fleet)

# Only the first few counts of a dear type need trying. With more of it, so many cheaper fleets are left over that
# some can take its place at equal value (5 regular for 2 defense, 12 regular for 1 capital, 24 defense for 5 capital),
# and the rule prefers that set. So the work does not grow with the size of the force.
_DEFENSE_TRIES = 3
_CAPITAL_TRIES = 9


def costliest_part_within(force: Force, loss: int) -> Force:
    """The whole fleets with the greatest CV not above the loss; among equal sets, the most regular, then defense."""
    return max(_candidates(force, loss), key=lambda part: (part.combat_value, part.regular, part.defense))


def shares(forces: Mapping[int, Force], loss: int) -> dict[int, int]:
    """Allies share a loss in proportion to their CV, each share rounded down."""
    total = sum(force.combat_value for force in forces.values())
    return {seat: loss * force.combat_value // total for seat, force in forces.items()}


def _candidates(force: Force, loss: int) -> Iterator[Force]:
    regular_value = force.regular * _REGULAR
    cheaper_value = regular_value + force.defense * _DEFENSE
    for capital in _counts(force.capital, _CAPITAL, loss, cheaper_value, _CAPITAL_TRIES):
        rest = loss - capital * _CAPITAL
        for defense in _counts(force.defense, _DEFENSE, rest, regular_value, _DEFENSE_TRIES):
            yield Force(min(force.regular, (rest - defense * _DEFENSE) // _REGULAR), defense, capital)


def _counts(held: int, value: int, loss: int, cheaper_value: int, tries: int) -> range:
    """Counts of one type, upwards from what the loss would still take after every cheaper fleet."""
    most = min(held, loss // value)
    least = min(most, max(0, loss - cheaper_value) // value)
    return range(least, min(most + 1, least + tries))
