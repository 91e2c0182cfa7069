from tests.support.discord_server import labels_of, text_of


async def test_a_refused_clause_says_which_words_and_why_and_the_rest_stand(server):
    blue, _ = await server.start_game()
    reply = await blue.order("Move 1 regular fleet from Paradis to North Delve; rent out Stain")
    assert reply.private
    assert "❌ “Move 1 regular fleet from Paradis to North Delve”" in reply.text and "Period Basis" in reply.text
    assert await server.draft(1) == ["Rent out Stain"]


async def test_the_form_replaces_the_draft_even_after_a_restart(server):
    blue, _ = await server.start_game()
    panel = await blue.order("Rent out Stain; rent out Querious")
    form = await blue.press(panel.message, "Edit")
    assert "Rent out Stain\\nRent out Querious" in str(form.form)
    await server.restart()
    reply = await blue.submit(form, "Rent out Stain\nBuild a TDA in Khanid")
    assert "Cancelled: Rent out Querious" in reply.text
    assert await server.draft(1) == ["Rent out Stain", "Build a TDA in Khanid"]
    await blue.submit(await blue.press(reply.message, "Edit"), "")
    assert await server.draft(1) == []


async def test_an_outdated_menu_never_does_something_else(server):
    blue, _ = await server.start_game()
    removal = await blue.press((await blue.order("Rent out Stain; rent out Querious")).message, "Remove")
    moves = await blue.pick((await blue.pick((await blue.slash("orders")).message, "Move")).message, "From North")
    await blue.order("cancel 1; move 1 fleet from North Delve to South Delve")
    draft = await server.draft(1)
    assert "no longer in your draft" in (await blue.pick(removal.message, "1. Rent out Stain")).text
    assert "no longer possible" in (await blue.pick(moves.message, "1 regular fleet to Paradis")).text
    assert await server.draft(1) == draft


async def test_back_climbs_the_menus(server):
    blue, _ = await server.start_game()
    panel = await blue.pick((await blue.pick((await blue.slash("orders")).message, "Move")).message, "From North")
    panel = await blue.press(panel.message, "Back")
    assert "From Period Basis" in panel.text
    assert "Ready" in labels_of((await blue.press(panel.message, "Back")).message)


async def test_autocomplete_finishes_the_last_clause_given_the_earlier_ones(server):
    blue, _ = await server.start_game()
    assert {offer.split()[0] for offer in await blue.suggestions("order", "text")} >= {"Move", "Build", "Rent"}
    offers = await blue.suggestions("order", "text", "rent out Stain and move north")
    assert offers[0] == "rent out Stain and move north"
    assert "rent out Stain and Move 1 regular fleet from North Delve to Paradis" in offers
    assert "Accepted" in (await blue.order(offers[1])).text and len(await server.draft(1)) == 2
    assert len(await blue.suggestions("order", "text", "Build a TDA in Khanid; build tda")) == 1  # No cash for two.
    assert await blue.suggestions("order", "text", "rent out Querious, " * 6) == []
    assert await server.gm.suggestions("order", "text", "move") == []


async def test_each_subcommand_composes_its_sentence(server):
    blue, _ = await server.start_game()
    await server.gm.slash("gm edit", text="Set The Empire's cash to 200; Set The Empire's technetium to 5")
    await server.gm.slash("gm edit", text="Add 1 regular fleet for The Empire in Yulai")
    await blue.order("Rent out Querious")
    await server.resolve()
    swarm = {"faction": "The Swarm"}
    for name, options in (
        ("move", {"from": "Period Basis", "to": "Providence", "stay_out": True}),
        ("build", {"what": "defense fleet", "region": "Paradis"}),
        ("build", {"what": "Mining Tower", "region": "South Delve"}),
        ("attack", {**swarm, "target": "fleets", "region": "Yulai"}),
        ("move", {"from": "North Delve", "to": "Paradis"}),
        ("join", {**swarm, "region": "Paradis"}),
        ("rent", {"region": "Stain"}),
        ("unrent", {"region": "Querious"}),
        ("sell", {"amount": 2}),
        ("give", {**swarm, "amount": 10, "goods": "cash"}),
        ("trade", {**swarm, "amount": 10, "goods": "cash", "receive": 2}),
        ("passage", {**swarm, "change": "grant", "region": "Period Basis"}),
    ):
        reply = await blue.slash(f"empires {name}", **options)
        assert reply.private and "❌" not in reply.text, reply.text
    assert await server.draft(1) == [
        "Move 1 regular fleet from Period Basis to Providence and stay out of battle",
        "Build 1 defense fleet in Paradis",
        "Build a Mining Tower in South Delve",
        "Launch an attack against The Swarm's fleets in Yulai",
        "Move 1 regular fleet from North Delve to Paradis",
        "Join The Swarm in Paradis",
        "Rent out Stain",
        "Unrent Querious",
        "Sell 2 technetium",
        "Give 10 cash to The Swarm",
        "Trade 10 cash for 2 technetium with The Swarm",
        "Grant passage to The Swarm at Period Basis",
    ]


async def test_subcommands_suggest_what_fits(server):
    blue, _ = await server.start_game()
    assert await blue.suggestions("empires move", "from") == ["North Delve", "Period Basis"]
    onward = await blue.suggestions("empires move", "to", **{"from": "period basis"})
    assert onward == ["Paradis", "Providence", "Querious"]
    assert await blue.suggestions("empires build", "region", what="regular fleet") == ["Paradis"]
    assert await blue.suggestions("empires build", "region", "kh", what="TDA") == ["Khanid"]
    assert await blue.suggestions("empires give", "faction") == ["The Swarm"]
    assert await blue.suggestions("empires unrent", "region") == []
    assert await blue.suggestions("map", "around", "delve") == ["North Delve", "South Delve"]


async def test_a_sealed_mention_gets_only_a_button_which_is_its_authors(server):
    blue, red = await server.start_game()
    await blue.tell_bot(f"give 5 cash to {red.mention}; rent out Khanid")
    reply = server.public()[-1]
    assert "sealed" in reply.content and "cash" not in text_of(reply)
    await server.restart()
    receipt = await blue.press(reply, "Open my receipt")
    assert receipt.private and "✅ Give 5 cash to The Swarm" in receipt.text and "Khanid" in receipt.text
    assert (await red.press(reply, "Open my receipt")).refuses("another player's")


async def test_open_orders_are_announced_and_whoever_they_endanger_is_pinged(server):
    blue, red = await server.start_game(options="orders=open")
    await server.gm.slash("gm edit", text="Add 1 regular fleet for The Swarm in North Delve")
    await blue.order("Attack The Swarm's fleets in North Delve")
    declared, warning = server.public()[-2:]
    assert "Launch an attack against The Swarm's fleets in North Delve" in text_of(declared)
    assert "have to fight" in text_of(warning) and [user.id for user in warning.mentions] == [red.id]
    await blue.tell_bot("cancel all")
    assert text_of(*server.public()[-2:]).count("Cancelled: Launch an attack") == 2


async def test_a_dm_asks_which_game_and_counts_once(server):
    blue, _ = await server.start_game()
    second = server.new_channel("second")
    await server.start_game(channel=second)
    question = await blue.dm("Give 5 cash to The Swarm")
    assert "Which game" in question.content and await server.draft(1, second) == []
    assert "Accepted" in (await blue.pick(question, "#second")).text
    assert (await server.draft(1), await server.draft(1, second)) == ([], ["Give 5 cash to The Swarm"])
    assert "several games" in (await blue.slash_in_dm("orders")).text


async def test_a_dm_answered_after_the_turn_is_late(server):
    blue, _ = await server.start_game()
    await server.start_game(channel=server.new_channel("second"))
    question = await blue.dm("Rent out Stain")
    await server.wait(minutes=1)
    await server.resolve()
    assert "too late" in (await blue.pick(question, "#war")).text
    assert await server.draft(1) == []


async def test_editing_a_sent_order_changes_nothing_and_the_bot_says_so(server):
    blue, _ = await server.start_game()
    await blue.edit(await blue.tell_bot("Rent out Stain"), "Rent out Querious")
    assert "Editing a message changes no orders" in server.public()[-1].content
    assert await server.draft(1) == ["Rent out Stain"]
    await blue.edit(await blue.say("good luck all"), "Rent out Paradis")
    assert server.public()[-1].author.id == blue.id


async def test_a_reply_to_the_turn_post_is_answered_only_if_it_holds_orders(server):
    blue, _ = await server.start_game()
    post = server.turn_post()
    talk = await blue.say("what a pretty galaxy", reply_to=post)
    assert server.public()[-1].id == talk.id
    await blue.say("Rent out Stain", reply_to=post)
    assert await server.draft(1) == ["Rent out Stain"]
