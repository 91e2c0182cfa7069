import asyncio
from pathlib import Path

from bot.services.caller import Caller
from bot.services.warroom import Warroom
from models.sqlite import claim

USER = "812345678901234567"


def test_backup_and_restore_use_the_bots_database_unless_given_another(warroom, play):
    assert "no database at" in warroom("backup", "it.db").stderr and not Path("data").exists()
    Path(".env").write_text("DATABASE_URL=sqlite:///games.db\n")
    play("/new empires seats=2\n1: Rent out Stain", "--db", "sqlite:///games.db")
    assert warroom("backup", "kept/it.db").stdout == "Backed up 1 game to kept/it.db, and checked the copy.\n"
    assert "games.before-restore-" in warroom("restore", "kept/it.db").stdout
    said = warroom("restore", "kept/it.db", "--db", "sqlite:///new/games.db").stdout
    assert said.startswith("Restored 1 game from kept/it.db.\n") and "before-restore" not in said
    assert play("/open 1\n1: Rent out Querious", "--db", "sqlite:///new/games.db")[1]["draft"][0] == "Rent out Stain"
    for arguments in (
        ("backup", "games.db"),
        ("restore", "games.db"),
        ("restore", ".env"),
        ("backup", "x", "--db", "?"),
    ):
        result = warroom(*arguments)
        assert (result.exit_code, result.stderr.count("\n")) == (2, 1), arguments


def test_the_host_erases_a_user(warroom):
    async def make_lobby():
        async with await Warroom.open() as services:
            await services.lobby.open(Caller(int(USER), "Quill"), 1, 1, "empires")

    assert "no database at" in warroom("erase-user", USER).stderr
    asyncio.run(make_lobby())
    assert "17 to 19 digits" in warroom("erase-user", "100").stderr
    assert warroom("erase-user", USER, stdin="n\n").exit_code == 1
    with claim(Path("data/warroom.db")):
        assert "Stop it first" in warroom("erase-user", USER, "--yes").stderr
    assert "from 1 game," in warroom("erase-user", USER, stdin="y\n").stdout
    assert "from 0 games" in warroom("erase-user", USER, "--yes").stdout
