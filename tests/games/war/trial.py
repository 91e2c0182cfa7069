from tests.games.trial import Trial

TRIAL = Trial(("seats=2 turns=8", "seats=4 alliances=2 battles=quick turns=6"), most_phases=200, edited_phase=1)
