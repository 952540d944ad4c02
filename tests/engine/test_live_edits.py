"""What becomes of a running game when its project is edited."""

import pytest

from engine import EventCommand
from engine.commands.conditions import SwitchIs
from engine.commands.dialogue import Choose, Option, Say
from engine.commands.flow import If, Wait
from engine.commands.members import ChangeMembers
from engine.commands.party import ChangeGold, ChangeItems, Transfer
from engine.commands.scenes import Fight
from engine.commands.switches import SetSwitch
from engine.model.actors import Marker, Start
from engine.model.openings import Opening
from engine.rules.entities.intelligences import Wander
from engine.session.playtesting.openings import captured, opened
from engine.state.policy import PlaytestMarks
from tests.kingdom import kingdom, with_party
from tests.worlds import E, Game, Live, S, drawn_map, event, layer, npc, world


def talking(*script):
    return Live(kingdom("@..", events=(event((0, 0), "action", *script),))).act()


def rewrite(game, *script):
    return game.remap(events=(event((0, 0), "action", *script),))


def test_a_painted_wall_stops_the_party_at_once_and_the_rest_is_kept():
    game = talking(SetSwitch(switch="lever"), ChangeItems(item="key")).walk(E)
    game.remap(tiles=(layer("..#"),)).walk(E)
    assert (game.at, dict(game.state.switches), dict(game.party.items)) == (
        (1, 0),
        {"lever": True},
        {"key": 1},
    )


def test_a_wall_under_the_party_moves_it_to_the_nearest_open_cell():
    assert Live(kingdom("..@#.")).remap(tiles=(layer("###.."),)).at == (3, 0)


def test_a_party_that_walked_into_a_wall_stays_there_through_other_edits():
    game = Live(kingdom("@#."))
    game.run.teleport("here", game.at._replace(x=1))
    assert game.remap(name="Renamed").at == (1, 0)


def test_a_shrunk_map_takes_the_party_to_its_new_edge():
    game = Live(kingdom("@...", "....", markers=())).walk(E, E, E, S)
    assert game.edit(drawn_map("..")).at == (1, 0)


def test_a_deleted_map_sends_the_party_to_the_start_with_all_it_has():
    cellar = drawn_map("..", name="cellar", markers=(Marker(id="in", name="In", position=(1, 0)),))
    stairs = event((0, 0), "action", ChangeGold(amount=5), Transfer(marker="in"), Say(text="Dark"))
    game = Live(kingdom("@..", events=(stairs,)).put(cellar)).act()
    game.edit(maps=game.project.maps.without("cellar"))
    assert (game.party.map_id, game.at, game.party.gold, game.read()) == ("here", (0, 0), 5, ["Dark"])


def test_with_no_map_left_the_game_halts_and_goes_on_after_undo():
    game = Live(kingdom("@..")).walk(E)
    whole, frame = game.project, game.run.frame
    game.edit(maps={}).wait(5)
    assert "has no start" in game.run.halted.reason and game.run.frame == frame
    game.run.edit(whole)
    assert (game.walk(E).at, game.run.halted) == ((2, 0), None)


def test_entities_come_go_and_move_with_their_placements():
    game = Live(kingdom("@...", actors=(npc((1, 0)),)))
    assert game.remap(actors=(npc((3, 0)), npc((2, 0), name="new"))).npc().current_location == (3, 0)
    assert game.npc("new").solid
    assert game.remap(actors=()).walk(E, E).at == (2, 0)


def test_a_wanderer_stays_where_it_has_strayed_when_it_is_renamed():
    cat = npc((3, 0), Wander(pause=0))
    game = Live(kingdom("@......", actors=(cat,)))
    strayed = game.until(lambda: game.npc().current_location != (3, 0)).npc().current_location
    assert game.remap(actors=(cat.evolve(name="Cat"),)).npc().current_location == strayed


def test_the_script_of_an_entity_that_is_deleted_runs_to_its_end():
    game = Live(kingdom("@.", actors=(npc((1, 0), script=(Say(text="Bye"), ChangeGold(amount=3))),)))
    game.walk(E).act().remap(actors=())
    assert (game.read(), game.party.gold, game.faults) == (["Bye"], 3, [])


def test_a_deleted_item_leaves_the_bag_and_closes_its_menu():
    game = Live(with_party(kingdom("@"), items=({"item": "potion"},))).cancel().choose("Items", "Potion")
    game.edit(items=game.project.items.without("potion"))
    assert (dict(game.party.items), [menu.name for menu in game.seat.menus]) == ({}, ["party", "items"])


def test_a_deleted_character_leaves_the_party_even_in_battle():
    game = talking(Fight(troop="slime"))
    game.until(lambda: game.seat.menus).edit(characters=game.project.characters.without("bo"))
    while game.seat.battle:
        game.wait(action=True)
    assert ([member.id for member in game.party.members], game.faults) == (["ada"], [])


def test_deleting_a_character_closes_the_pages_of_members():
    game = Live(kingdom("@")).cancel().choose("Equipment", "Ada")
    game.edit(characters=game.project.characters.without("ada"))
    assert [menu.name for menu in game.seat.menus] == ["party"]


def test_an_item_that_the_debugger_gives_in_battle_outlasts_it():
    game = talking(Fight(troop="slime"))
    game.run.adjust(ChangeItems(item="key"))
    while game.seat.battle:
        game.wait(action=True)
    assert game.party.items["key"] == 1


def test_a_renamed_and_strengthened_member_keeps_their_wounds():
    game = Live(kingdom("@L")).walk(E)
    game.edit(game.project.characters["ada"].evolve(name="Eda", maximum_hp=50))
    assert (game.party.members[0].name, game.party.members[0].maximum_hp, game.hp[0]) == ("Eda", 50, 17)


def test_an_open_dialogue_shows_its_new_words_on_the_same_page():
    game = talking(Say(text="One\n\nTwo"), Say(text="After")).wait(60).act()
    rewrite(game, Say(text="Eins\n\nZwei"), Say(text="Danach"))
    assert game.read() == ["Zwei", "Danach"]


def test_commands_added_above_the_dialogue_do_not_run_and_those_below_do():
    game = talking(If(condition=SwitchIs(switch="lever", on=False), then=(Say(text="Hi"),)))
    inner = (ChangeGold(amount=1), Say(text="Hi"), ChangeGold(amount=10))
    rewrite(
        game, Wait(), If(condition=SwitchIs(switch="lever", on=False), then=inner), ChangeGold(amount=100)
    )
    assert (game.read(), game.party.gold) == (["Hi"], 110)


def test_deleting_the_open_dialogue_closes_it_and_the_script_goes_on():
    game = talking(ChangeGold(amount=1), Say(text="Hi"), ChangeGold(amount=10))
    rewrite(game, ChangeGold(amount=1), ChangeGold(amount=10)).wait()
    assert (game.page, game.party.gold, game.seat.busy) == (None, 11, False)


def test_an_open_choice_gains_an_option_that_works():
    game = talking(Choose(text="Well?"))
    game.until(lambda: game.seat.menus)
    rewrite(
        game, Choose(text="Well?", options=(Option(text="Yes"), Option(text="Pay", script=(ChangeGold(),))))
    )
    assert game.choose("Pay").party.gold == 10


def test_a_script_that_failed_runs_again_once_it_is_mended():
    game = Live(kingdom("@", events=(event((0, 0), "parallel", SetSwitch()),))).wait(5)
    assert game.run.halted.is_fault and "here (0, 0), event, Set switch: no switch" in game.run.halted.reason
    game.remap(events=(event((0, 0), "parallel", SetSwitch(switch="lever")),)).wait(5)
    assert (game.run.halted, "lever" in game.state.switches) == (None, True)


def test_a_captured_starting_state_brings_back_the_party_and_the_story():
    game = talking(
        SetSwitch(switch="lever"),
        ChangeItems(item="key"),
        ChangeGold(),
        ChangeMembers(who="bo", change="leaves"),
    )
    kept = captured(game.project, game.walk(E).state, "Later")
    project = game.project.put(kept)
    for place, cell in ((None, (1, 0)), (Start(map="here", position=(2, 0)), (2, 0))):
        state = opened(project, Opening(state=kept.id, place=place))
        party = state.party()
        assert (party.current_location, party.gold, party.items) == (cell, 10, {"key": 1})
        assert ([m.id for m in party.members], state.switches) == (["ada"], {"lever": True})


@pytest.mark.parametrize(("playtest", "cell"), [(True, (1, 0)), (False, (0, 0))])
def test_only_a_playtest_lets_the_party_through_walls(playtest, cell):
    game = (Live if playtest else Game)(kingdom("@#"))
    assert game.wait(direction=E, marks=PlaytestMarks(through_walls=True)).at == cell


def test_a_key_held_since_the_map_does_not_move_a_battles_cursor():
    game = Live(kingdom("@", ".", events=(event((0, 1), "enter", Fight(troop="slime")),))).wait(
        400, direction=S
    )
    assert game.seat.menus[-1].cursor == 0


def test_a_command_that_does_more_than_speak_is_not_run_again_for_an_edit():
    class Gift(EventCommand):
        kind, title, group = "test.gift", "Gift", "Message"

        def run(self, context):
            context.transaction.change(context.party, gold=context.party.gold + 5)
            context.say("For you")

    game = Live(world("@.", events=(event((0, 0), "action", Gift()),))).act().remap(name="Renamed")
    assert (game.page, game.party.gold) == ("For you", 5)
