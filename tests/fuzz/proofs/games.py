"""Random games for brute force. Each has a quest of one or two facts, and one or two further features."""

import random
from typing import NamedTuple

from engine.commands.endings import Ending
from engine.commands.flow import If
from engine.commands.party import Transfer
from engine.commands.system import Allow
from engine.model.actors import Marker, Placement, Start, Stock
from engine.model.cells import pack_override
from engine.model.event_rules import EventRules
from engine.model.grid import Grid
from engine.model.menu_entries import PartyMenu, PartyMenuEntry
from engine.model.project import Project
from engine.model.scripts import CellEvent
from tests.cut_maps import placed
from tests.fuzz.proofs import battles, errands, timing
from tests.fuzz.proofs.base import base_project
from tests.fuzz.proofs.designer import ROW, Designer
from tests.fuzz.proofs.themes import MOST_OF_A_COUNT, THEMES
from tests.worlds import drawn_map

ERRANDS = (
    *(errands.trade, errands.trap, errands.area_event, errands.directed_event, errands.scene, errands.warp),
    *(errands.several_sides, errands.boulder, errands.moved_entity, errands.changed_ground, errands.vehicle),
    *(errands.shop, errands.selling, errands.toll, errands.spell, errands.used_item, errands.menu_event),
    *(errands.damage_floor, errands.door_that_shuts, timing.random_step, timing.endless_script),
)
BATTLES = (
    *(battles.boss, battles.boss, battles.strong_boss, battles.battle_to_lose, battles.guarded_prize),
    *(battles.sparring, battles.random_battles, battles.battle_script, battles.battle_script),
)
LIVELY = (
    *(timing.timer, timing.timed_gate, timing.countdown, timing.day_and_night, timing.parallel_event),
    *(timing.patrol, timing.wanderer, timing.chaser, timing.talk_in_the_background),
)
_WITH_A_BARRIER = (
    *(battles.boss, battles.strong_boss, battles.battle_to_lose, battles.battle_script, *LIVELY),
    *(timing.random_step, errands.door_that_shuts, errands.boulder, errands.moved_entity, errands.vehicle),
    *(errands.changed_ground, errands.shop, errands.selling, errands.toll, errands.damage_floor),
    *(battles.random_battles, battles.sparring),
)
_WITH_A_SOURCE = (
    *(errands.spell, errands.used_item, errands.menu_event, errands.trap, errands.area_event),
    *(errands.directed_event, errands.several_sides, battles.guarded_prize),
)
_SIMPLE_THEMES = ("switch", "second switch", "key")
_MENU_FOR = {"potion": "items", "hp": "items", "ring": "equipment", "sword": "equipment"}
_MOST_GOLD = 3
_ALL_TOLLS = 9  # more than a game with no limit on gold can ever ask for


class SmallGame(NamedTuple):
    project: Project
    enough: dict[str, int]  # of gold and of variables: more makes no difference
    features: tuple[str, ...] = ()


def small_game(seed):
    """The same for the same seed."""
    dice = random.Random(seed)
    family = dice.choices([ERRANDS, BATTLES, LIVELY], [55, 23, 22])[0]
    features = [dice.choice(family)]
    length = dice.choice([3, 4, 4, 4, 5] if family is ERRANDS else [3, 3, 4])
    game = Designer(dice, 5 if errands.door_that_shuts in features else length)
    game.is_lively = family is LIVELY
    is_simple = family is not ERRANDS and game.happens(0.6)
    for theme in dice.sample(_SIMPLE_THEMES if is_simple else list(THEMES), 1 + game.happens(0.15)):
        game.use(theme)
    if game.happens(0.25 if family is ERRANDS else 0.08):
        features.append(game.pick(ERRANDS if game.happens(0.85) else BATTLES + LIVELY))
    game.is_lively |= features[-1] in LIVELY
    if game.happens(0.15 if features[0] in _WITH_A_BARRIER else 0.9):
        sources = game.pick([0, 0, 1] if features[0] in _WITH_A_SOURCE else [0, *[1] * 7, 2])
        features += [errands.barrier, *[errands.source] * sources]
    features += [errands.sink] * (errands.source in features and game.happens(0.35)) + [
        errands.ledge
    ] * game.happens(0.3)
    return _with(game, features + [errands.overlap] * game.happens(0.08))


def larger_game(seed):
    """Several small quests that share their facts, so that the order in which they are done matters."""
    dice = random.Random(seed)
    game = Designer(dice, dice.choice([4, 5, 5]))
    names = [*_SIMPLE_THEMES, "key", "key", "gold", "gold", "count", "tally", game.pick(list(THEMES))]
    for theme in dice.sample(names, game.pick([2, 2, 3])):
        game.use(theme)
    features = []
    for _ in range(game.pick([1, 2, 2])):
        features += [errands.barrier, *[errands.source] * game.pick([1, 1, 2]), _next_theme]
    others = (errands.trade, errands.trade, errands.sink, errands.errand, errands.errand, errands.ledge)
    features += dice.sample(others, game.pick([1, 2, 2]))
    features += [game.pick(ERRANDS + BATTLES)] * game.happens(0.4)
    return _with(game, features)


def _next_theme(game):
    game.themes.append(game.themes.pop(0))


def _with(game, features):
    for feature in features:
        game.feature = feature.__name__.replace("_", " ").strip()
        game.features.add(game.feature)
        feature(game)
    _add_the_ending(game)
    return _built(game)


def _add_the_ending(game):
    game.feature = "ending"
    script = game.ending or (Ending(),)
    if game.happens(0.06):
        script = (If(condition=game.condition(), then=script),)
    game.event((game.length - 1, ROW), "enter", *script)


def _built(game):
    enough = {"tally": MOST_OF_A_COUNT}
    if game.settings.pop("most_gold", _MOST_GOLD) or "gold" in game.themes or "selling" in game.features:
        game.settings["most_gold"] = _MOST_GOLD
    else:
        enough["gold"] = _ALL_TOLLS
    if game.happens(0.25):
        game.features.add("event rules")
        usual = EventRules()
        for name in game.dice.sample(sorted(EventRules.model_fields), 7):
            game.rules.setdefault(name, not getattr(usual, name))
    if "potion" in game.themes and game.happens(0.3):
        game.party["items"] = (Stock(item="potion"),)
    _choose_the_menu(game)
    maps, start = _maps(game)
    base = base_project()
    project = base.put(*maps, *game.records, base.characters["ada"].evolve(**game.hero)).with_settings(
        start=start,
        party=base.settings.party.evolve(**game.party),
        event_rules=EventRules(**game.rules),
        **game.settings,
    )
    return SmallGame(project, enough, tuple(sorted(game.features)))


def _choose_the_menu(game):
    """Opening it is a way to wait that has many states, so where time matters it is mostly forbidden."""
    wanted = game.menu | {_MENU_FOR[theme] for theme in game.themes if theme in _MENU_FOR}
    own = [entry for entry in wanted if not isinstance(entry, str)]
    if game.is_lively and not wanted and game.happens(0.9):
        game.feature = "no menu"
        game.shared(Allow(what="menu"), trigger="map_entry")
    elif own or game.is_lively or game.happens(0.9):
        usual = (PartyMenuEntry(does=name) for name in sorted(wanted.difference(own)))
        game.settings["party_menu"] = PartyMenu(entries=(*usual, *own))


def _maps(game):
    """The corridor is one map, or is cut in two. Those are joined, or have doors to each other."""
    kind = game.pick(["one map"] * 14 + ["two maps"] * 5 + ["joined maps"] * 3 + ["wrapping map"])
    game.features.add(kind)
    cut = game.dice.randrange(1, game.length) if kind in ("two maps", "joined maps") else game.length
    if kind == "two maps":
        _add_doors(game, cut)
    maps, start = [], None
    for name, left, right in (("here", 0, cut), ("there", cut, game.length)):
        if left < right:
            maps.append(
                _piece(game, name, left, right, wraps="across" if kind == "wrapping map" else "never")
            )
        if left < right and kind == "joined maps":
            maps[-1] = placed(maps[-1], left, 0)
        if left <= game.start < right:
            start = Start(map=name, position=(game.start - left, ROW))
    return maps, start


def _add_doors(game, cut):
    game.feature = "door"
    for x, beyond, way in ((cut - 1, cut, "east"), (cut, cut - 1, "west"))[: game.pick([1, 2, 2, 2])]:
        door = Transfer(marker=game.transfer(beyond).marker, fade="none")
        game.event((x, ROW), "enter", door, direction=way)


def _piece(game, name, left, right, wraps):
    def own(kind):
        inside = (each for each in game.things if isinstance(each, kind) and left <= each.position.x < right)
        return tuple(each.evolve(position=(each.position.x - left, each.position.y)) for each in inside)

    rows = ["".join(game.ground.get((x, y), "#") for x in range(left, right)) for y in range(3)]
    ledges = {(x - left, y): pack_override(edges=e) for (x, y), e in game.ledges.items() if left <= x < right}
    return drawn_map(
        *rows,
        name=name,
        actors=own(Placement),
        events=own(CellEvent),
        markers=own(Marker),
        overrides=Grid.empty(right - left, 3).with_cells(ledges),
        wraps=wraps,
        **game.map_fields,
    )
