from tests.games.trial import Trial


def two_in_the_middle(game, state):
    return "Add a Trireme for Blue at H8 facing south\nAdd a Trireme for Red at H11 facing north"


TRIAL = Trial(("map=belt turns=10", "first=red turns=6"), two_in_the_middle, rolls_in_play=False, choices_every=5)
