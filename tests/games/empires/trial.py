from tests.games.trial import Trial


def fleets_in_the_middle(game, state):
    edits = "Add 4 regular fleets for {0} in Yulai\nAdd 2 regular fleets for {0} in Stain"
    return "\n".join(edits.format(side.name) for side in game.sides(state).values())


TRIAL = Trial(
    ("start=printed turns=20", "seats=2 claims=fleet turns=25", "seats=3 orders=open turns=12"), fleets_in_the_middle
)
