"""The HUD's elements, as a player sees them."""

import pytest

from editor.analysis.checks import find_problems
from editor.generators import hud_elements as ready_made
from engine import OrderedPair
from engine.commands.conditions import SwitchIs
from engine.commands.dialogue import Say
from engine.commands.members import ChangeHp
from engine.commands.party import ChangeGold, ChangeItems
from engine.commands.quests import SetQuest
from engine.commands.stage import Fade
from engine.commands.switches import SetSwitch, SetVariable
from engine.model.font import text_width
from engine.model.hud import HudElement
from engine.model.markup import COLOURS
from engine.model.quests import DONE
from engine.scene.compose import Scene
from engine.scene.draw import Box, Image, Text
from engine.storage.stripping.stripper import Stripper
from tests.clicker import MENU_BUTTON, Clicker
from tests.engine.test_quests import on_screen, path_of, to
from tests.worlds import E, Game, Live


def element(**fields):
    return HudElement(id="own", name="Own", **fields)


def drawn(game, kind, window=(320, 240)):
    picture = Scene().compose(game.project, game.state, OrderedPair(*window))
    return picture.screen, [item for item in picture.items if isinstance(item, kind)]


def test_the_ready_made_ones_follow_the_game_also_when_it_is_exported():
    script = (
        ChangeGold(amount=12),
        ChangeItems(item="potion", amount=3),
        SetVariable(variable="count", number=8),
    )
    project = path_of([*script, ChangeHp(amount=-5), to("gather", notice=False)], [to(DONE, notice=False)])
    makers = ready_made.gold_counter, ready_made.health_gauge, ready_made.quest_tracker
    project = project.put(
        *(make(project) for make in makers),
        ready_made.item_counter(project, project.items["potion"]),
        ready_made.variable_counter(project, project.variables["count"]),
    )
    assert not [each for each in find_problems(project) if each.is_error]
    game = Game(Stripper().game(project))
    assert set(on_screen(game)) == {"0 G", "Ada  20/20", "Count: 0"}
    later = {"12 G", "Ada  15/20", "Count: 8", "Potion × 3"}
    assert set(on_screen(game.walk(E).wait(130))) == {*later, "Herbs", "Potions 3/5"}
    assert set(on_screen(game.walk(E).wait(2))) == later and not game.faults


def test_each_player_sees_their_own_party():
    project = path_of()
    game = Game(project.put(ready_made.health_gauge(project)), seats=2)
    assert [on_screen(game, seat) for seat in (0, 1)] == [["Ada  20/20"], ["Bo  10/10"]]


def test_conditions_menus_events_and_fades_hide_it():
    own = element(text="Hi", condition=SwitchIs(switch="lever"), during_events=False)
    game = Game(
        path_of([SetSwitch(switch="lever")], [Say(text="Well.")], [Fade(way="out", seconds=0)]).put(own)
    )
    steps = [
        game.wait,
        lambda: game.walk(E),
        game.cancel,
        game.cancel,
        lambda: game.walk(E),
        game.read,
        lambda: game.walk(E),
    ]
    shown = [bool(step()) and "Hi" in on_screen(game.wait(3)) for step in steps]
    assert shown == [False, True, False, True, False, True, False]


@pytest.mark.parametrize(
    ("value", "most", "filled"), [(5, 10, 39), (1, 1000, 1), (20, 10, 78), (-1, 10, 0), (3, 0, 0)]
)
def test_a_gauge_is_filled_by_its_share(value, most, filled):
    game = Game(path_of().put(element(shows="gauge", value=value, most=most, colour="#123456")))
    assert sum(box.rect.width for box in drawn(game, Box)[1] if box.colour == "#123456") == filled


def test_a_text_keeps_its_lines_colours_and_icons_within_its_area():
    text = "[icon {picture:face}] [red]Danger[/]\nahead"
    game = Game(path_of().put(element(text=text, size=2, framed=False, anchor="top_right", offset=(0, 0))))
    (icon,), words = drawn(game, Image)[1], {each.text.strip(): each for each in drawn(game, Text)[1]}
    assert (words["Danger"].colour, words["ahead"].colour) == (
        COLOURS["red"],
        game.project.settings.skin.text,
    )
    assert words["Danger"].x + 2 * text_width(words["Danger"].text, None) == 320
    assert (icon.target.x, icon.target.y + 28) == (words["ahead"].x, words["ahead"].y)


def test_it_makes_way_for_the_dialogue_box_and_the_menu_button():
    low, high = (
        element(text="Low", anchor="bottom"),
        HudElement(id="z", name="Z", text="High", anchor="top_right"),
    )
    game = Game(path_of([Say(text="Well.")]).put(low, high))
    player = Clicker.of(game)
    assert "Low" in player.texts() and player.texts()["High"].right < MENU_BUTTON.x - 16
    assert on_screen(game.walk(E).wait(30)) == ["High", "Well."]


def test_a_notice_keeps_clear_of_the_hud():
    project = path_of([to("bring")])
    game = Game(project.put(element(text="A wide line at the top", anchor="top"))).walk(E).wait(20)
    tops = {each.text: each.y for each in drawn(game, Text)[1]}
    assert tops["New quest: Herbs"] > tops["A wide line at the top"] + 20


def test_a_row_of_icons_counts_out_its_value():
    game = Game(path_of().put(element(shows="row_of_icons", icon="face", value="party_size", most=3)))
    assert [image.opacity for image in drawn(game, Image)[1]] == [1, 1, 0.25]


@pytest.mark.parametrize(
    ("cells", "window", "scale"), [((20, 15), (320, 240), 1), ((34, 19), (1100, 700), 2)]
)
def test_it_keeps_to_its_corner_on_any_screen(cells, window, scale):
    own = element(shows="picture", picture="face", framed=False, anchor="bottom_right", offset=(-4, -6))
    screen, (image,) = drawn(Game(path_of().put(own).with_settings(screen_cells=cells)), Image, window)
    assert (screen.right - image.target.right, screen.bottom - image.target.bottom) == (4 * scale, 6 * scale)


@pytest.mark.parametrize(
    "fields",
    [{"shows": "gauge", "value": "gold +"}, {"text": "{= glod}"}, {"shows": "picture", "picture": "gone"}],
)
def test_a_bad_one_is_a_located_problem_and_one_fault_after_which_the_game_goes_on(fields):
    project = path_of([SetQuest(quest="errand")]).put(
        element(**fields), HudElement(id="z", name="Z", text="Fine")
    )
    (problem,) = [each for each in find_problems(project) if each.is_error]
    assert problem.place.subject.id == "own"
    game = Game(project).wait(200)
    assert len(game.faults) == 1 and "HUD › Own" in game.faults[0]
    assert "Fine" in on_screen(game) and game.walk(E).at == (1, 0)


def test_it_follows_an_edit_while_the_game_runs_and_changes_nothing_of_that_game():
    plain, game = Live(path_of()).wait(130), Live(path_of()).wait(5)
    assert on_screen(game.edit(element(text="{= play_time}")).wait(125)) == ["2"]
    assert game.state == plain.state
