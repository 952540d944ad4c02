"""A cutscene's timeline, against a game in which the player sets the script off."""

import random

import pytest

from editor.analysis.cutscenes.opening import Staged, open_cutscene
from editor.analysis.cutscenes.recording import MOST_ROUNDS, CutsceneRecorder
from editor.analysis.cutscenes.timeline import CAMERA, DIALOGUE
from editor.document.edits.script_edits import ScriptLine
from engine.commands.conditions import AllOf, Not, OwnSwitchIs, SwitchIs, VariableIs
from engine.commands.dialogue import AskName, Choose, Option, Say
from engine.commands.endings import GameOver
from engine.commands.entities import Face, MoveRoute, RemoveEntity, ShowBalloon, ShowEntity, Spawn, WalkTo
from engine.commands.flow import Break, ByChance, Call, If, Loop, Wait
from engine.commands.party import Transfer
from engine.commands.scenes import Fight, Shop
from engine.commands.stage import Pan
from engine.commands.switches import SetSwitch
from engine.model.actors import Marker, Start
from engine.model.enemies import Enemy
from engine.model.fields import THE_PARTY
from engine.model.frozen import FrozenMap
from engine.model.project import Variable
from engine.model.routes import Gait, RouteStep
from engine.model.scripts import AUTOMATIC, SpecialEvent, Trigger
from engine.model.troops import Troop
from engine.rules.entities.intelligences import Wander
from engine.rules.entities.population import CannotStartError
from engine.state.threads import Address
from tests.worlds import Game, N, drawn_map, event, npc, world

ROWS = ("........", "..#.....", "........", ".@....#.", "........")
MARKERS = (Marker(id="far", name="Far", position=(7, 0)), Marker(id="near", name="Near", position=(3, 4)))


def route(who, *steps, **fields):
    return MoveRoute(who=who, steps=tuple(RouteStep(go=go, times=n) for go, n in steps), **fields)


def scene(*script, trigger=Trigger.ENTER, others=(), events=()):
    actors = (npc((4, 0), name="ann", speed=10), npc((4, 2), name="bob", speed=15), *others)
    project = world(*ROWS, actors=actors, markers=MARKERS, events=(event((1, 2), trigger, *script), *events))
    return project.with_settings(screen_cells=(5, 5))


def timeline_of(project, source="event", page=0, **assumed):
    staged = Staged(source, page, "here", **assumed)
    return CutsceneRecorder(project, staged, open_cutscene(project, staged)).finish()


def last_cell(timeline, name):
    return timeline.state_at(timeline.length).entities[f"here/{name}"].current_location


def remarks(timeline):
    return " | ".join(remark.text for remark in timeline.remarks)


def branch(number, key):
    return FrozenMap({Address("event", 0, (), number): key})


def random_command(dice, depth=0):
    who, wait = dice.choice(["ann", "bob", "cat", THE_PARTY]), dice.random() < 0.6
    steps = [(dice.choice(list(Gait)), dice.randint(1, 3)) for _ in range(dice.randint(1, 2))]
    commands = [
        route(who, *steps, wait=wait, skip_blocked=dice.random() < 0.5),
        route(who, *steps, wait=wait, skip_blocked=True),
        WalkTo(who=who, marker=dice.choice(["far", "near"]), wait=wait),
        Pan(marker=dice.choice(["far", "near", None]), seconds=dice.choice([0, 0.2, 0.5]), wait=wait),
        Wait(seconds=0.1),
        Say(text=dice.choice(["Hello.", "One.\n\nTwo."])),
        Face(who=who, way="towards"),
        ShowEntity(who=who, change=dice.choice(["hide", "show"])),
        Transfer(marker="near"),
    ]
    if not depth:
        one, other = (random_command(dice, 1),), (random_command(dice, 1),)
        commands.append(Choose(options=(Option(text="A", script=one), Option(text="B", script=other))))
        commands.append(ByChance(then=one, otherwise=other))
        commands.append(If(condition=SwitchIs(switch="lever"), then=one, otherwise=other))
    return dice.choice(commands)


def seen(state):
    """What the player sees of a tick."""
    people = {
        key: (each.current_location, each.facing, each.hidden, max(0, each.arrives_at - state.tick))
        for key, each in state.entities.items()
    }
    seat = state.seats[0]
    return people, seat.stage.pan.at(state.tick), seat.prompt and seat.prompt.pages


def played(project, trigger, ticks):
    """From a new game, by keys alone. The player reads each page for a second, and gives first answers."""
    game = Game(project)
    if trigger is Trigger.ENTER:
        game.wait(direction=N).until(lambda: game.party.arrives_at <= game.state.tick)
    elif trigger is Trigger.BUMP:
        game.wait(direction=N)
    else:
        game.wait(action=trigger is Trigger.ACTION)
    states, read_for = [game.state], 0
    for _ in range(ticks):
        if game.seat.menus or (game.seat.prompt and game.seat.prompt.page_complete):
            read_for += 1
        states.append(game.wait(action=read_for > 60).state)
        read_for %= 61
    return states


@pytest.mark.slow
@pytest.mark.parametrize("trigger", [Trigger.ACTION, Trigger.ENTER, Trigger.BUMP, *AUTOMATIC])
def test_everyone_is_where_a_real_game_has_them_at_every_tick(trigger):
    for seed in range(8):
        dice = random.Random(f"{trigger}{seed}")
        script = tuple(random_command(dice) for _ in range(dice.randint(2, 6)))
        # One who wanders is only alike in both if the script begins in the game's first tick.
        cat = npc((6, 4), None if trigger is Trigger.ENTER else Wander(), name="cat", speed=12)
        source, project = "event", scene(*script, trigger=trigger, others=[cat])
        if trigger in (Trigger.ACTION, Trigger.BUMP):
            host = npc((1, 2), name="host", trigger=trigger, script=script)
            source, project = "host", scene(others=[cat, host])
        project = project.with_settings(party=project.settings.party.evolve(facing=N))
        timeline = timeline_of(project, source)
        states = played(project, trigger, timeline.length)
        assert timeline.length > 0
        ticks = list(range(timeline.length + 1))
        for tick in ticks + dice.sample(ticks, min(10, len(ticks))):
            assert seen(timeline.state_at(tick)) == seen(states[tick]), (seed, tick)
        for clip in timeline.clips:
            for cell, tick, _ in clip.footsteps[1:]:
                assert states[tick].entities[clip.track].current_location == cell


def test_each_mover_the_camera_and_the_dialogue_have_a_track():
    timeline = timeline_of(
        scene(
            route("ann", ("east", 2), wait=False),
            route("bob", ("east", 1), wait=False),
            Pan(marker="far", seconds=0.5),
            Say(text="Hi"),
            ShowBalloon(who=THE_PARTY),
            Pan(seconds=0),
        )
    )
    assert list(timeline.tracks.values()) == ["Camera", "Ann", "Bob", "The party", "Dialogue", "Other"]
    assert [(clip.track, clip.start, clip.end) for clip in timeline.clips] == [
        ("here/ann", 0, 13),
        ("here/bob", 0, 5),
        (CAMERA, 0, 30),
        (DIALOGUE, 30, 92),
        ("party/0", 92, 162),
        (CAMERA, 162, 162),
    ]
    assert not timeline.remarks


def test_a_blocked_walker_is_named_with_its_cell_and_the_reason():
    timeline = timeline_of(scene(route("ann", ("south", 3))))
    assert timeline.clips[0].blocked_at == (4, 1)
    assert remarks(timeline) == "event, Move route: ann is blocked at (4, 1): bob stands there."


def test_a_walk_that_nobody_waits_for_is_followed_to_its_end():
    assert last_cell(timeline_of(scene(route("ann", ("east", 3), wait=False))), "ann") == (7, 0)


def test_a_route_that_the_next_one_replaces_is_said_to_be_cut_short():
    timeline = timeline_of(scene(route("ann", ("east", 3), wait=False), route("ann", ("west", 1))))
    assert "Ann is sent off again before arriving" in remarks(timeline)


EAST, WEST = (route("ann", ("east", 1)),), (route("ann", ("west", 1)),)


@pytest.mark.parametrize(
    ("fork", "first", "second"),
    [
        (Choose(options=(Option(text="A", script=EAST), Option(text="B", script=WEST))), "0", "1"),
        (If(condition=SwitchIs(switch="lever"), then=EAST, otherwise=WEST), "then", "otherwise"),
        (ByChance(then=EAST, otherwise=WEST), "then", "otherwise"),
        (Fight(troop="rats", won=EAST, fled=WEST), "won", "fled"),
    ],
)
def test_either_branch_can_be_followed(fork, first, second):
    project = scene(fork).put(
        Enemy(id="rat", name="Rat"), Troop(id="rats", name="Rats", enemies=({"enemy": "rat"},))
    )
    for key, cell in ((first, (5, 0)), (second, (3, 0))):
        timeline = timeline_of(project, branches=branch(0, key))
        assert (timeline.clips[0].branch, last_cell(timeline, "ann")) == (key, cell)
        assert ("battle is passed over" in remarks(timeline)) == isinstance(fork, Fight)
        assert ("player chooses" in remarks(timeline)) == isinstance(fork, Choose)


def test_a_question_that_comes_back_gets_its_next_answer():
    options = Option(text="Again"), Option(text="Enough", script=(Break(),))
    timeline = timeline_of(scene(Loop(body=(Choose(options=options),)), *EAST))
    assert [clip.branch for clip in timeline.clips if clip.track == DIALOGUE] == ["0", "1"]
    assert last_cell(timeline, "ann") == (5, 0)


def test_shops_and_names_are_passed_over_and_a_game_over_ends_it():
    timeline = timeline_of(scene(Shop(), AskName(who="ada"), *EAST, GameOver(), *EAST))
    assert last_cell(timeline, "ann") == (5, 0)
    assert "“Shop” is passed over" in remarks(timeline)
    assert timeline.remarks[-1].text == "The game ends here."


def test_it_goes_on_after_a_transfer():
    there = drawn_map("....", name="there", markers=(Marker(id="in", name="In", position=(0, 0)),))
    timeline = timeline_of(scene(Transfer(marker="in"), route(THE_PARTY, ("east", 2))).put(there))
    party = timeline.state_at(timeline.length).party()
    assert (party.map_id, party.current_location) == ("there", (2, 0))
    assert remarks(timeline) == "The scene goes on in there."


NEVER = If(condition=SwitchIs(switch="lever"), then=(Break(),))


@pytest.mark.parametrize(
    ("script", "trigger", "said"),
    [
        ((Loop(body=(Wait(),)),), Trigger.ENTER, "it has no Break"),
        ((Loop(body=(Wait(), NEVER)),), Trigger.ENTER, "would never end"),
        ((Loop(body=(Wait(seconds=0.05),)),), Trigger.PARALLEL, f"Only the first {MOST_ROUNDS} rounds"),
        ((Wait(seconds=0.1),), Trigger.PARALLEL, "begins again"),
        ((Wait(seconds=0.1),), Trigger.AUTORUN, "this autorun would never end"),
        ((Pan(marker="far"),), Trigger.ENTER, "The camera stays away"),
        ((WalkTo(who="ann", marker="gone"),), Trigger.ENTER, "its marker no longer exists"),
        pytest.param((Wait(seconds=600),), Trigger.ENTER, "first 5 minutes", marks=pytest.mark.slow),
        pytest.param((Loop(body=(NEVER,)),), Trigger.ENTER, "without a pause", marks=pytest.mark.slow),
    ],
)
def test_what_does_not_end_well_is_said(script, trigger, said):
    timeline = timeline_of(scene(*script, trigger=trigger))
    assert said in remarks(timeline)
    assert len(timeline.clips) <= MOST_ROUNDS + 2


def test_a_called_event_is_on_the_timeline_at_the_line_of_its_call():
    project = scene(Wait(seconds=0.1), Call(event="walk")).put(
        SpecialEvent(id="walk", name="Walk", script=EAST)
    )
    clip = timeline_of(project).clips[-1]
    assert (clip.track, clip.line, clip.is_own) == ("here/ann", ScriptLine((), 1), False)
    assert last_cell(timeline_of(project, "walk"), "ann") == (5, 0)


def test_the_story_is_supposed_to_be_as_the_page_needs_it():
    late = npc((6, 0), name="late", condition=SwitchIs(switch="lever"))
    chapter = VariableIs(variable="chapter", comparison="more_than", number=4)
    wanted = AllOf(conditions=(SwitchIs(switch="lever"), chapter, Not(condition=OwnSwitchIs())))
    host = npc((0, 0), name="host")
    page = host.pages[0].evolve(condition=wanted, script=(route("late", ("east", 1)),))
    host = host.evolve(pages=(host.pages[0].evolve(script=EAST), page))
    project = scene(others=[late, host]).put(Variable(id="chapter", name="Chapter"))
    timeline = timeline_of(project, "host", 1)
    assert (last_cell(timeline, "late"), remarks(timeline)) == ((7, 0), "")
    hidden = scene(others=[host.evolve(pages=(host.pages[0], page.evolve(condition=None)))])
    assert "cannot be active" in remarks(timeline_of(hidden, "host", 0))


def test_entry_scripts_come_first_and_other_autoruns_are_held():
    entry = event((0, 0), Trigger.MAP_ENTRY, Say(text="Hello."), RemoveEntity(who="bob"), name="entry")
    intro = event((1, 0), Trigger.AUTORUN, *WEST, SetSwitch(switch="lever"), name="intro")
    timeline = timeline_of(scene(route("ann", ("south", 3)), events=[entry, intro]))
    assert (last_cell(timeline, "ann"), remarks(timeline)) == ((4, 3), "")


def test_an_entry_script_that_leaves_the_map_is_left_out():
    there = drawn_map("..", name="there", markers=(Marker(id="in", name="In", position=(0, 0)),))
    entry = event((0, 0), Trigger.MAP_ENTRY, Transfer(marker="in"), name="entry")
    timeline = timeline_of(scene(*EAST, events=[entry]).put(there))
    assert last_cell(timeline, "ann") == (5, 0)
    assert "it is left out" in remarks(timeline)


def test_a_script_that_is_gone_is_refused():
    with pytest.raises(CannotStartError, match="no longer exists"):
        timeline_of(scene(), "event", 3)


@pytest.mark.parametrize("trigger", [Trigger.ENTER, Trigger.LEAVE, Trigger.ACTION])
@pytest.mark.parametrize("top", [1, 3])
def test_an_area_is_set_off_where_and_as_a_player_could(trigger, top):
    area = event((2, top), trigger, Spawn(original="ann"), size=(5, 2))
    project = world("@" + "." * 8, *["." * 9] * 4, actors=(npc((8, 0), name="ann"),), events=(area,))
    timeline = timeline_of(project)
    party = timeline.state_at(0).party()
    came_from = party.current_location.towards(party.facing.opposite)
    start = party.current_location if trigger is Trigger.ACTION else came_from
    project = project.with_settings(
        start=Start(map="here", position=start), party=project.settings.party.evolve(facing=party.facing)
    )
    game = Game(project).act() if trigger is Trigger.ACTION else Game(project).walk(party.facing)
    assert game.wait(5).npc("ann+0").current_location == last_cell(timeline, "ann+0")
