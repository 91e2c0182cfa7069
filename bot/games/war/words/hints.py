"""The examples that refusals give. They suit the phase, and the verbs that a refusal lists are theirs."""

from bot.games.war.state import Stage

_PEACE = {"offer": "Offer armistice", "revoke": "Revoke armistice", "submit": "Submit to the enemy"}
_FIGHT = "Fight automatically"

# By shape. The first of a phase also serves the shapes that have no use in it.
_EXAMPLES = {
    Stage.DEPLOYMENT: {"raise": "Raise 1st Army in 14 with 8000 Infantry and 60 Tanks", "auto": "Deploy automatically"},
    Stage.TURN: {
        "move": "Move 1st Army to 15",
        "raise": "Raise 3rd Army in 14 with 8000 Infantry, 60 Tanks and 20 Fighters",
        "retreat": "Retreat 3rd Army to 9",
        "pull": "Retreat 3rd Army to 9",
        "build": "Build defenses with 3rd Army",
        "supply": "Supply 3rd Army",
        "add": "Supply 3rd Army with 10 Tanks",
        "draw": "Supply 3rd Army with 10 Tanks",
        "leave": "Leave 20 Tanks of 3rd Army in the city",
        "put back": "Leave 20 Tanks of 3rd Army in the city",
        "disband": "Disband 3rd Army",
        "hold": "Hold 3rd Army",
    },
    Stage.ENGAGEMENT: {"fight": "Fight a quick battle", "attack": "Target Infantry with Tanks", "auto": _FIGHT},
    Stage.FIELDING: {"raise": "Deploy 500 Infantry at 0205", "fight": _FIGHT, "auto": "Deploy automatically"},
    Stage.ROUND: {
        "move": "Move unit 2 to 0507",
        "advance": "Advance unit 2 on 0507",
        "retreat": "Retreat unit 2 to 0106",
        "pull": "Retreat unit 2 to 0106",
        "leave": "Leave the field with unit 4",
        "hold": "Hold and fire with unit 2",
        "hold and fire": "Hold and fire with unit 2",
        "hold fire": "Hold fire with unit 2",
        "attack": "Attack unit 14 with unit 2",
        "fight": _FIGHT,
        "auto": _FIGHT,
        "entrench": "Entrench unit 3",
        "evacuate": "Evacuate unit 3",
        "get out": "Evacuate unit 3",
        "surrender": "Surrender unit 3",
        "split": "Split 200 Infantry from unit 2 to 0508",
        "merge": "Merge unit 3 into unit 2",
        "transfer": "Transfer 5 Tanks from unit 2 to unit 3",
        "capture": "Capture unit 14 with unit 2",
        "take prisoner": "Capture unit 14 with unit 2",
        "free": "Free unit 3 with unit 2",
    },
}


def example(stage: Stage, shape: str) -> str:
    examples = _EXAMPLES[stage] | _PEACE
    return examples.get(shape) or next(iter(examples.values()))
