"""Rules that an import ticks. Each is played as RPG Maker's runtime has it, and as usual with it unticked."""

from collections import Counter

import pytest

from editor.analysis.checks import find_problems
from editor.formats.rpgmaker.adding import add_game
from editor.shipped_projects import starter_project
from engine.commands.context import ScriptContext
from engine.commands.members import ChangeHp, ChangeStatus
from engine.model.geometry import Compass
from engine.model.items import StatusEffect
from engine.rules.entities.intelligences import Chase
from engine.rules.entities.movement import RunningMap
from engine.rules.events.encounters import risk_encounter
from engine.rules.reconcile import reconciled
from engine.scene.compose import Scene
from engine.state.copying import changed
from engine.state.equipment import fitted
from engine.state.fighters import member_after, member_as_fighter, rescaled
from engine.state.threads import NOWHERE
from engine.state.transaction import Transaction
from engine.state.voice import Voice
from engine.storage.bundle import load_bundle, save_bundle
from engine.storage.states import dump_state, load_state
from tests.engine.test_any_game import seen_and_heard
from tests.formats.rpgmaker.command_lists import DATABASE, FLOOR, SYSTEM, Imported, entries, floor
from tests.formats.rpgmaker.games import blank_map, imported, numbered, write_game
from tests.worlds import Game

pytestmark = pytest.mark.slow


def trait(code, number, value=1):
    return {"code": code, "dataId": number, "value": value}


def jump(who, x, y):
    return 205, who, {"list": [{"code": 14, "parameters": [x, y]}], "wait": True}


def with_rules(project, group="event_rules", **rules):
    settings = project.settings
    return project.swap(settings=settings.swap(**{group: getattr(settings, group).swap(**rules)}))


def field(root, *events, width=5, **fields):
    """The project of a game with one open map, of 4 rows."""
    cells = [FLOOR] * 4 * width + [0] * 20 * width
    game_map = blank_map(width=width, data=cells, events=numbered(events), **fields)
    return imported(root, system=SYSTEM, maps={1: game_map}, **DATABASE).project


def cells_of(game):
    return [each.current_location for _, each in sorted(game.state.entities.items()) if each.placement]


KNOCKOUT = {"name": "Knockout"}
BLESSING = {"name": "Blessing", "traits": [trait(21, 0, 2), trait(21, 1, 0.5), trait(43, 3)]}
BLESS, HEAL = (313, 0, 1, 0, 2), (311, 0, 1, 0, 0, 99)


def figures(member):
    return member.current_hp, member.maximum_hp, member.current_mp, member.maximum_mp, len(member.abilities)


@pytest.mark.parametrize(
    ("commands", "expected"),
    [
        ([BLESS], (20, 40, 10, 10, 1)),
        ([BLESS, HEAL], (40, 40, 10, 10, 1)),
        ([BLESS, HEAL, (316, 0, 1, 0, 0, 1)], (40, 60, 10, 15, 1)),
        ([BLESS, HEAL, (313, 0, 1, 1, 2)], (20, 20, 10, 20, 0)),
        ([BLESS, (314, 0, 1)], (20, 20, 20, 20, 0)),
        ([(129, 2, 0, False), BLESS, (311, 0, 1, 1, 0, 99, True)], (0, 20, 10, 20, 0)),
    ],
)
def test_a_state_gives_its_skill_and_maximums_on_the_map(tmp_path, commands, expected):
    game = Imported(tmp_path, *commands, states=[KNOCKOUT, BLESSING])
    assert figures(game.party.members[0]) == expected


def test_a_state_counts_once_in_battle_and_wears_off_on_the_way(tmp_path):
    blessing = BLESSING | {"removeByWalking": True, "stepsToRemove": 2}
    game = Imported(tmp_path, BLESS, HEAL, states=[KNOCKOUT, blessing])
    project, member = game.project, game.party.members[0]
    fighter = member_as_fighter(project, Voice(Transaction(project, game.state), 0), member)
    assert (fighter.hp, fighter.max_hp, fighter.max_mp) == (40, 40, 10)
    assert member_after(project, member, fighter) == member
    cured = rescaled(project, changed(fighter, ailments=()))
    assert (cured.abilities, figures(member_after(project, member, cured))) == ((), (20, 20, 10, 20, 0))
    assert figures(game.walk(Compass.EAST, Compass.EAST).party.members[0]) == (20, 20, 10, 20, 0)
    usual = Game(with_rules(project, "battle_rules", statuses_count_everywhere=False)).wait().act()
    assert figures(usual.party.members[0]) == (20, 20, 20, 20, 0)


def test_a_state_that_its_own_restriction_removes_never_lasts(tmp_path):
    daze = {"name": "Daze", "restriction": 4, "removeByRestriction": True}
    assert not Imported(tmp_path, (313, 0, 1, 0, 2), states=[KNOCKOUT, daze]).party.members[0].ailments


@pytest.mark.parametrize(("then", "hp"), [((), 25), (((311, 0, 1, 1, 0, 1),), 20)])
def test_discarded_gear_leaves_its_hp_until_that_changes(tmp_path, then, hp):
    sword = DATABASE["weapons"][0] | {"params": [5] + [0] * 7}
    member = Imported(tmp_path, (127, 1, 1, 0, 1, True), *then, weapons=[sword]).party.members[0]
    assert (member.equipment, member.current_hp, member.maximum_hp) == ((), hp, 20)


def test_a_weapon_may_start_in_the_second_hand_alone(tmp_path):
    actor = DATABASE["actors"][0] | {"equips": [0, 1, 0, 0, 0], "traits": [trait(55, 1)]}
    save_bundle(Imported(tmp_path / "game", actors=[actor]).project, tmp_path / "stored.twgame")
    game = Game(load_bundle(tmp_path / "stored.twgame"))
    assert list(fitted(game.project, game.party.members[0])) == ["weapon/1"]


def test_jumps_and_placings_leave_the_map_and_come_back(tmp_path):
    out = jump(-1, 0, -9), (203, 2, 0, -2, 7, 0), jump(0, -3, 0), (230, 60)
    game = Imported(tmp_path, *out, jump(-1, 1, 9), jump(2, 4, -5), jump(0, 4, 0))
    game.until(lambda: cells_of(game)[0] == (-3, 1))
    game.state = reconciled(game.project, load_state(dump_state(game.state)))
    assert (game.wait().at, cells_of(game)) == ((0, -9), [(-3, 1), (-2, 7)])
    assert seen_and_heard(game.project, game.state, Scene())[0]
    assert (game.wait(400).at, cells_of(game), game.faults) == ((1, 0), [(1, 1), (2, 2)], [])


@pytest.mark.parametrize(("map_number", "switches"), [(1, 1), (2, 0)])
def test_a_common_event_called_on_another_map_has_no_self_switches(tmp_path, map_number, switches):
    inner = {
        "name": "Inner",
        "list": entries((123, "A", 0), (111, 2, "A", 0), [(122, 1, 1, 0, 0, 1)], (412,)),
    }
    outer = {"name": "Outer", "list": entries((117, 1))}
    game = Imported(tmp_path, (201, 0, map_number, 2, 2, 0, 2), (117, 2), common_events=[inner, outer])
    assert (len(game.wait(30).state.switches), game.variable()) == (switches, switches)


@pytest.mark.parametrize(("rests", "moved"), [(True, [True, False]), (False, [True, True])])
def test_events_far_off_the_screen_stand_still(tmp_path, rests, moved):
    route = {"list": [{"code": 1}], "repeat": False}
    walkers = ({"x": x, "y": 0, "pages": [{"moveType": 3, "moveRoute": route}]} for x in (25, 26))
    game = Game(with_rules(field(tmp_path, *walkers, width=40), distant_entities_rest=rests)).wait(120)
    assert [cell.y == 1 for cell in cells_of(game)] == moved


@pytest.mark.parametrize(("head_start", "catches"), [(True, range(1, 2)), (False, range(5, 101))])
def test_an_event_catches_the_party_again_at_once(tmp_path, head_start, catches):
    page = {"moveType": 3, "moveFrequency": 5, "moveRoute": {"list": [{"code": 4}], "repeat": True}}
    page |= {"trigger": 2, "priorityType": 1, "list": entries((125, 0, 0, 1))}
    project = field(tmp_path, {"x": 0, "y": 1, "pages": [page]})
    assert Game(with_rules(project, gives_a_head_start=head_start)).wait(100).party.gold in catches


@pytest.mark.parametrize("interrupts", [True, False])
def test_a_parallel_event_speaks_while_another_waits(tmp_path, interrupts):
    scene = {"trigger": 3, "list": entries((230, 100), (125, 0, 0, 1), (214,))}
    voice = {"trigger": 4, "list": entries((230, 10), (101, "", 0, 0, 2), (401, "Psst"), (214,))}
    project = field(tmp_path, *({"x": 3, "y": y, "pages": [page]} for y, page in enumerate((scene, voice))))
    game = Game(with_rules(project, parallel_scripts_interrupt=interrupts)).wait(30)
    assert bool(game.seat.prompt) == interrupts
    game.until(lambda: game.seat.prompt)
    game.read()
    assert (game.wait(120).party.gold, game.seat.busy, game.faults) == (1, False, [])


def test_random_battles_come_after_the_sum_of_two_dice(tmp_path):
    project = field(tmp_path, encounterStep=3, encounterList=[{"troopId": 1, "weight": 1}])
    game, counts, steps = Transaction(project, Game(project).state), Counter(), 0
    while counts.total() < 1800:
        risk_encounter(game, game.party(0))
        steps += 1
        if game.seats[0].threads:
            game.seats.change(0, threads=())
            counts[steps], steps = counts[steps] + 1, 0
    assert {steps: round(count / 200) for steps, count in counts.items()} == {1: 1, 2: 2, 3: 3, 4: 2, 5: 1}


def test_a_joined_game_leaves_the_projects_own_kills_as_they_were(tmp_path):
    own = starter_project("Mine").put(StatusEffect(id="hex", name="Hex"))
    root = write_game(tmp_path, system=SYSTEM, maps={1: floor()}, **DATABASE)
    project = add_game(root, own).project
    game = Transaction(project, Game(project).state)
    for command in (ChangeStatus(status="hex"), ChangeHp(amount=-9999, can_kill=True)):
        command.run(ScriptContext(game, 0, NOWHERE))
    assert [each.status for each in game.party(0).members[0].ailments] == ["hex"]


@pytest.mark.parametrize(("before", "is_blocked"), [((), True), (((356, "Spawn 3"),), False)])
def test_a_placeholder_may_stand_for_the_way_off_a_wall(tmp_path, before, is_blocked):
    seat = {"x": 0, "y": 1, "pages": [{"list": entries(*before, (201, 0, 1, 4, 3, 0, 2))}]}
    walled = floor(seat) | {"data": [FLOOR] * 19 + [FLOOR + 1] + [0] * 100}
    tilesets = [DATABASE["tilesets"][0] | {"flags": [16] + [0] * FLOOR + [15]}]
    project = imported(tmp_path, system=SYSTEM, maps={1: walled}, **DATABASE | {"tilesets": tilesets}).project
    assert ("blocked-arrival" in [each.code for each in find_problems(project)]) == is_blocked


def test_gathering_takes_a_frame_in_which_an_erased_parallel_event_ends(tmp_path):
    page = {"trigger": 4, "list": entries((214,), (125, 0, 0, 1), (217,), (125, 0, 0, 10))}
    assert Game(field(tmp_path, {"x": 3, "y": 0, "pages": [page]})).wait(30).party.gold == 1


def test_an_event_that_approaches_finds_no_way_round_a_wall(tmp_path):
    page = {"moveType": 2, "moveFrequency": 5, "priorityType": 1}
    post = {"x": 1, "y": 0, "pages": [{"priorityType": 1}]}
    game = Game(field(tmp_path, {"x": 2, "y": 0, "pages": [page]}, post)).wait()
    chaser = next(each for each in game.state.entities.values() if isinstance(each.control, Chase))
    world = RunningMap(Transaction(game.project, game.state), chaser.map_id)
    ways = Counter(chaser.control.decide(world, chaser).direction for _ in range(200))
    assert ways[Compass.WEST] > 130


def test_an_event_that_walks_at_random_mostly_keeps_its_way(tmp_path):
    game = Game(field(tmp_path, {"x": 2, "y": 1, "pages": [{"moveType": 1}]}))
    walker = next(each for each in game.state.entities.values() if each.placement)
    world = RunningMap(Transaction(game.project, game.state), walker.map_id)
    ways = Counter(walker.control.decide(world, walker).direction for _ in range(1000))
    assert 650 < ways[walker.facing] < 750


def test_a_skill_that_the_old_class_only_granted_is_not_kept_as_a_missed_lesson(tmp_path):
    knight, monk = DATABASE["classes"]
    classes = [knight | {"traits": [trait(43, 3)]}, monk]
    game = Imported(tmp_path, (316, 0, 1, 0, 0, 2), (321, 1, 2, True), classes=classes)
    assert (game.party.members[0].level, game.party.members[0].abilities) == (3, ())
