from tests.games.duel.positions import DUEL, position, read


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
