from tests.games.trial import Trial


def two_in_the_middle(game, state):
    return "Add a Tank for Blue at H8 facing south\nAdd a Tank for Red at H10 facing north"


TRIAL = Trial(
    ("map=crossroads turns=14", "units=8 turns=8", "units=1 map=fortress first=red turns=25"),
    two_in_the_middle,
    rolls_in_play=False,
    choices_every=11,
)
