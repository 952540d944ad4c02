"""The contract that every command keeps, and what each does."""

import json
from dataclasses import replace

import pytest
from pydantic import TypeAdapter

from editor.ui.forms.form import editor_for, shown_fields
from engine import EventCommand, OrderedPair, Transaction
from engine.commands.conditions import (
    AllOf,
    AnyOf,
    HasGold,
    HasItem,
    HasMember,
    HasTravelPower,
    Not,
    OwnSwitchIs,
    Rides,
    SwitchIs,
    VariableIs,
)
from engine.commands.dialogue import AskName, AskNumber, Choose, Option, Say
from engine.commands.entities import Face, MoveRoute, RemoveEntity, SetIntelligence, ShowEntity, Spawn, WalkTo
from engine.commands.flow import Break, ByChance, Call, If, Loop, Stop, Wait
from engine.commands.jumps import JumpToLabel, Label
from engine.commands.members import (
    ChangeAbilities,
    ChangeEquipment,
    ChangeExperience,
    ChangeHp,
    ChangeMembers,
    ChangeMp,
    ChangeStatus,
    FullHeal,
)
from engine.commands.party import Board, ChangeGold, ChangeItems
from engine.commands.sound import PlayMusic, PlaySound
from engine.commands.stage import Fade
from engine.commands.switches import SetOwnSwitch, SetSwitch, SetVariable
from engine.commands.walkers import WaitForMovers
from engine.commands.world import ChangePassability, ChangeTile
from engine.model.fields import Kind, Ref
from engine.model.project import Variable
from engine.model.references import retarget, uses
from engine.model.routes import RouteStep
from engine.model.scripts import Script, SpecialEvent
from engine.model.shapes import shapes
from engine.model.tiles import TileChoice
from engine.rules.entities.intelligences import Chase
from engine.scene.compose import Scene
from engine.scene.rehearsal import rehearse
from engine.scene.sounds import soundtrack
from engine.storage.states import dump_state, load_state
from tests.kingdom import kingdom, running
from tests.media import with_movie
from tests.worlds import E, Game, N, W, npc, place

COMMANDS = [
    member
    for member in EventCommand.kinds().values()
    if member.__module__.startswith("engine.") and member.is_offered
]
TARGETS = {
    Kind.ABILITY: "lull", Kind.CHARACTER: "bo", Kind.ENTITY: "other", Kind.EVENT: "lava", Kind.ITEM: "sword",
    Kind.MARKER: "spot", Kind.PICTURE: "face", Kind.SOUND: "ding", Kind.STATUS: "poison",
    Kind.ANIMATION: "spark", Kind.CLASS: "knight", Kind.STATISTIC: "luck", Kind.ENEMY: "ogre",
    Kind.SWITCH: "lever", Kind.TROOP: "slime", Kind.VARIABLE: "count", Kind.VEHICLE: "boat",
    Kind.QUEST: "errand", Kind.TILESET: "tiles",
}  # fmt: skip
# What a field's type alone does not give.
EXTRA = {
    "if": {"condition": SwitchIs(switch="lever")},
    "face": {"way": "east"},
    "change_statistic": {"figure": "other"},
    "ask_text": {"variable": "word"},
    "loop": {"body": (Break(),)},
    "change_tile": {"tile": TileChoice(tileset="tiles", place=place("#"))},
    "change_members": {"change": "leaves"},
    "change_passability": {"passability": 255},
    "move_route": {"steps": (RouteStep(go="east"),)},
    "change_followers": {"change": "show"},
    "play_movie": {"movie": "film"},
    "change_sprite": {"sprite": "doll"},
    "place_entity": {"marker": "spot"},
    "set_intelligence": {"control": Chase()},
}
# These change nothing by themselves, or nothing in a new game.
INERT = {
    "bring_in",
    "transform",
    "change_fighter",
    "force_action",
    "end_battle",
    "change_steps",
    "end_turn",
    "if",
    "loop",
    "break",
    "stop",
    "comment",
    "label",
    "jump",
    "change_timer",
    "change_name",
    "leave_vehicle",
    "change_mp",
    "full_heal",
    "hide_picture",
    "change_battle_background",
    "change_windows",
    "change_tileset",
    "wait_for_movers",
}


def filled(member):
    chosen = {
        name: TARGETS[ref.kind]
        for name, shape in shapes(member).items()
        if (ref := shape.note(Ref)) and getattr(member(), name) == ""
    }
    return member(**chosen | EXTRA.get(member.kind, {}))


def stage_for(*script):
    actors = npc((0, 1), script=script), npc((2, 2), name="other")
    project = kingdom("@...", "....", "....", actors=actors).put(
        Variable(id="word", name="Word", role="text")
    )
    return with_movie(project)


@pytest.mark.parametrize("member", COMMANDS, ids=lambda member: member.kind)
class TestEveryCommand:
    def test_comes_back_from_json(self, member):
        adapter = TypeAdapter(Script)
        for script in ((member(),), (filled(member),)):
            for brief in (True, False):
                text = adapter.dump_json(script, exclude_defaults=brief)
                assert json.loads(text)[0]["kind"] == member.kind
                assert adapter.validate_json(text) == script

    def test_has_a_form_with_help(self, member):
        assert member.__doc__ and member.title
        for name, shape in shown_fields(member).items():
            assert editor_for(shape) and member.model_fields[name].description

    def test_is_summed_up_in_one_line_by_names(self, member):
        project, command = stage_for(), filled(member)
        line = command.summary(project)
        assert line.strip() and "\n" not in line and "(choose" not in line and "(missing" not in line
        for use in uses(command):
            assert use.kind is Kind.TILESET or project.all_of(use.kind)[use.target].name in line

    def test_shows_its_references_to_the_walker(self, member):
        command = filled(member)
        held = {
            (ref.kind, value)
            for name, shape in shapes(member).items()
            if (ref := shape.note(Ref)) and shape.applies_to(command) and (value := getattr(command, name))
        }
        assert held <= {(use.kind, use.target) for use in uses(command)}
        for kind, target in held:
            assert (kind, target) not in {use[:2] for use in uses(retarget(command, kind, {target: "else"}))}

    def test_runs_and_can_be_saved_and_drawn_meanwhile(self, member):
        command = Loop(body=(member(),)) if member is Break else filled(member)
        command = Loop(body=(command, Label(), Break())) if member is JumpToLabel else command
        game, idle = Game(stage_for(command)), Game(stage_for(Stop()))
        for each in (game, idle):
            each.wait(action=True).wait(3)
        assert (game.state == idle.state) == (member.kind in INERT)
        for _ in range(4):
            assert load_state(dump_state(game.state)) == game.state
            assert Scene().compose(game.project, game.state, OrderedPair(320, 240)).items
            game.wait(30)
        assert game.faults == []

    def test_says_truly_whether_the_next_command_waits(self, member):
        variants = [filled(member)]
        for name, value in (("wait", False), ("seconds", 0), ("announce", True)):
            if name in member.model_fields:
                variants.append(variants[0].evolve(**{name: value}))
        for command in variants * (member not in (Break, Stop, JumpToLabel, WaitForMovers)):
            game = Game(stage_for(command, SetVariable(variable="count", number=77)))
            game.wait(action=True).wait(1 - (member is Wait))
            went_on = Transaction(game.project, game.state).variable("count") == 77
            assert went_on == (command.declared_wait() is None), command

    def test_names_its_place_when_what_it_needs_is_gone(self, member):
        command = filled(member)
        for kind, target in {use[:2] for use in uses(command)}:
            game = Game(stage_for(retarget(command, kind, {target: "gone"}), Say(text="never"))).act()
            assert game.faults == [f"here (0, 1), npc, {member.title}: its {kind.noun} no longer exists"]
            assert not game.seat.busy


def says_when(condition, *before, **options):
    game = running(*before, If(condition=condition, then=(Say(text="yes"),)), **options)
    assert not game.faults
    return game.wait(20).page == "yes"


LEVER = SwitchIs(switch="lever")
PULL = SetSwitch(switch="lever")


@pytest.mark.parametrize(
    ("condition", "cause"),
    [
        (LEVER, PULL),
        (OwnSwitchIs(letter="B"), SetOwnSwitch(letter="B")),
        (
            VariableIs(variable="count", comparison="more_than", number=2),
            SetVariable(variable="count", number=3),
        ),
        (HasItem(item="potion", at_least=2), ChangeItems(item="potion", amount=2)),
        (HasItem(item="sword"), ChangeEquipment(who="bo", item="sword")),
        (HasGold(at_least=10), ChangeGold(amount=10)),
        (Not(condition=HasMember(who="bo")), ChangeMembers(who="bo", change="leaves")),
        (HasTravelPower(), Board(vehicle="boat")),
        (Rides(vehicle="boat"), Board(vehicle="boat")),
        (AllOf(conditions=(HasMember(who="ada"), LEVER)), PULL),
        (AnyOf(conditions=(HasGold(), LEVER)), PULL),
    ],
)
def test_a_condition_holds_only_after_its_cause(condition, cause):
    assert (says_when(condition), says_when(condition, cause)) == (False, True)


@pytest.mark.parametrize(
    ("operation", "result"),
    [
        ("set_to", 3),
        ("add", -4),
        ("subtract", -10),
        ("multiply_by", -21),
        ("divide_by", -3),
        ("remainder_by", 2),
    ],
)
def test_sums(operation, result):
    game = running(
        SetVariable(variable="count", number=-7), SetVariable(variable="count", operation=operation, number=3)
    )
    assert game.state.variables == {"count": result}


def test_chance_keeps_to_its_odds_and_its_range():
    add = SetVariable(variable="count", operation="add")
    game = running(*[ByChance(chance=30, then=(add,))] * 1000).wait(5)
    assert 250 < game.state.variables["count"] < 350
    game = running(SetVariable(variable="count", value="random_number", number=2, up_to=4))
    assert {game.act().state.variables["count"] for _ in range(40)} == {2, 3, 4}


def test_break_leaves_only_its_own_loop_and_stop_only_its_own_event():
    add = SetVariable(variable="count", operation="add")
    enough = If(condition=VariableIs(variable="count", number=3), then=(Break(),))
    game = running(Loop(body=(Loop(body=(add, Break())), enough)), Say(text="{variable:count}"))
    assert game.page == "3"

    called = SpecialEvent(id="lava", name="Called", script=(Loop(body=(Stop(),)), Say(text="never")))
    game = running(Wait(seconds=0.1), Call(event="lava"), Say(text="back"))
    game.project = game.project.put(called)
    assert game.wait(10).read() == ["back"]


def test_choices_hide_what_is_not_offered_and_cancel_takes_the_last():
    options = tuple(
        Option(text=text, condition=condition, script=(Say(text=text.lower()),))
        for text, condition in (("Pay", HasGold()), ("Beg", None), ("Go", None))
    )
    game = running(Choose(text="Well?", options=options)).wait(10)
    assert (game.page, game.menu) == ("Well?", ["Beg", "Go"])
    assert game.choose("Beg").read() == ["beg"]
    assert game.act().wait(10).cancel().read() == ["go"]


def test_a_number_and_a_name_are_typed_or_dialled():
    game = running(
        AskNumber(variable="count"), AskName(who="bo"), Say(text="{character:bo} {variable:count}")
    )
    game.wait(text="41").wait(direction=N).act()
    assert game.wait(text="Zoë!\b").act().page == "Zoë 411"


def test_gold_items_and_gear_never_go_below_nothing():
    game = running(
        ChangeGold(amount=-5),
        ChangeItems(item="potion", amount=-2),
        ChangeEquipment(who="ada", item="sword"),
        ChangeItems(item="sword", amount=-1),
    )
    assert (game.party.gold, game.party.items, game.party.members[0].equipment) == (0, {}, ())


def test_members_grow_learn_suffer_and_come_back_as_they_were():
    game = running(
        ChangeExperience(amount=12, who="ada"),
        ChangeAbilities(ability="flame", change="forgets", who="ada"),
        ChangeMp(amount=-3),
        ChangeStatus(status="poison", who="bo"),
        ChangeHp(amount=-4, who="bo"),
        ChangeMembers(who="bo", change="leaves"),
        ChangeMembers(who="bo", change="leads"),
        Say(text="{leader}"),
        FullHeal(),
    )
    bo, ada = game.party.members
    assert (ada.level, ada.maximum_hp, ada.abilities) == (2, 26, ("mend", "lull"))
    assert (bo.current_hp, bo.current_mp, [each.status for each in bo.ailments]) == (6, 5, ["poison"])
    assert (game.read(), game.hp, game.party.members[0].ailments) == (["Bo"], [10, 26], ())


def test_routes_are_waited_for_and_paths_go_round_walls():
    game = running(
        MoveRoute(who="npc", steps=(RouteStep(go="east", times=2),)),
        WalkTo(who="@party", marker="spot"),
        Face(who="npc", way="towards"),
        Say(text="done"),
        rows=("@#.", "...", "..."),
        actors=(npc((0, 2)),),
    )
    game.until(lambda: game.page)
    assert (game.at, game.npc().current_location, game.npc().facing) == ((2, 0), (2, 2), N)


def test_entities_are_hidden_spawned_set_on_the_party_and_removed():
    actors = (npc((1, 0)),)
    assert running(ShowEntity(who="npc"), actors=actors).walk(E).at == (1, 0)
    assert running(RemoveEntity(who="npc"), actors=actors).walk(E).at == (1, 0)
    assert running(Spawn(original="npc", marker="spot"), actors=actors).npc("npc+0").current_location == (
        2,
        0,
    )
    game = running(SetIntelligence(who="npc", control=Chase()), rows=("@....",), actors=(npc((4, 0)),))
    assert game.wait(120).npc().current_location == (1, 0)


def test_changed_cells_count_for_walking_and_leave_the_project_alone():
    bridge = ChangeTile(
        marker="spot", tile=TileChoice(tileset="tiles", place=place("=")), level="over_the_tiles"
    )
    assert running(rows=("@.~",)).walk(E, E).at == (1, 0)
    game = running(bridge, rows=("@.~",))
    assert game.walk(E, E).at == (2, 0)
    assert game.project == running(bridge, rows=("@.~",)).project
    assert running(bridge, bridge.evolve(change="as_it_was_drawn"), rows=("@.~",)).walk(E, E).at == (1, 0)
    assert running(ChangePassability(marker="spot", passability=255)).walk(E, E, W).at == (0, 0)


def test_a_fade_takes_its_time_and_music_and_sounds_are_cued():
    game = running(PlayMusic(music="tune"), PlaySound(sound="ding"), Fade(seconds=1), Say(text="dark")).wait(
        30
    )
    heard = soundtrack(game.project, game.state)
    assert [each.sound.id for each in heard.tracks.values()] == ["tune"]
    assert [cue.sound for cue in heard.cues] == ["ding"]
    assert game.page is None and 100 < game.seat.stage.fade.at(game.state.tick)[0] < 155
    assert (game.wait(31).page, game.seat.stage.fade.at(game.state.tick)) == ("dark", (255, 0, 0, 0))
    assert soundtrack(game.project, replace(game.state, seats=(type(game.seat)(),))).tracks == {}


def test_a_command_that_needs_a_real_map_has_no_preview_and_breaks_no_form():
    class Herald(EventCommand):
        def run(self, context):
            context.say(context.project.maps[context.origin.map_id].name)

    assert (len(rehearse(stage_for(), Say(text="A\n\nB"))), rehearse(stage_for(), Herald())) == (2, [])
