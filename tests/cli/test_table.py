"""Replays and press at the table."""

from PIL import Image

from bot.cli.table import open_table


async def test_replay_and_press(tmp_path):
    async with open_table() as table:

        async def say(entry):
            return (await table.answer(entry)).text

        await say("/new empires seats=3 seed=7")
        await say("/resolve")
        assert "Turn 1 to Turn 2" in await say(f"/replay {tmp_path}/war.gif The Empire")
        with Image.open(tmp_path / "war.gif") as film:
            assert film.n_frames == 2 and (tmp_path / "war-chart.png").exists()
        assert "ends in .gif" in await say("/replay war.png")
        assert "Cannot write" in await say(f"/replay {tmp_path}/nowhere/war.gif")

        assert await say("/press The Empire to 2: Note: go to Yulai") == "Sent to The Coalition."
        assert "Yulai" not in await say("/inbox 3")
        assert "Press from The Empire to you\n> Note: go to Yulai" in await say("/show 2")
        await say("/mute 2: 1")
        await say("/press 1 to all: Again")
        assert "Again" not in await say("/inbox 2")
        await say("/unmute 2: 1")
        assert "Again" in await say("/inbox The Coalition 1")
        assert "turned press off" in await say("/press off -- gunboat")
        assert "The GM has turned press off" in await say("/press 1 to 2: Hello")
