import itertools
import json
from bisect import bisect_left

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from editor.analysis.checks import examine, find_problems
from editor.analysis.checks.dismissing import dismiss, dismissal_of, restore
from editor.analysis.debugging.supposing import StateValue, active_pages
from editor.analysis.texts import player_texts
from editor.cli.main import main
from editor.document.edits.tileset_edits import put_tiles
from editor.shipped_projects import blank_project, of_starter, starter_project
from engine.commands.conditions import (
    AllOf,
    AnyOf,
    Comparison,
    HasGold,
    HasItem,
    IsOnMap,
    Not,
    OwnSwitchIs,
    SwitchIs,
    VariableIs,
)
from engine.commands.dialogue import Choose, Option, Say
from engine.commands.endings import Ending
from engine.commands.entities import RemoveEntity, Spawn, WalkTo
from engine.commands.flow import Call, If, Unfinished, Wait
from engine.commands.party import Board, ChangeGold, ChangeItems, SetTravelPower, Transfer
from engine.commands.placeholders import Placeholder, PlaceholderCondition
from engine.commands.scenes import Fight, Shop
from engine.commands.switches import SetOwnSwitch, SetSwitch, SetVariable
from engine.commands.world import ChangePassability, ChangeTile
from engine.model.actors import Marker, Sprite, Start, Vehicle
from engine.model.enemies import Enemy
from engine.model.fields import Kind
from engine.model.items import Item
from engine.model.languages import Language, Translation
from engine.model.maps import WorldPlace
from engine.model.media import Sound
from engine.model.openings import StartingState
from engine.model.prefabs import Prefab
from engine.model.project import Switch, Variable
from engine.model.scripts import CellEvent, Page, SpecialEvent
from engine.model.tiles import TileChoice
from engine.model.troops import Troop
from engine.rules.entities.intelligences import Wander
from engine.scene.draw import Rect, Text
from engine.scene.hud import Hud
from engine.scene.interface import draw_interface
from engine.state.threads import Address
from engine.state.transaction import Transaction
from engine.storage.folder import save_folder
from tests.worlds import E, Game, drawn_map, event, npc, place, to_files, world

HELLO, LEVER, OWN = Say(text="Hello"), SwitchIs(switch="lever"), OwnSwitchIs()
PULL, KEY, COUNT = (
    SetSwitch(switch="lever"),
    Item(id="key", name="Key", role="key_item"),
    Variable(id="n", name="Count"),
)
LOCK = If(condition=HasItem(item="key"), then=(HELLO,))
BOAT = Vehicle(id="boat", name="Boat")
RAT = Enemy(id="rat", name="Rat", drops=({"item": "key"},))
RATS = Troop(id="rats", name="Rats", enemies=({"enemy": "rat"},))


def codes(project):
    return [problem.code for problem in find_problems(project)]


def page(condition=None, *script, trigger="action"):
    return Page(condition=condition, trigger=trigger, script=script)


def paged(*pages, name="event", at=(1, 0)):
    return CellEvent(id=name, name=name, position=at, pages=pages)


def doing(*script, **fields):
    return world("@..", events=(event((1, 0), "action", *script),), **fields)


def with_pages(*pages):
    return world("@..", events=(paged(*pages),))


def shared(*script, **fields):
    return SpecialEvent(id="shared", name="Shared", script=script, **fields)


def side_by_side(x):
    project, place = world("@"), WorldPlace(world="", position=(0, 0), joined=True)
    beside = drawn_map(".", name="beside", world=place.evolve(position=(x, 0)))
    door = event((0, 0), "action", Transfer(marker="over"))
    beside = beside.evolve(markers=(Marker(id="over", name="Over", position=(0, 0)),))
    return project.put(project.maps["here"].evolve(world=place, events=(door,)), beside)


def with_cellar(project, *rows, **fields):
    stairs = Marker(id="stairs", name="Stairs", position=(0, 0))
    return project.put(drawn_map(*rows or (".",), name="cellar", **{"markers": (stairs,), **fields}))


def with_file(project, path):
    return project.evolve(assets=project.assets.set(path, project.assets["assets/doll.png"]))


def translated(project, but=(), **others):
    texts = (text for text in player_texts(project) if text.source not in but)
    lines = [Translation(context=t.context, source=t.source, text=others.get(t.source, "x")) for t in texts]
    return project.put(Language(id="fr", name="French", lines=lines))


DOWN = Transfer(marker="stairs")
ASKS_LEVER = If(condition=LEVER, then=(HELLO,))
GHOST = Sprite(id="ghost", name="Ghost", art_path="assets/ghost.png")
AT_TWO = (Marker(id="two", name="Two", position=(2, 0)),)
STARTERS_KEY = of_starter(Kind.ITEM, "Iron key").evolve(icon=None)


def across(row, *script, trigger="enter"):
    """A script at the start, and something to set off at the row's end."""
    far = event((len(row) - 1, 0), trigger, HELLO, name="far")
    return world(row, events=(event((0, 0), "action", *script), far), markers=AT_TWO).put(BOAT)


# For each code: what must raise it, with words of the message, and near misses that must raise nothing.
FIRING = {
    "placeholder": [
        (doing(Placeholder(source="gain(3)")), "“gain(3)” is a placeholder, and is passed over"),
        (doing(If(condition=PlaceholderCondition(source="lucky()"))), "never holds"),
    ],
    "unfinished-text": [(doing(If(condition=HasGold(), then=(Unfinished(text="/Wiat"),))), "has a mistake")],
    "blocked-arrival": [
        (with_cellar(doing(DOWN), "#"), "cellar › Stairs: the party would arrive on a cell that is Solid"),
        (with_cellar(doing(DOWN), "~").put(BOAT), "Boat (1), and never gets a way to travel there"),
        (with_cellar(doing(DOWN), " ."), "nothing painted"),
        (world("@#").with_settings(start=Start(map="here", position=(1, 0))), "The party's start"),
    ],
    "closed-border": [(side_by_side(8), "they overlap")],
    "unreachable-map": [
        (with_cellar(world("@")), "cellar: the party can never get here: no transfer leads here"),
        (with_cellar(world("@").put(shared(DOWN))), "no transfer leads here"),
        (
            with_cellar(world("@"), events=(event((0, 0), "action", DOWN),)),
            "transfers to it are out of reach",
        ),
    ],
    "unreachable-event": [
        (across("@#."), "far: the party can never step on it"),
        (across("@~."), "step on it"),
        (across("@.#"), "step on it"),
        (across("@#.", trigger="action"), "get next to it"),
        (world("@#.", actors=(npc((2, 0), script=(HELLO,)),)), "npc: the party can never get next to it"),
    ],
    "switch-never-set": [
        (doing(ASKS_LEVER), "event › If: it asks about the switch Lever, which nothing"),
        (with_pages(page(), page(LEVER, HELLO)), "Lever"),
        (doing(ASKS_LEVER, SetSwitch(switch="lever", to="off")), "Lever"),
        (doing(ASKS_LEVER).put(shared(PULL)), "Lever"),
        (doing(ASKS_LEVER).put(StartingState(id="s", name="s", switches=("lever",))), "Lever"),
        (with_pages(page(), page(OWN)), "its own switch A"),
        (doing(Choose(options=(Option(text="a", condition=OWN),))), "its own switch A"),
    ],
    "switch-never-read": [
        (doing(PULL), "event › Set switch: it sets the switch Lever"),
        (doing(PULL, Say(text="{switch:lever}")), "Lever"),
        (doing(SetOwnSwitch(letter="B")), "its own switch B"),
        (doing(Call(event="shared")).put(shared(SetOwnSwitch())), "event › Call: it sets its own switch A"),
    ],
    "page-never-active": [
        (with_pages(page(None, HELLO), page()), "page 1 is never active: page 2 is active whenever"),
        (with_pages(page(HasGold(at_least=9)), page(HasGold(at_least=5))), "page 2 is active whenever"),
        (with_pages(page(None, PULL), page(LEVER), page(Not(condition=LEVER))), "a later page is active"),
        (with_pages(page(AllOf(conditions=(HasGold(), Not(condition=HasGold()))))), "can never hold"),
        (with_pages(page(VariableIs(variable="n"))).put(COUNT), "nothing changes the variable Count from 0"),
    ],
    "item-unobtainable": [
        (doing(LOCK).put(KEY), "event › If: it asks for Key, but nothing gives, sells or drops it"),
        (doing(LOCK, ChangeItems(item="key", amount=-1)).put(KEY), "nothing gives"),
        (doing(LOCK).put(KEY, RAT, RATS), "it comes only from Rat, which the game never uses"),
        (
            doing(Fight(troop="rats")).put(KEY, RATS, RAT.evolve(drops=({"item": "key", "chance": 0},))),
            "Key: ",
        ),
        (world("@").put(KEY), "Key: nothing gives"),
        (doing(If(condition=HasItem(item=STARTERS_KEY.id))).put(STARTERS_KEY), "it asks for Iron key"),
    ],
    "unused-asset": [
        (with_file(world("@"), "assets/stray.PNG"), "assets/stray.PNG: nothing uses this file"),
        (with_file(world("@"), GHOST.art_path).put(GHOST), "Ghost: nothing uses this sprite or its file"),
        (
            with_file(world("@"), "assets/a.ogg").put(Sound(id="a", name="A", path="assets/a.ogg")),
            "this sound",
        ),
    ],
    "untranslated": [
        (translated(doing(HELLO), but=["Hello"]), "event › Say: “Hello” has no translation into French"),
        (translated(doing(HELLO, Say(text="Bye")), but=["Hello", "Bye"]), "“Hello” and 1 more have"),
        (translated(doing(Say(text="Pull {switch:lever}")), but=["Lever"]), "Lever: “Lever” has"),
        (
            world("@", events=[event((0, 0), "action", HELLO, name=f"e{n}") for n in range(30)]).put(
                Language(id="fr", name="French")
            ),
            "texts in 34 places have no translation",
        ),
    ],
    "text-overflow": [
        (doing(Say(text="a", speaker="Sir " * 30)), "does not fit as a speaker's name"),
        (translated(doing(Choose(options=(Option(text="Go"),))), Go="Aller " * 20), "in French does not fit"),
        (
            doing(Choose(options=(Option(text="{variable:n} {switch:lever}"),))).put(
                COUNT, Switch(id="lever", name="Long " * 20)
            ),
            "“0 Long Long",
        ),
        (
            translated(
                doing(Fight(troop="rats")).put(RAT.evolve(drops=()), RATS),
                **{"{name} falls.": "{name} tombe " * 45},
            ),
            "in French does not fit as a message in battle",
        ),
    ],
    "endless-autorun": [
        (with_pages(page(None, HELLO, trigger="autorun")), "event: this autorun would never end"),
        (with_pages(page(LEVER, PULL, trigger="autorun")), "never end"),
        (with_pages(page(), page(OWN, SetOwnSwitch(), trigger="autorun")), "never end"),
        (
            world("@..", markers=AT_TWO, events=(event((1, 0), "autorun", Transfer(marker="two")),)),
            "never end",
        ),
        (with_cellar(world("@").put(shared(DOWN, trigger="autorun"))), "Shared: this autorun"),
    ],
}
QUIET = {
    "blocked-arrival": [
        with_cellar(doing(Board(vehicle="boat"), DOWN), "~").put(BOAT),
        with_cellar(doing(SetTravelPower(), DOWN), "~"),
        with_cellar(doing(ChangePassability(marker="stairs"), DOWN), "#"),
        with_cellar(doing(DOWN, HELLO, Transfer(marker="two"), markers=AT_TWO), "#"),
        with_cellar(
            doing(DOWN, markers=AT_TWO), "#", events=(event((0, 0), "autorun", Transfer(marker="two")),)
        ),
        world("@.#", markers=AT_TWO),
        blank_project("Nothing painted yet"),
    ],
    "closed-border": [side_by_side(16)],
    "unreachable-map": [
        with_cellar(doing(If(condition=HasGold(), then=(DOWN,)))),
        with_cellar(doing(Spawn(original="npc")), markers=(), actors=(npc((0, 0), script=(HELLO,)),)),
    ],
    "unreachable-event": [
        across("@~.", Board(vehicle="boat")),
        across("@.#", trigger="action"),
        across("@#.", trigger="map_entry"),
        across("@#.", Transfer(marker="two")),
        world("@#.", actors=(npc((2, 0)),)),
        world("@~.", actors=(npc((2, 0), Wander(), travel_power=1, script=(HELLO,)),)),
        world(
            "@~..",
            actors=(npc((3, 0), script=(HELLO,)),),
            markers=AT_TWO,
            events=(event((0, 0), "action", WalkTo(who="npc", marker="two")),),
        ),
    ],
    "switch-never-set": [
        doing(ASKS_LEVER, SetSwitch(switch="lever", to="opposite")),
        doing(ASKS_LEVER, Call(event="shared")).put(shared(PULL)),
        doing(ASKS_LEVER).put(shared(PULL, trigger="map_entry")),
        with_pages(page(None, Call(event="shared")), page(OWN)).put(
            shared(SetOwnSwitch(), Call(event="shared"))
        ),
        world("@").put(Prefab(id="p", name="p", content=doing(ASKS_LEVER).maps["here"])),
    ],
    "switch-never-read": [with_pages(page(None, PULL), page(LEVER)), doing(Say(text="{switch:lever}"))],
    "page-never-active": [
        with_pages(page(HasGold(at_least=5)), page(HasGold(at_least=9))),
        with_pages(page(None, SetVariable(variable="n")), page(VariableIs(variable="n"))).put(COUNT),
        with_pages(page(VariableIs(variable="n"))).put(COUNT.evolve(start=1)),
    ],
    "item-unobtainable": [
        doing(LOCK, ChangeItems(item="key")).put(KEY),
        doing(LOCK, Shop(goods=("key",))).put(KEY),
        doing(LOCK, Fight(troop="rats")).put(KEY, RAT, RATS),
        doing(LOCK).put(KEY).with_settings(party={"members": ["ada"], "items": [{"item": "key"}]}),
        doing(LOCK).put(KEY.evolve(role="weapon"), world("@").characters["ada"].evolve(equipment=("key",))),
        world("@").put(STARTERS_KEY),
    ],
    "unused-asset": [
        with_file(world("@"), "assets/LICENCE.txt"),
        with_file(world("@", actors=(npc((0, 0), sprite="ghost"),)), GHOST.art_path).put(GHOST),
        world("@").put(GHOST.evolve(art_path="assets/doll.png")),
        starter_project("With all its library"),
    ],
    "untranslated": [translated(doing(HELLO)), translated(doing(Say(text="… {gold}!")), but=["… {gold}!"])],
    "text-overflow": [doing(Say(text="Long " * 300)), world("@").with_settings(terms={"fled": "Run " * 45})],
    "endless-autorun": [
        with_pages(page(None, SetOwnSwitch(), trigger="autorun"), page(OWN)),
        with_pages(page(Not(condition=LEVER), Call(event="shared"), trigger="autorun")).put(shared(PULL)),
        with_pages(page(None, ChangeGold(), trigger="autorun"), page(HasGold(at_least=50))),
        with_pages(page(None, Ending(), trigger="autorun")),
        with_pages(page(trigger="autorun")),
        with_pages(page(None, HELLO, trigger="parallel")),
        with_cellar(with_pages(page(None, DOWN, trigger="autorun"))),
        with_cellar(world("@").put(shared(DOWN, trigger="autorun", condition=IsOnMap(map="here")))),
        world("@.", actors=(npc((1, 0), trigger="autorun", script=(RemoveEntity(),)),)),
        with_pages(page(None, Wait(), trigger="autorun"), page(LEVER)).put(shared(PULL, trigger="parallel")),
    ],
}


@pytest.mark.parametrize(("code", "number"), [(c, n) for c in FIRING for n in range(len(FIRING[c]))])
def test_a_fault_raises_its_code(code, number):
    project, words = FIRING[code][number]
    (problem,) = find_problems(project)
    assert (problem.code, problem.is_error) == (
        code,
        code in ("blocked-arrival", "endless-autorun", "unfinished-text"),
    )
    assert words in problem.message


@pytest.mark.parametrize(("code", "number"), [(c, n) for c in QUIET for n in range(len(QUIET[c]))])
def test_a_near_miss_raises_nothing(code, number):
    assert [str(problem) for problem in find_problems(QUIET[code][number])] == []


@pytest.mark.parametrize("number", range(len(QUIET["endless-autorun"])))
def test_the_engine_sees_the_end_of_an_autorun_that_passes(number):
    assert Game(QUIET["endless-autorun"][number]).wait(150).faults == []


def _drawn(game):
    board = Hud(Transaction(game.project, game.state), 0, Rect(0, 0, 320, 240))
    draw_interface(board, game.seat)
    return [item.text for item in board.items if isinstance(item, Text)]


def _after_acting(game):
    return game.walk(E).act().wait(30)


def _in_a_shop(game):
    return _after_acting(game).choose("Buy")


def _in_battle(game):
    game = _after_acting(game)
    return game.until(lambda: game.act().seat.menus)


def _with_figures(**terms):
    hero = world("@").characters["ada"].evolve(statistics={"attack": 98})
    sword = Item(id="sword", name="Sword", role="weapon", bonus={"attack": 1})
    return (
        world("@")
        .put(hero, sword)
        .with_settings(terms=terms, party={"members": ("ada",), "items": ({"item": "sword"},)})
    )


def _at_the_sword(game):
    return game.cancel().choose("Equipment", "Ada", "Weapon")


def _opening(text):
    return {"appears": text, "appear": text}


def _battle(*records):
    return doing(Fight(troop="rats")).put(RAT.evolve(drops=(), maximum_hp=999), RATS, *records)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("make", "show"),
    [
        (lambda text: doing(Say(text="a", speaker=text)), _after_acting),
        (lambda text: doing(Choose(options=(Option(text=text),))), _after_acting),
        (lambda text: doing(Ending(name=text)), _after_acting),
        (lambda text: doing(Shop(goods=("key",))).put(KEY.evolve(name=text)), _in_a_shop),
        (lambda text: doing(Shop(goods=("key",))).put(KEY.evolve(description=text)), _in_a_shop),
        (lambda text: world("@").with_settings(terms={"status": text}), Game.cancel),
        (lambda text: _battle().with_settings(terms={"defend": text}), _in_battle),
        (lambda text: _battle(world("@").characters["bo"].evolve(name=text)), _in_battle),
        (
            lambda text: _battle(RAT.evolve(drops=(), name=text)).with_settings(
                terms=_opening("Out of the dark and from under the floor comes {name}, and " * 2)
            ),
            _after_acting,
        ),
        (lambda text: _with_figures(attack=text), _at_the_sword),
    ],
)
def test_overflow_begins_at_the_very_letter_at_which_the_game_cuts(make, show):
    texts = [("Wide mill " * 20)[:length].strip() for length in range(1, 200)]
    first = bisect_left(texts, True, key=lambda text: "text-overflow" in codes(make(text)))
    cut = [any("…" in line for line in _drawn(show(Game(make(texts[n]))))) for n in (first - 1, first)]
    assert cut == [False, True]


def test_all_of_a_text_that_does_not_fit_comes_into_view():
    words = [f"word{number}" for number in range(12)]
    game, seen = _after_acting(Game(doing(Choose(options=(Option(text=" ".join(words)),))))), set()
    for _ in range(70):
        seen.update(word for line in _drawn(game.wait(8)) for word in line.replace("…", " ").split())
    assert seen >= set(words)


_PLAIN = st.one_of(
    st.builds(SwitchIs, switch=st.just("lever"), on=st.booleans()),
    st.builds(HasGold, at_least=st.integers(0, 2)),
    st.builds(
        VariableIs,
        variable=st.just("n"),
        other=st.none(),
        comparison=st.sampled_from(Comparison),
        number=st.integers(0, 2),
    ),
)
_CONDITIONS = st.recursive(
    _PLAIN,
    lambda inner: (
        st.builds(Not, condition=inner)
        | st.builds(AllOf, conditions=st.lists(inner, max_size=3))
        | st.builds(AnyOf, conditions=st.lists(inner, max_size=3))
    ),
    max_leaves=4,
)


@pytest.mark.slow
@settings(max_examples=60)
@given(st.lists(st.none() | _CONDITIONS, min_size=1, max_size=4))
def test_a_page_is_reported_exactly_if_no_state_makes_it_active(conditions):
    project = with_pages(*(page(each, SetVariable(variable="n")) for each in conditions)).put(COUNT)
    facts = StateValue("switch", "lever"), StateValue("gold"), StateValue("variable", "n")
    seen = {
        active_pages(project, project.maps["here"], dict(zip(facts, values, strict=True)))["event"]
        for values in itertools.product((0, 1), range(4), range(-1, 4))
    }
    reported = {problem.page for problem in find_problems(project) if problem.code == "page-never-active"}
    assert reported == set(range(len(conditions))) - seen


def test_a_problem_knows_its_command():
    choice = Choose(options=(Option(text="a"), Option(text="b", script=(HELLO, HELLO, PULL))))
    (problem,) = find_problems(
        with_pages(page(), page(HasGold(), HELLO, If(condition=HasGold(), otherwise=(choice,))))
    )
    assert problem.address == Address("event", 1, ((1, "otherwise"), (0, "1")), 2)


def test_what_is_remembered_follows_an_edit_elsewhere():
    project = with_pages(page(None, Call(event="shared"), trigger="autorun"), page(OWN))
    versions = [project.put(shared(command)) for command in (SetOwnSwitch(), HELLO, SetOwnSwitch())]
    assert list(map(codes, versions)) == [[], ["endless-autorun", "switch-never-set"], []]
    cellar = with_cellar(across("@..", DOWN), ".")
    walled = cellar.put(cellar.maps["here"].evolve(tiles=drawn_map(".#.").tiles))
    assert list(map(codes, (cellar, walled, cellar))) == [[], ["unreachable-event"], []]


def test_what_is_remembered_follows_an_event_that_is_called_at_second_hand():
    project = with_cellar(doing(Call(event="outer")), ".")
    project = project.put(SpecialEvent(id="outer", name="Outer", script=(Call(event="shared"),)))
    versions = [project.put(shared(command)) for command in (DOWN, SetOwnSwitch(), DOWN)]
    assert list(map(codes, versions)) == [[], ["unreachable-map", "switch-never-read"], []]


def test_what_is_remembered_follows_a_change_to_a_tile():
    walled = across("@#.", HELLO)
    opened = walled.put(
        *(
            tileset.evolve(tiles=tuple(tile.evolve(passability=0) for tile in tileset.tiles))
            for tileset in walled.tilesets.values()
        )
    )
    assert list(map(codes, (walled, opened, walled))) == [["unreachable-event"], [], ["unreachable-event"]]


def _with_tile(project, symbol, **changes):
    tileset = project.tilesets["tiles"]
    return project.put(put_tiles(tileset, [tileset.stored(place(symbol)).evolve(**changes)]))


def test_what_is_remembered_follows_a_tile_that_only_a_script_lays():
    lay = ChangeTile(tile=TileChoice(tileset="tiles", place=place("=")))
    events = event((1, 0), "action", lay, name="gap"), event((3, 0), "enter", HELLO)
    bridged = world("@#..", events=events)
    broken = _with_tile(bridged, "=", passability=255)
    assert list(map(codes, (bridged, broken, bridged))) == [[], ["unreachable-event"], []]


def test_what_is_remembered_follows_a_tag_that_a_vehicle_keeps_to():
    boat = npc((1, 0), trigger="bump", script=(Board(vehicle="boat"),))
    dry = world("@~~~.", actors=(boat,), events=(event((4, 0), "enter", HELLO),))
    dry = dry.put(Vehicle(id="boat", name="Boat", tags=("River",)))
    wet = _with_tile(dry, "~", tags=("river",))
    assert list(map(codes, (dry, wet, dry))) == [["unreachable-event"], [], ["unreachable-event"]]


TWO_LEVERS = world(
    "@..", events=(event((1, 0), "action", PULL, name="a"), event((2, 0), "action", PULL, name="b"))
)


def test_a_dismissal_is_for_one_place_and_outlasts_renames_and_moves():
    project = dismiss(TWO_LEVERS, find_problems(TWO_LEVERS)[:1])
    a, b = project.maps["here"].events
    moved = a.evolve(name="Renamed", position=(0, 0), pages=(page(None, HELLO, PULL),))
    here = project.maps["here"].evolve(name="Hall", events=(b, event((0, 0), "action", DOWN)))
    project = with_cellar(project.put(here, Switch(id="lever", name="Handle")), events=(moved,))
    problems, dismissed, spent = examine(project)
    assert [[p.place.words for p in each] for each in (problems, dismissed, spent)] == [
        ["Hall › b › Set switch"],
        ["cellar › Renamed › Set switch"],
        [],
    ]
    assert len(find_problems(restore(project, map(dismissal_of, dismissed)))) == 2


@pytest.mark.parametrize("code", FIRING)
def test_any_warning_can_be_dismissed_and_no_error(code):
    for project, _ in FIRING[code]:
        found = find_problems(project)
        assert find_problems(dismiss(project, found)) == [each for each in found if each.is_error]


def test_a_dismissal_whose_warning_is_gone_is_told_apart():
    project = dismiss(doing(PULL), find_problems(doing(PULL))).put(doing(PULL, ASKS_LEVER).maps["here"])
    assert examine(project) == ([], [], list(project.dismissals.values()))


def test_two_branches_never_write_one_file_differently():
    renamed = TWO_LEVERS.put(Switch(id="lever", name="Handle"))
    ours = dismiss(TWO_LEVERS, find_problems(TWO_LEVERS)[:1])
    theirs = dismiss(renamed, find_problems(renamed))
    added = [
        to_files(new).items() - to_files(old).items() for new, old in ((ours, TWO_LEVERS), (theirs, renamed))
    ]
    assert (len(added[0]), len(added[1]), added[0] < added[1]) == (1, 2, True)


def test_the_command_honours_dismissals_and_warnings_do_not_fail_it(tmp_path, capsys):
    def run(*options):
        return main(["check", str(tmp_path), *options]), capsys.readouterr().out

    save_folder(dismiss(TWO_LEVERS, find_problems(TWO_LEVERS)[:1]), tmp_path)
    code, out = run()
    assert (code, out.count("[switch-never-read]"), "1 dismissed" in out) == (0, 1, True)
    assert run("--dismissed")[1].count("[switch-never-read]") == 2
    listed = json.loads(run("--json", "--dismissed")[1])
    assert {name: [p["x"] for p in found] for name, found in listed.items()} == {
        "problems": [2],
        "dismissed": [1],
    }
