from tests.games.trial import Trial

TRIAL = Trial(("seats=3 turns=8", "seats=2 turns=12"), choices_every=1)
