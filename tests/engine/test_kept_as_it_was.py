"""Loading, editing, resizing and exporting change nothing that they were not asked to."""

import json
import time

import pytest

from editor.document.edits.reframing import MapFrame, reframe
from editor.merging.parts import merge_part
from engine import FileError, OrderedPair
from engine.commands.dialogue import AskName, Say
from engine.commands.entities import MoveRoute
from engine.commands.flow import Wait
from engine.commands.placing import PlaceEntity, TransferToCell
from engine.commands.questions import AskText
from engine.commands.scenes import Inn
from engine.commands.switches import SetVariable
from engine.model.fields import THE_PARTY
from engine.model.hud import HudElement
from engine.model.project import Variable
from engine.model.routes import RouteStep
from engine.model.scripts import SpecialEvent
from engine.rules.reconcile import reconciled
from engine.session.saved_games import as_saved, resumed
from engine.state.followers import follower_cells
from engine.state.pointer import PointedCell
from engine.storage.states import dump_state, load_state
from engine.storage.stripping.stripper import Stripper
from tests.engine.test_saves import change, continued, files_in, land
from tests.kingdom import kingdom, running, with_party
from tests.sittings import Sitting
from tests.worlds import E, Game, drawn_map, event, npc, to_files


def reloaded(game):
    game.state = resumed(game.project, load_state(as_saved(game.project, game.state, 0)), game.state)
    return game


def widened(project):
    """By two columns in the west."""
    old = project.maps["here"]
    return reframe(project, old, MapFrame(OrderedPair(old.width + 2, old.height), OrderedPair(2, 0)))


def test_a_random_number_in_an_open_dialogue_is_not_drawn_again_by_loading_or_editing():
    game = running(Say(text="You roll {= random(1, 1000000)}."))
    page, dice = game.page, game.state.random
    assert (reloaded(game).page, game.state.random) == (page, dice)
    game.state = reconciled(game.project.with_settings(name="Other"), game.state, game.project)
    assert (game.page, game.state.random) == (page, dice)


def test_a_loaded_dialogue_keeps_the_value_that_it_was_said_with():
    assert reloaded(running(Say(text="At {= play_time}.")).wait(130)).page == "At 0."


def test_a_party_that_is_loaded_on_its_way_through_a_wall_gets_to_the_other_side():
    steps = RouteStep(go="through"), RouteStep(go="east", times=4), RouteStep(go="through", on=False)
    game = running(MoveRoute(who=THE_PARTY, steps=steps), rows=("@###.",))
    game.until(lambda: game.at == (2, 0))
    assert reloaded(game).wait(90).at == (4, 0)


@pytest.mark.parametrize(("rows", "cell"), [(("@#.",), (1, 0)), (("@####.",), (2, 0))])
def test_a_scene_on_a_bed_is_loaded_there_unless_no_step_leads_off_it(rows, cell):
    game = running(TransferToCell(x=cell[0]), Wait(seconds=5), rows=rows).wait(5)
    assert (game.at, reloaded(game).at) == (cell, cell if cell == (1, 0) else (0, 0))


def test_a_typed_name_stays_a_name_in_an_inns_offer():
    project = kingdom("@.", events=(event((0, 0), "action", AskName(who="ada", letters=16), Inn()),))
    game = Game(project.with_settings(terms=project.settings.terms.evolve(inn_offer="{leader}?"))).act()
    game.until(lambda: game.seat.menus).wait(text="[red]{= 6 * 7}").act()
    assert game.page == "[red]{= 6 * 7}?"


def test_commands_that_name_a_cell_by_numbers_follow_a_resize():
    own = TransferToCell(x=1), PlaceEntity(who="npc", at="cell", x=3, y="0 + 0"), TransferToCell(x="1 + 1")
    back, stay = TransferToCell(x=1, on_map="here"), TransferToCell(x=1)
    project = kingdom("@...", events=(event((0, 0), "action", *own),), actors=(npc((2, 0)),)).put(
        drawn_map("..", name="there", events=(event((0, 0), "action", back, stay, name="door"),)),
        SpecialEvent(id="spell", name="Spell", script=(back, stay)),
    )
    wide = widened(project)
    scripts = (
        *(wide.maps[key].events[0].pages[0].script for key in ("here", "there")),
        wide.events["spell"].script,
    )
    assert [[each.x for each in script] for script in scripts] == [[3, 5, "1 + 1"], [3, 1], [3, 1]]


def test_a_transfer_that_a_teammate_has_added_follows_a_resize_in_a_merge():
    project = kingdom("@...")
    base = project.maps["here"]
    theirs = base.evolve(events=(event((0, 0), "action", TransferToCell(x=1)),))
    (door,) = merge_part(base, widened(project).maps["here"], theirs).events
    assert (door.position, door.pages[0].script[0].x) == ((2, 0), 3)


def test_followers_and_a_walk_by_pointer_follow_a_resize():
    game = (
        Game(with_party(kingdom("@......"), followers=True))
        .walk(E, E)
        .wait(goal=PointedCell(OrderedPair(6, 0)))
    )
    (behind,) = follower_cells(game.party, 1)
    game.project = widened(game.project)
    game.state = reconciled(game.project, game.state)
    assert follower_cells(game.party, 1) == ((behind.x + 2, 0),)
    assert game.wait(120).at == (8, 0)


def test_coming_back_to_a_tab_spares_what_another_has_left_in_its_slot(tmp_path):
    project = land(save_anywhere=False)
    first = Sitting(project, tmp_path).walk(E)
    first.session.run.leave()
    continued(project, tmp_path).walk(E, E).session.run.leave()
    first.wait()
    assert continued(project, tmp_path).at == (3, 0)


def test_short_new_games_do_not_push_out_a_long_one(tmp_path):
    for seed, tick in enumerate((3 * 60 * 60 * 60, 0, 0, 0, 0)):
        change(Sitting(land(autosave=False), tmp_path), seed=seed, tick=tick).wait().session.run.leave()
        time.sleep(0.002)  # dates are in milliseconds
    assert sorted(load_state(each).seed for each in files_in(tmp_path).values()) == [0, 3, 4]


def test_texts_that_a_form_hides_are_not_exported():
    script = (SetVariable(variable="count", text="SECRET text", formula='"SECRET formula"'),)
    project = kingdom("@", events=(event((0, 0), "action", *script),))
    project = project.put(HudElement(id="frame", name="", shows="picture", picture="face", text="SECRET"))
    assert [
        path for path, content in to_files(Stripper().game(project)).items() if b"SECRET" in content
    ] == []


def damaged(state, trail, value):
    stored = holder = json.loads(dump_state(state))
    for key in trail[:-1]:
        holder = holder[key]
    holder[trail[-1]] = value
    return json.dumps(stored).encode()


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("destination", {"map_id": "here", "goal": {"cell": [1 << 62, 0]}, "since": 0}),
        ("menus", [{"name": "name", "words": [""], "numbers": [1 << 30]}]),
    ],
)
def test_a_saved_game_that_could_not_be_drawn_is_refused(field, value):
    with pytest.raises(FileError, match="no game could have come to"):
        load_state(damaged(running().state, ("seats", 0, field), value))


@pytest.mark.parametrize(("field", "value"), [("turned", 1 << 62), ("then", {"name": "unheard of"})])
def test_a_damaged_dialogue_neither_hangs_nor_opens_what_cannot_be_drawn(field, value):
    game = running(Say(text="Hello" if field == "turned" else "{= random(7, 7)}"))
    game.state = reconciled(
        game.project, load_state(damaged(game.state, ("seats", 0, "prompt", field), value))
    )
    assert (game.wait(30).menu, game.act().page) == ([], None)


def keeps(formula):
    return SetVariable(variable="place", value="formula", formula=formula)


@pytest.mark.parametrize(
    ("before", "formula", "others"),
    [
        ((keeps("map.id"),), "{variable:place}", {"inn"}),
        ((keeps("{map:cave}.id"),), "{variable:place}", {"inn", "cave"}),
        ((), 'if(gold, "cave", map.id)', {"cave"}),
        ((keeps('"ca" + "ve"'),), "{variable:place}", {"inn", "cave", "draft"}),
        ((AskText(variable="place"),), "{variable:place}", {"inn", "cave", "draft"}),
        ((), '"floor-" + gold', {"inn", "cave", "draft"}),
    ],
)
def test_an_export_has_the_maps_that_a_transfers_formula_can_name(before, formula, others):
    script = *before, TransferToCell(map_formula=formula)
    project = kingdom("@", events=(event((0, 0), "action", *script),)).put(
        Variable(id="place", name="Place", role="text", start_text="inn"),
        *(drawn_map(".", name=name) for name in ("inn", "cave", "draft")),
    )
    assert Stripper().game(project).maps.keys() == {"here", *others}
