"""Imported commands do in play what RPG Maker's do."""

import pytest

from editor.analysis.checks import find_problems
from editor.formats.rpgmaker.documents import Table
from engine.commands.placeholders import placeholders_in
from tests.formats.rpgmaker.command_lists import Imported, entries

pytestmark = pytest.mark.slow
SOUND = {"name": "", "volume": 90, "pitch": 100, "pan": 0}


def let(number, value):
    return 122, number, number, 0, 0, value


def asked(*condition):
    """It adds a digit to the first variable: 1 if the condition holds."""
    return (122, 1, 1, 3, 0, 10), (111, *condition), [(122, 1, 1, 1, 0, 1)], (412,)


@pytest.mark.parametrize(
    ("commands", "expected"),
    [
        ([let(1, -7), (122, 1, 1, 5, 0, 3)], -1),
        ([let(1, -7), (122, 1, 1, 4, 0, 2)], -4),
        ([let(1, 7), (122, 1, 1, 4, 1, 2)], 0),
        ([let(1, 7), (122, 1, 1, 5, 0, 0)], 0),
        ([let(1, 2), (122, 1, 3, 1, 1, 1), (122, 1, 1, 0, 1, 3)], 2),  # the operand is read once
        ([(126, 1, 0, 0, 500), (122, 1, 1, 0, 3, 0, 1, 0)], 99),
        ([(316, 0, 2, 0, 0, 200, False), (122, 1, 1, 0, 3, 3, 2, 0)], 99),
        ([(316, 0, 1, 0, 0, 1, False), (122, 1, 1, 0, 3, 3, 1, 2)], 20),  # a level heals nobody
        ([let(2, 2), (311, 1, 2, 1, 0, 5, False), (122, 1, 1, 0, 3, 3, 2, 2)], 15),
        ([(311, 1, 2, 1, 0, 5, False), (122, 1, 1, 0, 3, 3, 1, 2)], 15),  # actor 0 is the whole party
        ([(313, 0, 2, 0, 1), (311, 0, 2, 0, 0, 5), (122, 1, 1, 0, 3, 3, 2, 2)], 0),
        ([(313, 0, 2, 0, 1), (313, 0, 2, 1, 1), (313, 0, 2, 1, 1), (122, 1, 1, 0, 3, 3, 2, 2)], 1),
        ([(129, 2, 0, False), (122, 1, 1, 0, 3, 6, 1, 0)], 2),
        ([(122, 1, 1, 0, 3, 5, 2, 0), (122, 1, 1, 3, 3, 5, 0, 2)], 24),  # a column, times facing up
        ([(201, 0, 2, 1, 1, 0, 2), (122, 1, 1, 0, 3, 7, 0, 0)], 2),
        ([(285, 1, 1, 0, 3, 2)], 2),
        ([(125, 0, 0, 5), *asked(7, 5, 0), *asked(7, 5, 1), *asked(7, 5, 2)], 110),
        ([*asked(9, 1, True), *asked(9, 1, False), *asked(4, 1, 4, 1), *asked(4, 1, 1, "Ada")], 1011),
        ([*asked(3, 5, 1), (124, 0, 4), *asked(3, 5, 1), *asked(3, 5, 0), *asked(6, -1, 2)], 101),
        (
            [(313, 0, 2, 0, 1), (313, 0, 0, 0, 2), (313, 0, 2, 0, 2), *asked(4, 1, 6, 2), *asked(4, 2, 6, 2)],
            10,
        ),
        ([(127, 1, 1, 0, 1, False), *asked(9, 1, True), (127, 1, 1, 0, 1, True), *asked(9, 1, True)], 10),
        ([(319, 2, 1, 2), *asked(4, 2, 4, 2), (127, 2, 0, 0, 1), (319, 2, 1, 2), *asked(4, 2, 4, 2)], 1),
        ([(319, 1, 1, 0), *asked(9, 1, False)], 1),
        ([(126, 77, 0, 0, 1), (117, 77), (119, "nowhere"), (213, 77, 1, True), (121, 9, 9, 0), let(1, 5)], 5),
        ([(316, 0, 1, 0, 0, 4), (321, 1, 2, False), (122, 1, 1, 0, 3, 3, 1, 0)], 1),
        ([(316, 0, 1, 0, 0, 4), (321, 1, 2, False), (321, 1, 1, False), (122, 1, 1, 0, 3, 3, 1, 0)], 5),
        ([(316, 0, 1, 0, 0, 4), (129, 1, 0, True), (122, 1, 1, 0, 3, 3, 1, 0)], 1),
        ([(313, 0, 2, 0, 2), (311, 0, 2, 1, 0, 99, True), *asked(4, 2, 6, 2), *asked(4, 2, 6, 1)], 1),
        ([(202, 0, 0, 1, 0, 1), (206,), (201, 0, 2, 1, 1, 0, 2), *asked(13, 0)], 1),
        ([(125, 0, 0, 200_000_000), (122, 1, 1, 0, 3, 7, 2, 0)], 99_999_999),
        ([(315, 0, 1, 0, 0, 9_999_999), (122, 1, 1, 0, 3, 3, 1, 1)], 9_999_999),
        ([(321, 1, 2, True), (316, 0, 1, 0, 0, 2), (316, 0, 1, 1, 0, 2), *asked(4, 1, 3, 3)], 1),
        ([(316, 0, 1, 0, 0, 2), (321, 1, 2, True), *asked(4, 1, 3, 3)], 0),  # in MV
        ([(203, 2, 0, 50, 0, 0), let(1, 5)], 5),
        ([(129, 1, 1), (230, 2), let(1, 5)], 5),
    ],
)
def test_what_a_list_works_out(tmp_path, commands, expected):
    game = Imported(tmp_path, *commands).wait(20)
    assert (game.variable(), game.faults, game.seat.menus) == (expected, [], ())


@pytest.mark.parametrize(("cancel", "gold"), [(0, 1), (1, 2), (-2, 3), (5, 3), (-1, 0)])
def test_cancelling_a_choice(tmp_path, cancel, gold):
    branches = [(402, 0), [(125, 0, 0, 1)], (402, 1), [(125, 0, 0, 2)], (403,), [(125, 0, 0, 3)], (404,)]
    game = Imported(
        tmp_path, (101, "", 0, 0, 2, "Bo"), (401, "Well?"), (102, ["A", "B"], cancel, 1), *branches
    )
    game.until(lambda: game.seat.menus)
    assert (game.seat.prompt.speaker, game.page, game.menu) == ("Bo", "Well?", ["A", "B"])
    assert game.seat.menus[0].cursor == 1
    assert game.wait(30).cancel().wait().party.gold == gold


def test_the_chosen_item_gives_its_number(tmp_path):
    game = Imported(tmp_path, (126, 1, 0, 0, 1), (126, 3, 0, 0, 1), (104, 1, 2))
    assert game.choose("Gem").wait().variable() == 3


def test_a_number_starts_as_it_is(tmp_path):
    assert Imported(tmp_path, let(1, 42), (103, 1, 3)).seat.menus[0].words == ("042",)


def test_an_event_left_behind_is_no_error(tmp_path):
    game = Imported(tmp_path, (201, 0, 2, 1, 1, 0, 2), (214,), (203, 2, 0, 1, 1, 0), let(1, 1)).wait(5)
    assert (game.variable(), game.faults) == (1, [])
    assert "wrong-map" not in [each.code for each in find_problems(game.project)]


def test_one_who_has_not_joined_can_be_named(tmp_path):
    assert Imported(tmp_path, (303, 2, 8)).seat.menus[0].words == ("Bo",)


def test_a_transfer_by_variables(tmp_path):
    game = Imported(tmp_path, let(1, 2), let(2, 4), let(3, 3), (201, 1, 1, 2, 3, 4, 0)).wait(5)
    assert (game.party.map_id, game.at, game.party.facing) == (game.id(Table.MAP_INFOS, 2), (4, 3), "west")


def test_a_vehicle_is_placed_and_boarded(tmp_path):
    game = Imported(tmp_path, (202, 2, 0, 1, 0, 0), (206,), (230, 30), *asked(13, 2), (206,), *asked(13, 2))
    assert (game.wait(60).variable(), game.faults) == (10, [])


@pytest.mark.parametrize("designation", [1, 2])
def test_a_troop_by_a_variable_or_as_an_encounter(tmp_path, designation):
    zones = [{"troopId": 1, "weight": 50, "regionSet": [4]}, {"troopId": 2, "weight": 1, "regionSet": []}]
    game = Imported(tmp_path, let(1, 2), (301, designation, 1, True, False), encounters=zones)
    assert game.seat.battle.troop == game.id(Table.TROOPS, 2)


def test_a_common_event_means_the_event_of_the_map_that_it_runs_on(tmp_path):
    shared = [{"name": "Shove", "list": entries((203, 2, 0, 4, 3, 0))}]
    game = Imported(tmp_path, (117, 1), common_events=shared)
    assert game.npc(game.game.ids.event(1, 2)).current_location == (4, 3)


def test_a_scroll_waits_for_the_last(tmp_path):
    game = Imported(tmp_path, (204, 2, 1, 4), (204, 6, 1, 4), let(1, 1))
    assert [game.wait(10).variable(), game.wait(10).variable()] == [0, 1]


def test_a_new_level_is_told(tmp_path):
    game = Imported(tmp_path, (316, 0, 0, 0, 0, 2, True), system={"terms": {"messages": {}}})
    assert "Ada" in game.page and "3" in game.page


def test_scripts_and_plugin_calls_show_their_source(tmp_path):
    game = Imported(
        tmp_path,
        *((355, "one();"), (655, "<b>two</b>"), (356, "Fog on"), (357, "Sky", "set", "", {"hue": "red"})),
        *((657, "hue = red"), let(1, 4), (122, 1, 1, 1, 4, "luck()"), (999, 1), *asked(12, "true")),
    )
    assert [each.source for each in placeholders_in(game.script)] == [
        "one();\n<b>two</b>",
        "Plug-in command: Fog on",
        "Plug-in Sky: set\nhue = red",
        "+ luck()",
        "Command 999 [1]",
        "true",
    ]
    assert game.variable() == 40
    assert sum(each.code == "placeholder" for each in find_problems(game.project)) == 6


def test_every_other_stock_command_comes_in_and_runs(tmp_path):
    tone = [10, -20, 30, 128]
    on_the_map = [
        *(
            (108, "Note"),
            (123, "A", 0),
            (124, 1),
            (128, 1, 0, 0, 1),
            (132, SOUND),
            (133, SOUND),
            (139, SOUND),
        ),
        *((134, 0), (135, 0), (136, 0), (137, 0), (138, tone), (140, 0, SOUND), (203, 0, 2, 2, 4), (211, 0)),
        *((213, -1, 15, False), (216, 0), (217,), (221,), (222,), (223, tone, 1, True), (224, tone, 1, True)),
        *((225, 5, 5, 1, True), (231, 1, "", 0, 0, 0, 0), (232, 1, 0, 1, 1, 1, 2, 50, 50, 9, 1, 1, True, 3)),
        *((233, 1, 5), (234, 1, tone, 1, True), (235, 1), (236, "rain", 9, 1, True), (241, SOUND), (242, 1)),
        *((243,), (244,), (245, SOUND), (246, 1), (249, SOUND), (250, SOUND), (251,), (261, ""), (281, 1)),
        *((282, 1), (283, "", ""), (284, "", False, False, 0, 0), (312, 0, 0, 1, 0, 1), (314, 0, 0)),
        *((285, 2, what, 2, -1) for what in range(7)),
        *((122, 2, 2, 0, 3, sort, first, 1) for sort in range(9) for first in range(10)),
        *((315, 0, 1, 0, 1, 1, False), (317, 0, 1, 7, 0, 0, 1), (320, 1, "Eve"), (321, 1, 1, True)),
        *((322, 1, "", 0, "", 0, ""), (323, 1, "", 0), (324, 1, "Bold"), (325, 1, ""), (326, 0, 0, 0, 0, 5)),
        *(
            (331, 0, 1, 0, 1, True),
            (332, -1, 0, 0, 1),
            (342, 0, 0, 0, 1),
            (333, 0, 1, 1),
            (334, -1),
            (335, 0),
        ),
        *((336, 0, 1), (337, 0, 0, True), (339, 0, 0, 1, 0), (339, 1, 1, 1, -2), (340,), (214,), let(1, 9)),
    ]
    game = Imported(tmp_path, *on_the_map).wait(80)
    assert (game.variable(), game.faults, list(placeholders_in(tuple(game.project.maps.values())))) == (
        9,
        [],
        [],
    )
    assert game.party.options.invisible
    assert [each for each in find_problems(game.project) if each.code == "bad-formula"] == []
