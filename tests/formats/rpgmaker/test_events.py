"""Map events and common events, imported and then played."""

import json

import pytest

from benchmarks.rpgmaker.runs import compare_runs
from editor.formats.rpgmaker.documents import Table
from engine.commands.placeholders import placeholders_in
from engine.model.route_words import route_words
from engine.model.scripts import Trigger
from tests.formats.rpgmaker.games import blank_map, imported, numbered
from tests.worlds import E, Game, S

pytestmark = pytest.mark.slow
FLOOR, WALL = 1536, 1537
TILESET = {"name": "Field", "flags": [16] + [0] * (WALL - 1) + [0xE0F], "tilesetNames": [""] * 9}
SYSTEM = {"switches": ["", "Lever", "Bell"], "variables": ["", "Count"]}
SOUND = {"name": "Open1", "volume": 90, "pitch": 100, "pan": 0}
LOOK = {"characterName": "People1"}


def listed(*commands):
    return [{"code": code, "indent": 0, "parameters": list(values)} for code, *values in (*commands, (0,))]


def steps(*commands, **fields):
    return {"list": listed(*commands), "repeat": False, "skippable": False, "wait": True} | fields


def page(*commands, **fields):
    return {"list": listed(*commands)} | fields


def thing(x, y, *pages, name="EV001", **fields):
    return {"name": name, "x": x, "y": y, "pages": list(pages)} | fields


def exit_at(x, y, to=(2, 1, 1)):
    return thing(x, y, page((201, 0, *to, 0, 0), trigger=1))


def floored(*events):
    """Five cells by four, of which the last row is a wall."""
    return blank_map(data=[FLOOR] * 15 + [WALL] * 5 + [0] * 100, events=numbered(events))


def game_with(root, *events, **more):
    maps = {1: floored(*events), 2: floored()}
    game = imported(root, system=SYSTEM, maps=maps, tilesets=[TILESET], **more)
    return game, game.project.maps[game.ids.of(Table.MAP_INFOS, 1)]


PAY = (125, 0, 0, 5)


@pytest.mark.parametrize(
    ("event", "trigger"),
    [
        (thing(1, 1, page(PAY, trigger=1)), Trigger.ENTER),
        (thing(1, 1, page(PAY, trigger=0)), Trigger.ACTION),
        (thing(1, 3, page(PAY, trigger=0, priorityType=1)), Trigger.ACTION),
        (thing(1, 3, page(PAY, trigger=2, priorityType=1)), Trigger.BUMP),
        (thing(1, 1, page(PAY, trigger=4)), Trigger.PARALLEL),
        (thing(1, 1, page(PAY, priorityType=1)), None),  # it bars the way
        (thing(1, 3, page(PAY)), None),  # nobody can stand there to use it
        (thing(1, 1, page(PAY, image=LOOK)), None),
        (thing(1, 1, page(PAY, moveType=1)), None),
        (thing(1, 1, page((214,))), None),
        (thing(1, 1, page((117, 1))), None),
    ],
)
def test_what_becomes_a_cell_event(tmp_path, event, trigger):
    shared = [
        {"name": "Outer", "list": listed((117, 2))},
        {"name": "Inner", "list": listed((213, 0, 1, False))},
    ]
    _, game_map = game_with(tmp_path, event, common_events=shared)
    assert [each.pages[0].trigger for each in game_map.events] == ([trigger] if trigger else [])
    assert len(game_map.paged) == 1


def test_one_that_another_moves_is_an_entity(tmp_path):
    mover = thing(
        0,
        0,
        page((205, 2, steps((3,))), (121, 1, 1, 0), trigger=3),
        page(conditions={"switch1Valid": True, "switch1Id": 1}),
    )
    game, game_map = game_with(tmp_path, mover, thing(1, 1, page()))
    played = Game(game.project).wait(60)
    assert (played.npc(game.ids.event(1, 2)).current_location, played.faults) == ((2, 1), [])
    assert len(game_map.events) == 1


def test_like_exits_are_one_event_unless_the_party_may_arrive_on_them(tmp_path):
    row = [exit_at(x, 2) for x in range(4)]
    game, game_map = game_with(tmp_path, *row, exit_at(4, 2, (2, 2, 2)), exit_at(4, 0, (1, 3, 2)))
    assert [(each.name, each.position, each.size) for each in game_map.events] == [
        ("Way to Map 2", (0, 2), (3, 1)),
        ("Way to Map 2 (2)", (3, 2), (1, 1)),
        ("Way to Map 2 (3)", (4, 2), (1, 1)),
        ("Way within the map", (4, 0), (1, 1)),
    ]
    other = game.project.maps[game.ids.of(Table.MAP_INFOS, 2)]
    assert [marker.name for marker in other.markers] == ["From Map 1", "From Map 1 (2)"]
    played = Game(game.project).walk(E, S, S).wait(40)
    assert (played.party.map_id, played.at) == (other.id, (1, 1))


def test_a_page_brings_its_look_its_ways_and_its_conditions(tmp_path):
    conditions = {
        "switch2Valid": True,
        "switch2Id": 2,
        "variableValid": True,
        "variableId": 1,
        "variableValue": "3",
    }
    route = steps(
        (1,), (1,), (17,), (15, 29), (42, 128), (27, 1), (27, 9), (45, "wave()"), (14, "x"), repeat=True
    )
    look = LOOK | {"direction": 8, "pattern": 0}
    own = page(
        image=look,
        conditions=conditions,
        moveType=3,
        moveRoute=route,
        moveSpeed=5,
        moveFrequency=4,
        priorityType=2,
        through=None,
    )
    game, game_map = game_with(tmp_path, thing(1, 1, own, {"image": 7}, name="Bird", note="<wings:2>"))
    (bird,) = game_map.actors
    (made,) = bird.pages
    assert (bird.name, dict(bird.properties)) == ("Bird", {"wings": 2})
    assert made.condition.summary(game.project) == "Bell is on and Count is at least 3"
    assert (made.facing, made.speed, made.solid) == ("north", 7.5, False)
    assert (made.options.frame, made.options.rest, made.options.depth) == (1, 0.5, "above_actors")
    words = "south ×2, face west 0.5 s, opacity 50%, switch Lever on, placeholder wave()"
    assert route_words(game.project, made.control.steps[:5]) == words
    assert len(list(placeholders_in(bird))) == 2
    assert sum("page 2" in str(error) for error in game.report.refused) == 1


def test_the_stock_door_and_chest(tmp_path):
    swing = steps((17,), (15, 3), (18,), (15, 3), (19,), (37,))
    through_it = (
        (250, SOUND),
        (205, 0, swing),
        (205, -1, steps((12,), skippable=True)),
        (250, SOUND),
        (201, 0, 2, 1, 1, 0, 0),
    )
    door = thing(1, 1, page(*through_it, trigger=1, priorityType=1, image={"characterName": "!Door1"}))
    lid = steps((36,), (17,), (15, 3), (18,), (15, 3))
    found = (250, SOUND), (205, 0, lid), (123, "A", 0), PAY, (101, "", 0, 0, 2), (401, "5\\G were found!")
    look = {"priorityType": 1, "image": {"characterName": "!Chest"}, "directionFix": True}
    chest = thing(0, 1, page(*found, **look), page(conditions={"selfSwitchValid": True}, **look))
    game, game_map = game_with(tmp_path, door, chest)
    assert [(each.name, [line.kind for line in each.pages[0].script]) for each in game_map.actors] == [
        ("Door to Map 2", ["play_sound", "move_route", "play_sound", "transfer"]),
        ("Chest: 5 gold", ["play_sound", "move_route", "set_own_switch", "change_gold"]),
    ]
    played = Game(game.project).act().wait(30)
    assert "5" in played.read()[0]
    played.act().walk(E, S).wait(60)
    assert (played.party.gold, played.party.map_id) == (5, game.ids.of(Table.MAP_INFOS, 2))


def test_a_step_that_nobody_waits_for_is_taken_before_the_transfer(tmp_path):
    stairs = thing(0, 0, page((205, -1, steps((3,), wait=False)), (201, 0, 2, 1, 1, 0, 0)))
    assert Game(game_with(tmp_path, stairs)[0].project).act().wait(90).at == (1, 1)


def test_common_events(tmp_path):
    shared = [
        {"name": "Wages", "trigger": 2, "switchId": 1, "list": listed(PAY, (121, 1, 1, 1))},
        {"name": "", "list": listed()},
        {"name": "", "list": listed()},
    ]
    game, _ = game_with(tmp_path, thing(0, 0, page((117, 3), (121, 1, 1, 0))), common_events=shared)
    assert {"Wages", "Common event 2"} & {each.name for each in game.project.events.values()} == {"Wages"}
    played = Game(game.project).wait(5).act().wait(9)
    assert (played.party.gold, played.faults) == (5, [])


def test_the_benchmark_tells_right_runs_from_wrong_ones(tmp_path, capsys):
    script = (101, "", 0, 0, 2), (401, "Hello"), (123, "B", 0), (205, 0, steps((3,), wait=False))
    game, _ = game_with(tmp_path, thing(1, 1, page(*script, priorityType=1)))
    end = {"player": [1, 1, 0, 2, 0], "self": [[1, 1, 1, 1]], "moved": [[1, 2, 1]]}
    right = {"map": 1, "event": 1, "page": 0, "given": {}, "start": [1, 0, 2], "pick": 0, "end": end}
    right |= {"answers": [], "troops": [], "opened": [], "said": [[0, 0]]}
    runs = right, right | {"said": []}, right | {"later": {"player": end["player"]}}, right | {"timing": 1}
    (tmp_path / "events.jsonl").write_text("\n".join(map(json.dumps, runs)))
    assert compare_runs(game, tmp_path, tmp_path) == {"runs": [1, 3], "hard_runs": [1, 2]}
    assert "moved should be None, and is [[1, 2, 1]]" in capsys.readouterr().out
