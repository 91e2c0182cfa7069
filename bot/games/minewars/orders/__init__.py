"""Section 8: the orders. Tiles go by their names."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import Annotated, ClassVar, Self, get_args

from msgspec.structs import replace

from bot.engine import orders
from bot.engine.errors import Illegal, Needless
from bot.engine.orders import Ask, Offer, Subcommand
from bot.engine.prose import listed, shortened
from bot.games.minewars.content.island import DECOY, ITEM_NAMES, KIND_NAMES, MINE, NO_ITEM, City
from bot.games.minewars.orders import menus
from bot.games.minewars.orders.plan import Plan
from bot.games.minewars.orders.words import (
    ITEM,
    MISSPELT,
    THINKING_ALOUD,
    TILE,
    TOWER,
    WORDS,
    nouns,
    numbered,
    patterns,
)
from bot.games.minewars.rules import money
from bot.games.minewars.state import COLOURS, name_of
from bot.games.minewars.state.frontier import frontier, nearest_first
from bot.language.english import BUILDING, MOVING
from bot.language.forms import Form, Language, Said, Slot
from bot.language.words import BOTH, NUMBER, Thing

_PUT = "place|put|plant|set|drop|add|~(stick|pop|slap|throw|toss|plop|chuck)"
_OFF = "remove|clear|delete|lift|drop|take (off|away|down)|~(pull (up|)|get rid of|lose|ditch|scrap|undo|cancel)"
_SEEN = {"seen": Slot("item", "|as|for", optional=True, foreign=True)}
"""What the player takes a tile to hold."""


def _tiles(name: str, about: str, kind: Callable[[], type["_Order"]]) -> tuple[Ask]:
    """An option that suggests what the menus offer."""

    def suggests(plan: Plan, said: Said) -> Iterable[str]:
        offered = (order for _, (order,) in plan.offers([kind()]) if isinstance(order, kind()))
        alike = (it for it in offered if not isinstance(it, Deploy) or ITEM_NAMES[it.item] == (said.item or "mine"))
        return dict.fromkeys(tiles[0] for tiles in map(tiles_of, alike) if len(tiles) == 1)

    return (Ask(name, about, "tile", suggests=suggests, cells=True),)


class _Order(orders.Order, frozen=True):
    @classmethod
    def in_season(cls, plan: Plan) -> None:
        plan.check_stage(voting=cls is Ban)


def _cities(thing: Thing, plan: Plan) -> list[str]:
    cities = plan.view.island.cities
    if thing.kind != "tile":
        return [numbered(cities, thing.value) if thing.kind == NUMBER else thing.value]
    if there := [city.name for city in cities if city.place.name == thing.value]:
        return there
    raise Illegal(f"There is no city at {thing.value}.", "4.1")


def _open_to_votes(plan: Plan, _: Said) -> list[str]:
    return [order.city for _, (order,) in plan.offers([Ban])]


class Ban(_Order, frozen=True, tag="ban"):
    """4.1"""

    city: Annotated[str, Slot(f"city|tile|{NUMBER}", "|for|against", _cities, asks="Name the city.", lists=True)]

    says = Form(
        "Ban {city}",
        "(ban|veto|vote (to ban|out|off|)) (cities|)|~(block|exclude|nominate|kick|boot|outlaw|forbid|rule out)",
    )
    subcommands = (
        Subcommand(
            "ban",
            "Vote for one or two cities in which nobody should start",
            (
                Ask("city", "Its name or number", suggests=_open_to_votes),
                Ask("second", "Your second vote", default="", suggests=_open_to_votes),
            ),
            "Ban {city}[\nBan {second}]",
        ),
    )

    def check(self, plan: Plan) -> None:
        numbers = {city.name: city.number for city in plan.view.island.cities}
        if self.city not in numbers:
            raise Illegal(f"The cities are numbered 1 to {len(numbers)}.", "4.1")
        if numbers[self.city] in plan.view.banned:
            raise Illegal(f"{self.city} is banned already.", "4.3")
        if self in plan.orders:
            raise Illegal(f"You have voted for {self.city} already.", "4.1")
        if len(plan.orders) >= money.VOTES:
            votes = listed(vote.city for vote in plan.orders)
            raise Illegal(f"You have two votes, and gave them to {votes}. Cancel one first.", "4.1")

    @classmethod
    def offers(cls, plan: Plan) -> Iterator[Offer]:
        for city in plan.view.island.cities:
            facts = f"at {city.place.name}, {plan.land.resources[city.number]} resources"
            yield (f"Ban {city.number}. {shortened(city.name, 50)} ({facts})",), cls(city.name)


class _OnTile(_Order, frozen=True):
    tile: Annotated[str, TILE]

    @classmethod
    def on(cls, plan: Plan, cells: Iterable[int], *more: str) -> Iterator[tuple[int, Self]]:
        return ((cell, cls(name_of(plan.view.island, cell), *more)) for cell in cells)


class Capture(_OnTile, frozen=True, tag="capture"):
    """5.2"""

    risks: ClassVar = True
    says = Form(
        "Capture {tile}",
        "cap|take (over|)|claim|grab|seize|occupy|conquer|annex|attack|invade|retake|recapture|reclaim|expand|advance|"
        f"open|push|move|step|try|dig|click|tap|~(c|capt|tk|tiptoe|venture|wade|spread|extend|nab|snag|snatch|steal|storm|secure|uncover|clear|risk|gamble|"
        f"guess|chance|yolo|enter|overrun|colonise|colonize|settle|liberate|gimme|(go|going) (for|with)|want|{MOVING})",
        {"tile": TILE.but(markers="|in|on|to"), "origin": Slot("tile|seat", "from", optional=True, foreign=True)},
        {"risks": True},
    )
    subcommands = (
        Subcommand(
            "capture",
            "Take tiles next to yours, up to six a round",
            _tiles("tiles", "One or several, in order: K12 K13", lambda: Capture),
        ),
    )

    @classmethod
    def meant(cls, said: Said, plan: Plan) -> Iterator["Capture"]:
        if isinstance(said.origin, str):
            start = plan.cell(said.origin)
            if not plan.view.owns(start) or plan.cell(said.tile) not in plan.land.around[start]:
                raise Illegal(f"{said.origin} is not a tile of yours next to {said.tile}. Name only the tiles to take.")
        elif said.origin:
            said.guessed = plan.view.owners[plan.cell(said.tile)] != str(said.origin)
        yield cls(said.tile)

    def check(self, plan: Plan) -> None:
        name, view, cell = self.tile, plan.view, plan.land_at(self.tile)
        if view.owns(cell) and not plan.first.owns(cell) and self not in plan.orders:
            raise Needless(f"You had just won {name}, so that used no capture.")
        if not any(map(view.owns, plan.land.around[plan.foreign(name)])):
            raise Illegal(f"{name} is not next to a tile of yours.", "5.2")
        if cell in plan.me.flags:
            raise Illegal(f"You flagged {name}. If you do mean it, say “Unflag {name}, then capture {name}”.", "5.3")
        if cell in view.protected:
            rival = COLOURS[int(view.owners[cell])]
            raise Illegal(f"{rival} captured {name} in this round, so it is protected until the next.", "5.2")
        if plan.me.captures >= money.CAPTURES:
            raise Illegal("You have made your six captures in this round.", "5.2")

    def apply(self, plan: Plan) -> None:
        plan.mark("owners", plan.cell(self.tile), str(plan.view.seat))
        plan.mark("items", plan.cell(self.tile), NO_ITEM)
        plan.suppose(captures=plan.me.captures + 1)

    @classmethod
    def offers(cls, plan: Plan) -> Iterator[Offer]:
        return plan.menu("Capture", cls.on(plan, nearest_first(plan.view, frontier(plan.view))))


class Flag(_OnTile, frozen=True, tag="flag"):
    """5.3"""

    says = Form(
        "Flag {tile}",
        f"flags|mark|right click|({_PUT}) (a|) (flag|flags)|~(f|fl|flg|tag|note|pennant|mark off|cordon off)",
        _SEEN,
        spare="as (dangerous|mined|unsafe)",
    )
    subcommands = (
        Subcommand(
            "flag",
            "Mark tiles as dangerous: free, and private",
            _tiles("tiles", "One or several: J9 J10", lambda: Flag),
        ),
    )

    def check(self, plan: Plan) -> None:
        if plan.foreign(self.tile) in plan.me.flags:
            raise Illegal(f"You have flagged {self.tile} already.", "5.3")

    def apply(self, plan: Plan) -> None:
        plan.suppose(flags=(*plan.me.flags, plan.cell(self.tile)))

    @classmethod
    def offers(cls, plan: Plan) -> Iterator[Offer]:
        """And then the captures and flags again, under the close-ups that show them."""
        edge = nearest_first(plan.view, frontier(plan.view))
        yield from plan.menu("Flag", cls.on(plan, edge))
        for front in menus.far_fronts(plan.view, edge):
            above = (menus.ELSEWHERE, menus.title(plan.view, front))
            for kind in (Capture, Flag):
                for path, order in plan.menu(kind.__name__, kind.on(plan, front.cells)):
                    yield (*above, *path), order


def _flagged(plan: Plan, _: Said) -> list[str]:
    return [name_of(plan.view.island, cell) for cell in plan.me.flags]


class Unflag(_OnTile, frozen=True, tag="unflag"):
    says = (
        Form(
            "Unflag {tile}",
            f"un flag|unmark|deflag|({_OFF}) (the|my|that|those|) (flag|flags)|"
            "take (the|my|that|those|) (flag|flags) (off|down|away)|~(u|uf|unf|(flag|flags) (off|comes off))",
            {"tile": TILE.but(markers="|in|on|from", options=_flagged)},
        ),
        Form("Remove all flags", f"({_OFF}) (all (of|) (my|the|) flags|every flag)"),
    )
    subcommands = (
        Subcommand("unflag", "Take your flags off tiles", _tiles("tiles", "One or several: J9 J10", lambda: Unflag)),
    )

    @classmethod
    def meant(cls, said: Said, plan: Plan) -> Iterator[tuple["Unflag", ...]]:
        if not (tiles := [said.tile] if said.tile else _flagged(plan, said)):
            raise Illegal("You have no flags.", "5.3")
        yield tuple(map(cls, tiles))

    def check(self, plan: Plan) -> None:
        if plan.land_at(self.tile) not in plan.me.flags:
            raise Illegal(f"You have no flag on {self.tile}.", "5.3")

    def apply(self, plan: Plan) -> None:
        plan.suppose(flags=tuple(cell for cell in plan.me.flags if cell != plan.cell(self.tile)))

    @classmethod
    def offers(cls, plan: Plan) -> Iterator[Offer]:
        return plan.menu("Unflag", cls.on(plan, nearest_first(plan.view, plan.me.flags)))


def _decoys(plan: Plan, _: Said) -> list[str]:
    return [name_of(plan.view.island, cell) for cell, item in enumerate(plan.view.items) if item == DECOY]


class Deploy(_OnTile, frozen=True, tag="deploy"):
    """6.3. The same words put up a watch tower."""

    item: Annotated[str, ITEM]

    says = (
        Form(
            "Deploy a {item} at {tile}",
            f"{_PUT}|lay|hide|bury|buy|(put|lay|set) (down|up)|{BUILDING}|~(dep|depl|sow|rig|leave|tuck|conceal|sneak)",
            {"tile": TILE.but(markers="|in|on|to")},
            spare="new",
            terse="item tile",
        ),
        Form(
            "Upgrade {tile} to a {item}",
            "arm|~(upg|convert|promote|turn)",
            {
                "tile": TILE.but(options=_decoys),
                "item": ITEM.but(markers="to", optional=True, leads=False),
                "old": ITEM.but(optional=True),
            },
            {"upgrade": True},
        ),
    )
    subcommands = (
        Subcommand(
            "deploy",
            "Hide a mine (3 BU) or a decoy (2 BU) on your land, up to three a round",
            (
                Ask("item", "What to hide", choices=("mine", "decoy")),
                *_tiles("tiles", "One or several of your own: K11 K12", lambda: Deploy),
            ),
        ),
    )

    @classmethod
    def meant(cls, said: Said, plan: Plan) -> Iterator["Deploy | BuildTower"]:
        if said.upgrade:
            if said.old not in (None, DECOY) or said.item not in (None, MINE):
                raise Illegal("The only upgrade is from a decoy to a mine.", "6.3")
            if plan.view.items[plan.cell(said.tile)] != DECOY:
                raise Illegal(f"You have no decoy at {said.tile}.", "6.3")
        elif (item := said.things.get("item")) and (tile := said.things.get("tile")):
            # "K11 1 mine" and "drop the mine at K11" speak of what is there.
            said.guessed = item.article in ("my", "the") or (item.count is not None and not tile.marker)
        yield BuildTower(said.tile) if said.item == TOWER else cls(said.tile, said.item or MINE)

    def check(self, plan: Plan) -> None:
        name, view, cell = self.tile, plan.view, plan.land_at(self.tile)
        if not view.owns(cell):
            raise Illegal(f"{name} is not your land. To mark it as dangerous, say “Flag {name}”.", "6.3")
        if cell in view.towers or (view.items[cell] != NO_ITEM and (view.items[cell], self.item) != (DECOY, MINE)):
            raise plan.occupied(name, "6.3")
        if plan.me.deploys >= money.DEPLOYS:
            raise Illegal("You have deployed your three items in this round.", "6.3")
        plan.check_price(f"A {ITEM_NAMES[self.item]}", plan.prices.item(self.item), "6.3")

    def apply(self, plan: Plan) -> None:
        plan.mark("items", plan.cell(self.tile), self.item)
        plan.suppose(plan.prices.item(self.item), deploys=plan.me.deploys + 1)

    @classmethod
    def offers(cls, plan: Plan) -> Iterator[Offer]:
        for item in (MINE, DECOY):
            if plan.me.deploys < money.DEPLOYS and (price := plan.prices.item(item)) <= plan.me.purse:
                entries = cls.on(plan, menus.exposed_first(plan.view), item)
                yield from plan.menu(f"Deploy a {ITEM_NAMES[item]} ({price:,})", entries, paid=True)


class Strike(_Order, frozen=True, tag="strike"):
    """6.4"""

    tiles: Annotated[
        tuple[str, ...],
        Slot("tile", "|in|on|against", shows=listed, asks="Name the tiles: a strike hits only land.", many=True),
    ]

    says = Form(
        "Strike {tiles}",
        "airstrike|air strike|bombard|shell|nuke|blow up|(launch|call|call in) (a|an|) (strike|airstrike|air strike)|"
        "~(bomb|blow|blast|hit|destroy|flatten|level|obliterate|annihilate|demolish|detonate|wipe out|take out|fire|"
        "shoot|zap|pound|smash|raze|barrage|artillery|arty|missile|rain|unleash|str|stk)",
        _SEEN,
    )
    subcommands = (
        Subcommand(
            "strike",
            "Destroy land in sight, and all that is on it: 1 BU, and 2 BU a tile",
            _tiles("tiles", "All the tiles of this round's one strike: M7 M8", lambda: Strike),
            "Strike {tile}",
        ),
    )

    @classmethod
    def meant(cls, said: Said, plan: Plan) -> Iterator["Strike"]:
        said.guessed = any(thing.count not in (None, BOTH) for thing in said.tiles)
        yield cls(tuple(dict.fromkeys(thing.value for thing in said.tiles)))

    def check(self, plan: Plan) -> None:
        for name in self.tiles:
            plan.check_sight(name, "6.4")
        if plan.me.strikes >= money.STRIKES:
            raise Illegal("You have made your strike in this round. One strike can name several tiles.", "6.4")
        plan.check_price("That strike", plan.prices.strike(len(self.tiles)), "6.4")

    def apply(self, plan: Plan) -> None:
        plan.suppose(plan.prices.strike(len(self.tiles)), strikes=plan.me.strikes + 1)

    @classmethod
    def offers(cls, plan: Plan) -> Iterator[Offer]:
        """Of strikes on several tiles, only the one that is often wanted."""
        view, price = plan.view, plan.prices.strike
        if plan.me.strikes >= money.STRIKES or price(1) > plan.me.purse:
            return
        entries = ((cell, cls((name_of(view.island, cell),))) for cell in menus.targets(view))
        yield from plan.menu(f"Strike a tile ({price(1):,})", entries)
        for city in view.island.cities:
            around = plan.land.around[plan.land.cities[city.number]]
            tiles = tuple(name_of(view.island, cell) for cell in around if view.sight[cell] and not view.owns(cell))
            if len(tiles) > 1:
                label = f"{shortened(city.name, 30)}: {', '.join(tiles)} ({price(len(tiles)):,})"
                yield ("Strike around a city", label), cls(tiles)


class Reveal(_OnTile, frozen=True, tag="reveal"):
    """6.5"""

    clears: ClassVar = True
    says = Form(
        "Reveal {tile}",
        "scan|probe|inspect|peek|~(r|rev|rvl|sweep|see what|scout|check|examine|survey|spy|investigate|test|"
        "look (at|under|into)|(take|have|get) a (look|peek)|recon|show|scry|peer|search|find out)",
        fixed={"clears": True},
    )
    subcommands = (
        Subcommand(
            "reveal", "See what is on a foreign tile in sight: 5 BU", _tiles("tile", "Such as M9", lambda: Reveal)
        ),
    )

    def check(self, plan: Plan) -> None:
        plan.foreign(self.tile)
        plan.check_sight(self.tile, "6.5")
        plan.check_price("Revealing a tile", plan.prices.reveal, "6.5")

    def apply(self, plan: Plan) -> None:
        plan.suppose(plan.prices.reveal)

    @classmethod
    def offers(cls, plan: Plan) -> Iterator[Offer]:
        if (price := plan.prices.reveal) <= plan.me.purse:
            yield from plan.menu(f"Reveal ({price:,})", cls.on(plan, menus.targets(plan.view)))


class Harvest(_OnTile, frozen=True, tag="harvest"):
    """6.6"""

    says = Form(
        "Harvest {tile}",
        "reap|~(h|harv|hv|farm|gather|cash (in|out)|collect|sell|pillage|plunder|milk|strip|scythe|thresh|chop|mow)",
        {"tile": TILE.but(markers="|in|on|from")},
        spare="for (cash|money|coins)",
    )
    subcommands = (
        Subcommand(
            "harvest",
            "Use up a tile for 100 coins, or 250 if it is fertile",
            _tiles("tile", "Your land, in a region of your own", lambda: Harvest),
        ),
    )

    def check(self, plan: Plan) -> None:
        if (kind := plan.view.kinds[plan.at_home(self.tile, "6.6")]) not in money.HARVEST:
            raise Illegal(f"{self.tile} is {KIND_NAMES[kind]}, and has nothing left to harvest.", "6.6")
        if plan.me.harvests >= money.HARVESTS:
            raise Illegal("You have harvested in this round already.", "6.6")

    def apply(self, plan: Plan) -> None:
        plan.suppose(-money.HARVEST[plan.view.kinds[plan.cell(self.tile)]], harvests=plan.me.harvests + 1)

    @classmethod
    def offers(cls, plan: Plan) -> Iterator[Offer]:
        if plan.me.harvests < money.HARVESTS:
            richest = sorted(menus.home_land(plan.view), key=lambda it: -money.HARVEST.get(plan.view.kinds[it], 0))
            yield from plan.menu("Harvest (pays 100, fertile 250)", cls.on(plan, richest), paid=True)


class BuildTower(_OnTile, frozen=True, tag="tower"):
    """6.7"""

    says = Form("Build a watch tower at {tile}")
    subcommands = (
        Subcommand(
            "tower",
            "Build a watch tower, which sees 5 tiles: 30 BU",
            _tiles("tile", "Your land, in a region of your own", lambda: BuildTower),
        ),
        Subcommand("done", "Finish your part in this round", writes="Done"),
    )

    def check(self, plan: Plan) -> None:
        cell = plan.at_home(self.tile, "6.7")
        if cell in plan.view.towers or plan.view.items[cell] != NO_ITEM:
            raise plan.occupied(self.tile, "6.7")
        plan.check_price("A watch tower", plan.prices.tower, "6.7")

    def apply(self, plan: Plan) -> None:
        plan.view = replace(plan.view, towers=(*plan.view.towers, plan.cell(self.tile)))
        plan.suppose(plan.prices.tower)

    @classmethod
    def offers(cls, plan: Plan) -> Iterator[Offer]:
        if (price := plan.prices.tower) <= plan.me.purse:
            yield from plan.menu(
                f"Build a watch tower ({price:,})", cls.on(plan, menus.home_land(plan.view)), paid=True
            )


Order = Ban | Capture | Flag | Unflag | Deploy | Strike | Reveal | Harvest | BuildTower


def tiles_of(order: orders.Order) -> tuple[str, ...]:
    return order.tiles if isinstance(order, Strike) else (order.tile,) if isinstance(order, _OnTile) else ()


@lru_cache(maxsize=32)
def language(cities: tuple[City, ...]) -> Language:
    forms = orders.forms(get_args(Order))
    return Language(
        forms, list(nouns(cities)), [*patterns(cities), MISSPELT], [*WORDS, THINKING_ALOUD], "item", "tile", _relies
    )


def _relies(later: Said, earlier: Said) -> bool:
    """A capture counts on the strike or the reveal that was to make its tile safe."""
    cleared = [earlier.tile] if earlier.clears else [thing.value for thing in earlier.tiles or ()]
    return bool(later.risks) and later.tile in cleared
