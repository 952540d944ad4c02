"""What few games do, and what odd files hold. The values are those that RPG Maker's runtime gives."""

import json

import pytest

from benchmarks.rpgmaker.damage import damage_of
from editor.analysis.checks import find_problems
from editor.formats.rpgmaker.adding import add_game
from editor.formats.rpgmaker.documents import Table
from editor.formats.shipping.contents import stripped
from editor.shipped_projects import starter_project
from engine.model.geometry import Compass
from engine.model.project import Switch
from engine.rules.reconcile import reconciled
from engine.scene.draw import Rect, Text
from engine.scene.hud import Hud
from engine.scene.menus import draw_entries
from engine.state.equipment import slots_of
from engine.state.fighters import enemy_as_fighter, member_as_fighter
from engine.state.members import joined
from engine.state.transaction import Transaction
from engine.state.voice import Voice
from engine.storage.bundle import load_bundle, save_bundle
from engine.storage.states import dump_state, load_state
from tests.formats.rpgmaker.command_lists import DATABASE, FLOOR, SYSTEM, Imported, entries, floor
from tests.formats.rpgmaker.games import blank_map, imported, write_game
from tests.worlds import Game, to_files

pytestmark = pytest.mark.slow


def trait(code, number, value=1):
    return {"code": code, "dataId": number, "value": value}


@pytest.mark.parametrize(
    ("commands", "damage"),
    [([(122, 2, 2, 0, 0, 0)], 0), ([(122, 1, 2, 0, 0, 0)], 5), ([(122, 1, 1, 0, 0, 3)], 8)],
)
def test_a_formula_tells_a_variable_of_0_from_one_never_set(tmp_path, commands, damage):
    kick = {"name": "Kick", "damage": {"type": 1, "elementId": 0, "formula": "v[1] + 5"}}
    zeroing = [{"name": "Never called", "list": entries((122, 1, 1, 0, 1, 2))}]
    game = Imported(tmp_path, *commands, skills=[*DATABASE["skills"][:2], kick], common_events=zeroing)
    assert damage_of(game.game, Transaction(game.project, game.state), 1, 1, 3, False) == damage


@pytest.mark.parametrize(("given", "left"), [([2], []), ([3, 4], [4]), ([4, 3], [4]), ([3, 5], [5])])
def test_states_keep_each_other_off_outside_battle_too(tmp_path, given, left):
    states = [
        {"name": "Knockout"},
        {"name": "Fleeting", "traits": [trait(14, 2)]},
        {"name": "Focus", "removeByRestriction": True},
        {"name": "Sleep", "restriction": 4},
        {"name": "Daze", "traits": [trait(14, 3)]},
    ]
    game = Imported(tmp_path, *((313, 0, 1, 0, number) for number in given), states=states)
    assert [each.status for each in game.party.members[0].ailments] == [
        game.id(Table.STATES, n) for n in left
    ]


def test_a_level_that_cannot_fall_still_loses_its_experience(tmp_path):
    game = Imported(tmp_path, (315, 0, 1, 0, 0, 7), (316, 0, 1, 1, 0, 1))
    assert (game.party.members[0].level, game.party.members[0].experience) == (1, 0)


@pytest.mark.parametrize(
    ("changes", "bag"),
    [
        ([(1, 0), (2, 0)], [1, 1]),
        ([(1, 0), (1, 0)], [1, 0]),
        ([(1, 0), (1, 1), (2, 0)], [0, 1]),
        ([(1, 0), (2, 0), (2, 1), (1, 0)], [0, 1]),
    ],
)
def test_each_of_two_weapons_stays_in_its_hand(tmp_path, changes, bag):
    actor = DATABASE["actors"][0] | {"equips": [1, 2, 0, 0, 0], "traits": [trait(55, 1)]}
    game = Imported(tmp_path, *((319, 1, *change) for change in changes), actors=[actor])
    assert [game.bag(Table.WEAPONS, number) for number in (1, 2)] == bag


def test_direction_fix_holds_when_an_event_is_placed(tmp_path):
    fixing = 205, 2, {"list": [{"code": 35}], "wait": True}
    game = Imported(tmp_path, fixing, (203, 2, 0, 1, 1, 4), (122, 1, 1, 0, 3, 5, 2, 2))
    assert game.wait(10).variable() == 2


@pytest.mark.parametrize(("members", "appears"), [(0, False), (1, False), (1, True)])
def test_a_battle_with_no_enemy_in_sight_is_won_at_once(tmp_path, members, appears):
    page = {"conditions": {"turnValid": True, "turnA": 0, "turnB": 0}, "list": entries((335, 0))}
    troop = {
        "name": "Lurkers",
        "members": [{"enemyId": 1, "hidden": True}] * members,
        "pages": [page] * appears,
    }
    game = Imported(tmp_path, (301, 0, 1, True, True), (601,), [(122, 1, 1, 0, 0, 9)], (604,), troops=[troop])
    while game.wait(30).seat.battle and game.state.tick < 900:
        game.act()
    assert (game.variable(), game.faults) == (9, [])


def test_choices_keep_their_colours(tmp_path):
    game = Imported(tmp_path, (102, ["Plain", r"Take \C[2]it\C[0] now"], -1))
    hud = Hud(Transaction(game.project, game.state), 0, Rect(0, 0, 320, 240))
    draw_entries(hud, Rect(0, 0, 200, 60), game.listing.entries, None)
    colours = {each.text: each.colour for each in hud.items if isinstance(each, Text)}
    assert colours["Plain"] == colours["Take "] == colours[" now"] != colours["it"]


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (b'[null, {"name": "Old", "name": "New"}]', "New"),
        (b'[null, {"name": "Caf\xe9"}]', "Caf\ufffd"),
        (rb'[null, {"name": "a\ud800 \\ud800 \ud83d\ude00"}]', "a? \\ud800 \U0001f600"),
        ('[null, {"name": "Café"}]'.encode("utf-16"), "Café"),
        ('[null, {"name": "Café"}]'.encode("utf-8-sig"), "Café"),
    ],
)
def test_a_file_is_read_as_leniently_as_the_runtime_reads_it(tmp_path, content, name):
    project = imported(tmp_path / "game", files={"data/MapInfos.json": content}).project
    assert [each.name for each in project.maps.values()] == [name]
    assert load_bundle(save_bundle(project, tmp_path / "saved")) == project


def test_a_map_that_the_tree_lacks_comes_in(tmp_path):
    game = imported(tmp_path, files={"data/MAP007.json": json.dumps(blank_map(9)).encode()})
    assert game.project.maps[game.ids.of(Table.MAP_INFOS, 7)].width == 9
    assert "The map tree lacks it" in "\n".join(game.report.lines())


def test_a_project_file_with_no_data_is_no_crash(tmp_path):
    (tmp_path / "Game.rpgproject").touch()
    assert add_game(tmp_path, None).report.refused


def test_settings_that_stay_behind_are_named(tmp_path):
    system = {"sounds": [None] * 5 + [{"name": "Save1"}], "itemCategories": [True, False]}
    lines = "\n".join(imported(tmp_path / "odd", system=system).report.lines())
    assert "No sound plays here for saving." in lines
    assert "These settings stayed behind: the hiding of item categories." in lines
    assert "stayed behind:" not in "\n".join(imported(tmp_path / "plain").report.lines())


def test_a_game_that_joins_a_project_keeps_its_statistics_and_slots_to_itself(tmp_path):
    system = SYSTEM | {"optDisplayTp": True, "equipTypes": [*SYSTEM["equipTypes"], "Rune"]}
    before = starter_project("Mine").put(Switch(id="lit", name="Lit"))
    game = add_game(write_game(tmp_path, system=system, **DATABASE), before)

    def fighters(project, character, enemy):
        voice = Voice(Transaction(project, Game(project).state), 0)
        member = joined(project, project.characters[character])
        both = (
            member_as_fighter(project, voice, member),
            enemy_as_fighter(project, project.enemies[enemy], ""),
        )
        return [len(each.resources) for each in both], len(slots_of(project, member))

    ours = next(iter(before.characters)), next(iter(before.enemies))
    assert fighters(game.project, *ours) == fighters(before, *ours)
    theirs = game.ids.of(Table.ACTORS, 1), game.ids.of(Table.ENEMIES, 1)
    assert fighters(game.project, *theirs) == ([1, 1], 6)


@pytest.mark.parametrize(
    ("between", "is_over"), [([], False), ([(230, 5)], True), ([(101, "", 0, 0, 2), (401, "Ow")], True)]
)
def test_a_felled_party_has_until_the_next_pause(tmp_path, between, is_over):
    game = Imported(
        tmp_path, (313, 0, 0, 0, 1), (122, 1, 1, 0, 0, 1), *between, (129, 2, 0), (122, 1, 1, 1, 0, 1)
    )
    assert (game.wait(30).seat.first_menu == "game_over", game.variable()) == (is_over, 1 if is_over else 2)


def test_a_battle_that_may_be_lost_is_no_such_defeat(tmp_path):
    page = {"conditions": {"turnValid": True}, "list": entries((313, 0, 0, 0, 1))}
    troop = DATABASE["troops"][0] | {"pages": [page]}
    game = Imported(tmp_path, (301, 0, 1, True, True), (603,), [(122, 1, 1, 0, 0, 9)], (604,), troops=[troop])
    while game.wait(30).seat.battle and game.state.tick < 1800:
        game.act()
    assert (game.variable(), game.seat.first_menu) == (9, None)


def test_an_erased_event_still_takes_a_route(tmp_path):
    steps = {"list": [{"code": 3}, {"code": 27, "parameters": [1]}], "wait": True}
    game = Imported(tmp_path, (214,), (205, 0, steps), (122, 1, 1, 0, 3, 5, 0, 0)).wait(60)
    assert (game.variable(), game.state.switches[game.id(Table.SWITCHES, 1)]) == (1, True)


def test_a_blocked_diagonal_step_turns(tmp_path):
    steps = {"list": [{"code": 7}], "wait": True, "skippable": True}
    game = Imported(tmp_path, (205, -1, steps)).wait(30)
    assert (game.at, game.party.facing) == ((0, 0), "north")


def test_the_party_boards_facing_as_the_vehicle_lies(tmp_path):
    game = Imported(tmp_path, (202, 0, 0, 1, 0, 1), (206,)).wait(60)
    assert (game.at, game.party.facing) == ((0, 1), "west")


def test_a_game_may_start_in_a_wall_and_stay_there_until_a_scene_leads_on(tmp_path):
    scene = {"pages": [{"trigger": 3, "list": entries((230, 30), (201, 0, 2, 1, 1, 0, 2))}], "x": 4, "y": 3}
    walled = floor(scene) | {"data": [FLOOR + 1] + [FLOOR] * 19 + [0] * 100}
    tilesets = [DATABASE["tilesets"][0] | {"flags": [16] + [0] * FLOOR + [15]}]
    project = imported(
        tmp_path, system=SYSTEM, maps={1: walled, 2: floor()}, **DATABASE | {"tilesets": tilesets}
    ).project
    game = Game(project).wait(10)
    game.state = reconciled(project, load_state(dump_state(game.state)))
    assert (game.wait().at, game.wait(60).at) == ((0, 0), (1, 1))
    assert "blocked-arrival" not in [each.code for each in find_problems(project)]


def test_an_export_drops_the_source_of_a_routes_script(tmp_path):
    project = Imported(tmp_path, (205, 2, {"list": [{"code": 45, "parameters": ["secret()"]}]})).project
    holds_it = [b"secret()" in b"".join(to_files(each).values()) for each in (project, stripped(project))]
    assert holds_it == [True, False]


def test_the_maps_number_follows_a_transfer_in_a_common_event(tmp_path):
    warp = [{"name": "Warp", "list": entries((201, 0, 2, 1, 1, 0, 2))}]
    assert (
        Imported(tmp_path, (117, 1), (122, 1, 1, 0, 3, 7, 0, 0), common_events=warp).wait(9).variable() == 2
    )


@pytest.mark.parametrize(("blow", "hp"), [((313, 0, 0, 0, 1), 20), ((311, 0, 0, 1, 0, 999, True), 1)])
def test_no_command_fells_the_immortal(tmp_path, blow, hp):
    states = [{"name": "Knockout"}, {"name": "Immortal", "traits": [trait(14, 1)]}]
    game = Imported(tmp_path, (313, 0, 0, 0, 2), blow, states=states).wait(30)
    assert (game.hp, game.seat.first_menu) == ([hp], None)


def test_a_parked_airship_is_in_no_events_way_and_can_be_boarded(tmp_path):
    steps = {"list": [{"code": 2}, {"code": 2}], "wait": True, "skippable": True}
    walk = (202, 2, 0, 1, 2, 2), (205, 2, steps), (122, 1, 1, 0, 3, 5, 2, 0), (202, 2, 0, 1, 1, 0)
    game = Imported(tmp_path, *walk).wait(120)
    assert game.variable() == 1
    assert game.walk(Compass.EAST).wait(5).act().wait(30).party.ride
