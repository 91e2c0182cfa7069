import re

from tests.support.discord_server import text_of

PLAYER_COMMANDS = (
    ("order", {"text": "Rent out Stain"}),
    ("orders", {}),
    ("ready", {}),
    ("empires rent", {"region": "Stain"}),
    ("game resign", {}),
    ("game draw", {}),
)


async def test_a_channel_with_no_game(server):
    others = [(name, {}) for name in ("map", "statblock", "game status", "game join", "game start", "gm resolve")]
    for name, options in (*PLAYER_COMMANDS, *others):
        assert (await server.gm.slash(name, **options)).refuses("no game in this channel")
    await server.gm.tell_bot("Rent out Stain")
    assert "no game in this channel" in server.gm.dms()[-1].content and len(server.public()) == 1
    assert "not playing in any" in (await server.gm.dm("Rent out Stain")).content


async def test_a_game_that_has_not_started(server):
    await server.gm.slash("game new", deadline="24h")
    await server.gm.slash("game join")
    for name, options in (*PLAYER_COMMANDS, ("map", {}), ("statblock", {}), ("gm resolve", {})):
        assert (await server.gm.slash(name, **options)).refuses("has not started")


async def test_a_non_player(server):
    await server.start_game()
    outsider = server.person("outsider")
    for name, options in PLAYER_COMMANDS:
        assert (await outsider.slash(name, **options)).refuses("not playing in this game")
    assert (await outsider.press(server.turn_post(), "Ready")).refuses("not playing in this game")
    outsider.close_dms()
    await outsider.tell_bot("Rent out Stain")
    assert "not playing in this game" in server.public()[-1].content
    assert (await outsider.slash("map", around="Yulai")).message.attachments


async def test_a_finished_game(server):
    blue, red = await server.start_game()
    await red.press((await red.slash("game resign")).message, "Resign")
    await blue.press(server.public()[-1], "Claim the win")
    assert "victory for The Empire" in text_of(server.turn_post())
    for name, options in (*PLAYER_COMMANDS, ("game join", {})):
        assert (await blue.slash(name, **options)).refuses("This game is over")
    assert (await server.resolve()).refuses("This game is over")
    assert "The Swarm" in (await blue.slash("statblock", side="swarm")).text


async def test_stale_buttons_menus_and_forms(server):
    blue, _ = await server.start_game()
    post, panel = server.turn_post(), await blue.order("Rent out Stain")
    form = await blue.press(panel.message, "Edit")
    await server.resolve()
    for message, label in ((post, "Ready"), (panel.message, "Edit"), (panel.message, "Remove")):
        assert (await blue.press(message, label)).refuses("earlier turn; it is now Turn 2")
    assert (await blue.pick(panel.message, "Move")).refuses("earlier turn")
    assert (await blue.submit(form, "Rent out Querious")).refuses("earlier turn")
    game = await server.game()
    assert (game.awaited, game.sentences(1)) == ([1, 2], [])


async def test_a_missing_permission_is_named(server):
    channel = server.new_channel("bare", attach_files=False, embed_links=False)
    assert (await server.gm.slash("game new", channel, deadline="24h")).refuses("without Embed Links and Attach Files")
    assert (await server.gm.slash("game status", channel)).refuses("no game in this channel")


async def test_an_unexpected_error_gives_an_id_and_logs_the_traceback(server, fault, caplog):
    blue, _ = await server.start_game()
    panel = await blue.order("Rent out Querious")
    form = await blue.press(panel.message, "Edit")
    fault("reader")
    replies = [await blue.order("Rent out Stain"), await blue.submit(form, "Rent out Stain")]
    assert all(reply.private for reply in replies)
    for text in (*(reply.text for reply in replies), (await blue.dm("Rent out Stain")).content):
        error = re.search(r"error id: `(\w+)`", text)[1]
        assert [record.exc_info[0] for record in caplog.records if error in record.message] == [ZeroDivisionError]
    assert await server.draft(1) == ["Rent out Querious"]


async def test_a_game_goes_on_when_its_map_cannot_be_drawn(server, fault):
    fault("picture")
    blue, _ = await server.start_game()
    assert "could not be drawn" in text_of(server.public()[-1])
    assert "No orders yet" in (await blue.press(server.public()[-1], "My turn")).text


async def test_users_text_is_never_markup_or_a_mention(server):
    server.players.append(server.person("**bold** @everyone"))
    blue, _ = await server.start_game()
    reply = await blue.order("Move 1 fleet to <@&1> [x](https://example.com) ||a||")
    shown = text_of(*server.public()) + reply.text
    assert r"\*\*bold\*\*" in shown
    assert not any(live in shown for live in ("@everyone", "<@&1>", "https://", "||"))
    assert not any(message.mention_everyone for message in server.public())


async def test_bad_values_are_named(server):
    assert (await server.gm.slash("game new", options="seats=21")).refuses("from 2 to 20")
    assert (await server.gm.slash("game new", deadline="soon")).refuses("48h")
    blue, _ = await server.start_game()
    assert (await blue.slash("map", around="Atlantis")).refuses("Atlantis")
    assert (await blue.slash("statblock", side="Atlantis")).refuses("The Empire")
    assert (await blue.slash("rules", rule="99.1")).refuses("The sections are")
    assert (await server.gm.slash("gm edit", text="Make it so")).refuses("Nothing was changed")
    flood = await blue.order("sell 9 tech; " * 460)
    assert flood.private and len(flood.messages) <= 3


async def test_the_rate_limit(server):
    replies = [await server.gm.slash("game list") for _ in range(31)]
    assert "None yet" in replies[29].text and replies[30].refuses("30 commands in 10 seconds")
    await server.wait(seconds=10)
    assert "None yet" in (await server.gm.slash("game list")).text
