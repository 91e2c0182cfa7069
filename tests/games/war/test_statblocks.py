from bot.games.war.report.statblocks import shortened, statblocks
from tests.games.war.scenes import crowded, enlist, join_battle, opening


def labels(board):
    return [[label for label, _ in block.lines] for block in shortened(board, statblocks(board, {}))]


def test_a_small_war_is_posted_in_full():
    board = opening()
    enlist(board, 1, 14)
    assert shortened(board, statblocks(board, {})) == statblocks(board, {})


def test_a_long_post_keeps_the_units_of_a_battle():
    board = opening(3)
    for area in (7, 9, 10, 12, 14, 15, 16, 17, 18, 19):
        enlist(board, 1, area)
    join_battle(board, 13)
    blue, red, green = labels(board)
    assert [sum(label.startswith("Unit") for label in side) for side in (blue, red, green)] == [10, 10, 0]
    assert "Army list" not in blue and "1st Army in 15" not in blue


def test_a_full_map_leaves_each_nation_its_standing():
    assert labels(crowded())[0][:3] == ["Player", "Cities", "Fighting strength"]
    assert sum(map(len, labels(crowded()))) < 40
