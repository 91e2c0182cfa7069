from tests.games.trial import Trial

TRIAL = Trial(
    (
        "width=11 length=9 hull=2 arc=180",
        "",
        "width=8 length=10 ships=3 asteroids=5 rotations=2 shots=2 drift=on speed=2",
    ),
    most_phases=300,
    edited_phase=2,
    choices_every=3,
)
