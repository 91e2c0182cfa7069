"""What must be true of every state."""

from bot.games.squares.movement import obstacle
from bot.games.squares.state import COUNT_TO_WIN, NAMES, SEATS, Stage, State


def faults(state: State) -> list[str]:
    found = [f"{unit} overlaps {blocked[0]}" for unit in state.units if (blocked := obstacle(state, unit))]
    found += [f"{unit} has {unit.health} health" for unit in state.units if not 0 < unit.health <= unit.kind.health]
    labels = state.labels
    found += [f"{label} is the label of several units" for label in dict.fromkeys(labels) if labels.count(label) > 1]
    for seat in SEATS:
        count = state.player(seat).count
        if not 0 <= count <= COUNT_TO_WIN or (count and not state.holds_point(seat)):
            found.append(f"{NAMES[seat]} has a count of {count}, and no right to it")
        over = count == COUNT_TO_WIN or (state.stage is Stage.PLAY and not state.units_of(seat))
        if over and not state.outcome:
            found.append(f"The game goes on, though {NAMES[seat]} has won or lost it")
    if not state.outcome and not state.awaited:
        found.append("Nobody is awaited")
    return found
