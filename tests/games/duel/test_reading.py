"""Orders as players type them (model-written). Each line is the text, then its orders, with a ! for each refusal."""

import pytest

from tests.games.duel.positions import DUEL, SQUADRONS, opening, position, read

FACE_OFF = """
Turn left = Turn left
Move 4 = Move 4
Fire = Fire at K14
Fire at K14 = Fire at K14
End turn = done
pass = done
FIRE!!! = Fire at K14
shoot = Fire at K14
shoot him = Fire at K14
shoot red = Fire at K14
fire at it = Fire at K14
fire at the enemy = Fire at K14
fire at the enemy ship = Fire at K14
fire at the ship = Fire at K14
attack red's ship = Fire at K14
open fire on red = Fire at K14
fire at will = Fire at K14
take the shot = Fire at K14
fire k14 = Fire at K14
fire at red in K14 = Fire at K14
fire once = Fire at K14
fire everything = Fire at K14
fier = Fire at K14
I fire at Red = Fire at K14
Blue fires at Red = Fire at K14
ahead 3 = Move 3
forward 2 = Move 2
fwd 2 = Move 2
move forward 2 = Move 2
move 2 forward = Move 2
move two hexes ahead = Move 2
3 ahead = Move 3
go straight 4 = Move 4
go straight ahead 4 hexes = Move 4
advance 1 hex = Move 1
advance a hex = Move 1
move my ship 3 spaces = Move 3
move up to K8 = Move 3
move k8 = Move 3
fly from K5 to K9 = Move 4
move 3 to K8 = Move 3
move south 2 = Move 2
full speed ahead = Move 4
full speed = Move 4
move max = Move 4
go as far as possible = Move 4
mvoe 4 = Move 4
move4 = Move 4
move 0 = Move 0
stay put and fire = Move 0; Fire at K14
hold position = Move 0
left = Turn left
turn port = Turn left
hard to starboard = Turn right
rotate clockwise = Turn right
rotate counter-clockwise = Turn left
turn to the left = Turn left
turn left 60 degrees = Turn left
turn left once = Turn left
turn 1 left = Turn left
my ship turns right = Turn right
face south-east = Turn left
face SW = Turn right
turn to face southwest = Turn right
turn left to face south east = Turn left
move to M6 = Turn left; Move 2
move 2 south-west = Turn right; Move 2
head se 3 = Turn left; Move 3
left, ahead 3 = Turn left; Move 3
left ahead 3 = Turn left; Move 3
turn left move 3 = Turn left; Move 3
turn left ahead 3 = Turn left; Move 3
turn right and go 2 = Turn right; Move 2
turn left, then 2 forward = Turn left; Move 2
move 4 fire = Move 4; Fire at K14
move 4 & shoot = Move 4; Fire at K14
move 4, fire, end turn = Move 4; Fire at K14; done
move 4 fire done = Move 4; Fire at K14; done
move 4 and fire. gg = Move 4; Fire at K14
Take that, you pirate! Fire. = Fire at K14
move 4 and hold fire = Move 4
move 4 but don't fire = Move 4
move 2, do not shoot = Move 2
don't move, just fire = Fire at K14
hold fire =
don't fire =
can I fire? =
should I move 4? =
~~move 4~~ move 2 = Move 2
move = !
turn = !
move 5 = !
move -2 = !
move 2.5 = !
move 2-3 = !
move twice = !
move back 2 = !
move left 2 = !
move 2 left = !
move east 2 = !
move to L9 = !
move 2 to K8 = !
skip = done
turn left, 1 = !
tl, move 3 = !
sharp turn and move 2 = !
do a barrel roll then move 4 and fire = !
captain, move 3 = Move 3
move from K4 to K8 = !
move 2 or 3 = !
move red 2 = !
turn left twice = !
turn around = !
turn left to face south-west = !
turn left 45 degrees = !
turn 2 = !
K8 = !
fire twice = !
fire at K13 = !
fire at my ship = !
fire at Blue = !
fire at Zulu = !
fire next turn = !
fire if red is near = !
fire every turn = !
maybe move 4 = !
deploy at K2 = !
turn left or right = !
move 4, actually 3 = !
move 4 no wait = !
move 4, turn left = Move 4; !
move 2, move 2 = Move 2; !
fire, move 2 = Fire at K14; !
turn left and fire = Turn left; !
turn left, turn left, move 4 = Turn left; !
turn lfet lots, move 4, fire = !
turn, move 4 = !
swivel left, move 4 = !
swerve, move 4 = !
turn round, move 4 = !
turn sharpish please mate, move 4 = !
turn fire = !
move fire = !
hard to port, full throttle = Turn left; Move 4
creep forward one hex = Move 1
keep going straight for 4 = Move 4
close in 4 and blast them = Move 4; Fire at K14
se 3 = Turn left; Move 3
move down 2 = Move 2
move up 2 = !
they move 3 = !
nice move, ahead 2 = Move 2
move 2 and shoots that rascal, done = Move 2; !
move 4 but fire first = !
move 3, turn left first = !
first move 3, then fire = Move 3; Fire at K14
move 9, fire, end turn = !
once he moves, fire = !
"""
DEPLOYMENT = """
Deploy at K2 facing south = Deploy at K2 facing south
deploy k2 = Deploy at K2 facing south
K2 = Deploy at K2 facing south
k2 se = Deploy at K2 facing south-east
k2 facing north = Deploy at K2 facing north
place my ship on a1 pointing south-east = Deploy at A1 facing south-east
start at T3, facing SW = Deploy at T3 facing south-west
deploy at K2 and face north = Deploy at K2 facing north
Deploy automatically = Deploy at K3 facing south
auto = Deploy at K3 facing south
deploy anywhere, ready = Deploy at K3 facing south; done
deploy = !
deploy at K4 = !
deploy at Z1 = !
deploy at K0 = !
deploy at K2 facing east = !
deploy at K2 facing up = Deploy at K2 facing north
anywhere is fine = Deploy at K3 facing south
k2 south done = Deploy at K2 facing south; done
deploy at K2 or K3 = !
move 4 = !
"""
SQUADRON = """
Alpha turns left and moves 2 = Turn Alpha left; Move Alpha 2
Alpha: move 2, fire = Move Alpha 2; Fire at K14 with Alpha
bravo, move 3 = Move Bravo 3
move alpha 1, move bravo 2 and fire at Sierra = Move Alpha 1; Move Bravo 2; Fire at M17 with Bravo
move alpha 1, bravo 2 = Move Alpha 1; Move Bravo 2
move alpha and bravo 2 = Move Alpha 2; Move Bravo 2
Move Bravo 1. Fire. = Move Bravo 1; Fire at K14 with Bravo
shoot romeo with alpha = Fire at K14 with Alpha
alpha fire = Fire at K14 with Alpha
all ships move 1 = Move Alpha 1; Move Bravo 1
fire alpha twice = Fire at K14 with Alpha; Fire at K14 with Alpha
turn alpha left twice = Turn Alpha left; Turn Alpha left
Alpha face north-west = Turn Alpha right; Turn Alpha right
move alpha 9. fire with alpha. move bravo 1 = Move Bravo 1; !
move alpha 4 and fire = Move Alpha 4; !
move 2 = !
move charlie 2 = !
turn alpha right, 2 = !
all ships move 1. Don't move Bravo = !
move romeo 2 = !
alpha, fire at bravo = !
Alpha and Bravo turn left and move 2 = Turn Alpha left; Turn Bravo left; Move Alpha 2; Move Bravo 2
Alpha turns left, Bravo turns left and moves 2 = Turn Alpha left; Turn Bravo left; Move Bravo 2
Alpha left, Bravo right, move 2 each = Turn Alpha left; Turn Bravo right; Move Alpha 2; Move Bravo 2
both move 1 = Move Alpha 1; Move Bravo 1
Alpha turn left. second ship move 3 = Turn Alpha left; Move Bravo 3
Alpha move 1 and fire at both = Move Alpha 1; !
"""
TABLES = (
    (position(), FACE_OFF),
    (opening(), DEPLOYMENT),
    (position(SQUADRONS, "ships=2 shots=2 rotations=2"), SQUADRON),
    (position(SQUADRONS + ". Place Charlie at C3", "ships=3"), "both ships move 1 = !"),
    (position("Place Blue at K5. Place Red at C9"), "turn right, ahead 3 and fire = Turn right; Move 3; Fire at C9"),
)


@pytest.mark.parametrize(("state", "table"), TABLES, ids=["face-off", "deployment", "squadrons", "three", "example"])
def test_each_message_is_understood_or_refused(state, table):
    wrong = []
    for line in table.strip().splitlines():
        text, meant = (part.strip() for part in line.split(" ="))
        receipt = read(state, text)
        understood = "; ".join(
            [*map(str, receipt.accepted), *["done"] * bool(receipt.ready), *"!"[: len(receipt.refused)]]
        )
        if understood != meant:
            wrong.append(f"{text} -> {understood} {receipt.refused} {receipt.ignored}")
    assert not wrong, "\n".join(wrong)


def test_cancelling_a_turn_takes_the_move_and_the_shot_with_it():
    state = position("Place Blue at K5. Place Red at C9")
    draft = read(state, "turn right, ahead 3 and fire").draft
    assert read(state, "cancel 1", draft).draft == []
    assert read(state, "cancel last", draft).draft == draft[:2]


def test_a_seat_that_is_not_on_turn_is_told_so_and_has_no_choices():
    view = DUEL.view(position(), 2, {})
    for text in DUEL.examples:
        receipt = DUEL.read(view, [], text)
        assert not receipt.accepted and "It is Blue's turn" in receipt.refused[0].reason
    assert DUEL.choices(view, []) == DUEL.default_orders(view) == []
