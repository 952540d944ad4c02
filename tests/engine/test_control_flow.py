"""The control-flow graph and the declared effects say what the interpreter does, no less and no more."""

import random
from typing import ClassVar

import pytest

from editor.analysis.checks import find_problems
from editor.analysis.prover.footprints import footprint
from engine import Compass, EventCommand, EventCondition, OrderedPair, Transaction
from engine.board_game.evaluation import Worth, evaluate
from engine.commands import effects
from engine.commands.base import no_effects
from engine.commands.conditions import AllOf, HasGold, SwitchIs, VariableIs
from engine.commands.dataflow import Dataflow
from engine.commands.dialogue import Choose, Option
from engine.commands.endings import Ending, GameOver
from engine.commands.flow import Argument, Break, ByChance, Call, If, Loop, Stop
from engine.commands.graph import End, nodes_run
from engine.commands.jumps import JumpToLabel, Label
from engine.commands.party import ChangeGold, Transfer
from engine.commands.switches import SetSwitch
from engine.model.actors import Marker
from engine.model.fields import SwitchRef, VariableRef
from engine.model.project import Variable
from engine.model.recordings import Recording, Walk
from engine.model.scripts import SpecialEvent
from engine.rules.events.lookahead import by_stepping
from engine.rules.events.triggers import start_for_party
from engine.rules.interpreter import run_scripts
from engine.session.replay.replayer import replay
from engine.state.notes import Running
from tests.worlds import Game, drawn_map, event, npc, world

LEVER = SwitchIs(switch="lever")
MARKERS = tuple(Marker(id=key, name=key, position=(x, 0)) for x, key in enumerate("abc", 1))
FIELD = world("@...", markers=MARKERS).put(Variable(id="count", name="Count"))


class Coin(EventCondition):
    """Answers from a list, and fails when that is used up."""

    kind = title = "coin"
    answers: ClassVar[list] = []

    def summary(self, project):
        return ""

    def holds(self, context):
        return self.answers.pop(0)


def random_script(chance, calls, depth=0):
    makers = [
        *[lambda: Transfer(marker=chance.choice("abc"))] * 3,
        lambda: chance.choice([ChangeGold(), SetSwitch(switch="lever")]).swap(),
        lambda: chance.choice([Break, Break, Stop, Ending, GameOver])(),
        lambda: chance.choice([Label(name=chance.choice("xy")), JumpToLabel(label=chance.choice("xy"))]),
        *[lambda: Call(event=chance.choice(calls), arguments=(Argument(variable="count"),))] * bool(calls),
        *[lambda: Call(event=chance.choice(calls))] * bool(calls),
    ]

    def block():
        return random_script(chance, calls, depth + 1)

    if depth < 2:
        makers += [lambda: If(condition=Coin(), then=block(), otherwise=block())] * 2
        makers += [lambda: Loop(body=(*block(), If(condition=Coin(), then=(Break(),))))]
    return tuple(chance.choice(makers)() for _ in range(chance.randint(0, 3) + (not depth)))


def played(project, script, answers):
    """The notes of the commands that the interpreter ran, and how it ended. None if it needs more answers."""
    Coin.answers[:], ran = answers, []
    game = Transaction(project, Game(project).state)

    def watch(seat, note):
        if isinstance(note, Running):
            ran.append(note)
            if len(ran) > 200:
                raise TimeoutError

    game.watcher = watch
    start_for_party(game, game.party(0), "Test", script)
    try:
        run_scripts(game, 0)
    except TimeoutError:
        return ran, End.NEVER, game
    faults, menus = "".join(map(str, game.commit().faults)), game.seats[0].menus
    if "IndexError" in faults:
        return ran, None, game
    return (
        ran,
        {"ending": End.WIN, "game_over": End.LOSE}[menus[0].name]
        if menus
        else End.FAULT
        if faults
        else End.RETURN,
        game,
    )


def every_run(project, script):
    """Both answers are tried wherever a run has not yet been asked with the party on that cell."""
    waiting, asked = [()], set()
    for answers in waiting:
        notes, end, game = played(project, script, answers)
        yield [note.command for note in notes], end, game
        if end is None:
            frames = tuple((id(frame.block), frame.index) for frame in notes[-1].thread.frames)
            if (place := (frames, game.party(0).current_location)) not in asked:
                asked.add(place)
                waiting += [(*answers, False), (*answers, True)]


def last_marker(node, marker):
    moves = (each.marker for each in node.command.declared_effects() if isinstance(each, effects.MovesParty))
    return [next(moves, marker)]


@pytest.mark.parametrize("seed", range(150))
def test_the_graph_has_just_the_commands_and_the_outcomes_of_the_interpreter(seed):
    chance = random.Random(seed)
    inner = SpecialEvent(id="inner", name="Inner", script=random_script(chance, []))
    outer = SpecialEvent(id="outer", name="Outer", script=random_script(chance, ["inner"]))
    project, script = FIELD.put(inner, outer), random_script(chance, ["inner", "outer"])
    flow = Dataflow(script, project.events, [""], last_marker)
    commands, outcomes = set(), set()
    for ran, end, game in every_run(project, script):
        commands.update(map(id, ran))
        party, declared = game.party(0), [each for command in ran for each in command.declared_effects()]
        assert bool(party.gold) == (effects.ChangesGold() in declared)
        assert game.switch("lever") == (effects.SetsSwitch("lever", True) in declared)
        if end not in (None, End.NEVER):
            outcomes.add((end, " abc"[party.current_location.x].strip()))
    expected = {
        (end, marker) for end, markers in flow.at_end.items() for marker in markers if end is not End.NEVER
    }
    # A round that was jumped into starts over through its Loop's node, which the interpreter has no need of.
    loops = {id(node.command) for node in flow.before if isinstance(node.command, Loop)}
    assert commands | loops == {id(node.command) for node in flow.before}
    assert commands <= {id(node.command) for _, node in nodes_run(script, project.events)}
    assert outcomes == expected


def test_every_built_in_command_declares_its_effects_and_a_plug_ins_may_do_anything():
    built_in = [kind for key, kind in EventCommand.kinds().items() if "." not in key]
    assert [kind.kind for kind in built_in if effects.Anything() in kind().declared_effects()] == []

    class Storm(EventCommand):
        def run(self, context):
            return None

    assert Storm().declared_effects() == (effects.Anything(),)


def codes(project):
    return {(problem.code, problem.place.map_id) for problem in find_problems(project)}


class Undeclared(EventCommand):
    kind = title = "undeclared"
    switch: SwitchRef = "lever"
    variable: VariableRef = "count"

    def run(self, context):
        return None


class Sets(Undeclared):
    def declared_effects(self):
        return effects.SetsSwitch(self.switch, True), effects.SetsVariable(self.variable)


class Asks(Undeclared):
    declared_effects = no_effects


@pytest.mark.parametrize(
    ("command", "expected"),
    [(Sets(), set()), (Undeclared(), set()), (Asks(), {"switch-never-set", "page-never-active"})],
)
def test_the_checks_go_by_effects_where_a_field_does_not_say_that_it_is_written(command, expected):
    waiting = npc((2, 0), condition=AllOf(conditions=(LEVER, VariableIs(variable="count", number=3))))
    project = world("@..", events=(event((1, 0), "enter", command),), actors=(waiting,))
    found = {code for code, _ in codes(project.put(Variable(id="count", name="Count")))}
    assert found & {"switch-never-set", "page-never-active"} == expected


def with_rooms(*script, trigger="enter", a="..", **fields):
    rooms = (
        drawn_map(rows, name=key, markers=(Marker(id=key, name=key, position=(0, 0)),), **fields)
        for key, rows in (("room-a", a), ("room-b", ".."))
    )
    return world("@.", events=(event((1, 0), trigger, *script),)).put(*rooms)


TO_A, TO_B = Transfer(marker="room-a"), Transfer(marker="room-b")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("trigger", "script"),
    [
        ("enter", Loop(body=(If(condition=LEVER, then=(TO_A, Break())), TO_B, Break()))),
        ("parallel", Loop(body=(If(condition=LEVER, then=(TO_A,)), If(then=(TO_B, Break()))))),
    ],
)
def test_a_transfer_out_of_a_loop_reaches_its_map(trigger, script):
    project = with_rooms(script, trigger=trigger)
    room = project.maps["room-a"].evolve(actors=(npc((1, 0), script=(ChangeGold(),)),))
    assert not {code for code, _ in codes(project.put(room))} & {"unreachable-map", "unreachable-event"}


def test_a_transfer_before_a_stop_must_not_lead_into_a_wall():
    assert ("blocked-arrival", "room-a") in codes(
        with_rooms(If(condition=LEVER, then=(TO_A, Stop())), TO_B, a="#.")
    )
    assert ("blocked-arrival", "room-a") not in codes(
        with_rooms(If(condition=LEVER, then=(TO_A,)), TO_B, a="#.")
    )


@pytest.mark.parametrize(
    ("script", "wins"),
    [
        ((If(condition=SwitchIs(switch="lever", on=False), then=(Stop(),)), Ending()), False),
        ((If(condition=LEVER, then=(Stop(),)), Ending()), True),
        ((Choose(options=(Option(condition=LEVER), Option(script=(Ending(),)))),), True),
        ((Choose(options=(Option(), Option(script=(Ending(),)))),), False),
    ],
)
def test_the_board_games_computer_sees_a_win_only_where_there_is_one(script, wins):
    assert (evaluated(*script).worth is Worth.WINS) == wins


@pytest.mark.slow
@pytest.mark.parametrize(
    "door",
    [
        (If(condition=SwitchIs(switch="lever", on=False), then=(TO_A,)),),
        (SetSwitch(switch="lever"), If(condition=LEVER, then=(TO_A,))),
        (Call(event="go"),),
    ],
)
def test_a_replay_walks_round_a_door_however_long_the_way(door):
    rows = ("@..", *[".#."] * 40, "...")
    project = world(*rows, events=(event((1, 0), "enter", *door),))
    project = project.put(with_rooms().maps["room-a"], SpecialEvent(id="go", name="Go", script=(TO_A,)))
    assert replay(project, Recording(id="r", name="R", steps=(Walk(map="here", cell=(2, 0)),))).report == ()


def evaluated(*script, events=()):
    project = world("@...", events=(event((1, 0), "enter", *script),), markers=MARKERS).put(*events)
    game = Transaction(project, Game(project).state)
    return evaluate(game, 0, by_stepping(game, game.party(0), OrderedPair(0, 0), OrderedPair(1, 0)))


@pytest.mark.parametrize(
    ("script", "worth", "toll"),
    [
        ((ChangeGold(), If(condition=LEVER, then=(Ending(),))), Worth.NOTHING, 0),
        ((ChangeGold(), If(condition=LEVER, then=(GameOver(),), otherwise=(Ending(),))), Worth.WINS, 0),
        (
            (ChangeGold(), Choose(options=(Option(condition=LEVER), Option(script=(GameOver(),))))),
            Worth.NOTHING,
            1000,
        ),
        ((ChangeGold(), If(condition=HasGold(at_least=99), then=(Ending(),))), Worth.NOTHING, 0),
        (
            (Loop(body=(ChangeGold(), If(condition=HasGold(at_least=99), then=(Break(),)))), Ending()),
            Worth.WINS,
            0,
        ),
        ((Loop(body=(ChangeGold(), If(condition=LEVER, then=(Break(),)))), Ending()), Worth.NOTHING, 0),
        ((SetSwitch(switch="lever"), If(then=(Ending(),), otherwise=(Ending(),))), Worth.GAINS, 0),
    ],
)
def test_the_board_games_computer_takes_conditions_as_they_stand(script, worth, toll):
    assert evaluated(*script)[:2] == (worth, toll)


def test_a_plug_ins_condition_may_answer_with_whatever_is_true_or_false():
    for answer, worth in ((2, Worth.WINS), (None, Worth.GAINS)):
        Coin.answers[:] = [answer] * 9
        script = If(condition=Coin(), then=(Ending(),), otherwise=(SetSwitch(switch="lever"),))
        assert evaluated(script).worth is worth


def test_the_board_games_computer_expects_to_be_where_the_last_transfer_leads():
    to_b, to_c = Transfer(marker="b"), Transfer(marker="c")
    assert evaluated(ByChance(then=(to_b,)), to_c).leads_to == (3, 0)
    inner = SpecialEvent(id="inner", name="Inner", script=(to_b,))
    outer = SpecialEvent(id="outer", name="Outer", script=(Call(event="inner"), to_c))
    assert evaluated(Call(event="outer"), events=(inner, outer)).leads_to == (3, 0)


@pytest.mark.slow
def test_a_replay_crosses_a_door_that_is_shut_whatever_else_its_script_changes():
    door = event((1, 0), "enter", ChangeGold(), If(condition=LEVER, then=(TO_A,)))
    project = world("@..", events=(door,)).put(with_rooms().maps["room-a"])
    assert replay(project, Recording(id="r", name="R", steps=(Walk(map="here", cell=(2, 0)),))).report == ()


def test_a_loop_without_a_way_out_leaves_the_party_where_it_is():
    script = TO_A, Loop(body=(ChangeGold(),)), TO_B
    assert Game(with_rooms(*script)).walk(Compass.EAST).wait(2).party.map_id == "room-a"
    assert ("blocked-arrival", "room-a") in codes(with_rooms(*script, a="#."))
    assert ("unreachable-map", "room-a") not in codes(with_rooms(*script[:2]))


@pytest.mark.parametrize(
    ("script", "strands"),
    [
        ((Choose(options=(Option(script=(Call(event="ask"),)), Option())),), False),
        ((Call(event="ask"),), True),
    ],
)
def test_an_event_that_calls_itself_strands_the_party_only_if_it_cannot_return(script, strands):
    project = with_rooms(TO_A, Call(event="ask"), TO_B, a="#.")
    found = codes(project.put(SpecialEvent(id="ask", name="Ask", script=script)))
    assert (("blocked-arrival", "room-a") in found) == strands


@pytest.mark.filterwarnings("error")
def test_a_plug_ins_fields_may_have_the_names_that_come_to_mind():
    class Quiz(Undeclared):
        answers: tuple[str, ...] = ("Yes",)
        may_fail: bool = True

    assert footprint(FIELD, Quiz(), frozenset()).impact == "anything"
