"""Placeholders do what the designer states, and leave a proof open only where they may matter."""

import pytest

from editor.analysis.prover.proof import prove
from editor.document.edits.placeholder_edits import alike, stated_for_all
from editor.screenplay.cast import Cast
from editor.screenplay.names import RecordNames
from editor.screenplay.reader import read_screenplay
from editor.screenplay.writer import write_screenplay
from engine.commands.conditions import HasGold, SwitchIs, VariableIs
from engine.commands.dialogue import Say
from engine.commands.endings import Ending, GameOver, ToTitle
from engine.commands.flow import If, Wait
from engine.commands.party import ChangeItems
from engine.commands.placeholders import Placeholder, PlaceholderCondition, placeholders_in
from engine.commands.scenes import Fight
from engine.commands.switches import SetSwitch
from engine.model.enemies import Enemy
from engine.model.items import Effect, Item
from engine.model.project import Variable
from engine.model.routes import Gait, RouteStep
from engine.model.scripts import SpecialEvent
from engine.model.troops import Troop, TroopPage
from engine.rules.entities.intelligences import OwnRoute
from engine.rules.events.addresses import every_holder
from engine.state.threads import Address
from engine.storage.stripping.notes import without_notes
from tests.quests import goal, quest
from tests.worlds import npc

CALL, QUESTION = Placeholder(source="open();"), If(condition=PlaceholderCondition(source="lucky()"))
ASKS = PlaceholderCondition(source="lucky()", does="only_asks")
SETS = Placeholder(source="dice()", variable="dice", does="only_sets_the_variable")
RING, RUNG = SetSwitch(switch="bell"), SwitchIs(switch="bell")


def proved(*things):
    return prove(quest("@..#.", "...#.", things=things).put(Variable(id="dice", name="Dice")))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("cell", "script", "verdict"),
    [
        ((0, 1), (CALL,), "unknown"),
        ((0, 1), (CALL, GameOver()), "unknown"),
        ((0, 1), (QUESTION,), "unknown"),
        ((0, 1), (If(condition=RUNG, then=(CALL,)),), "finishable"),
        ((0, 1), (If(condition=HasGold(at_least=5000), then=(CALL,)),), "finishable"),
        ((4, 1), (CALL,), "finishable"),
        ((0, 1), (Ending(), CALL), "finishable"),
        ((0, 1), (CALL.evolve(does="nothing_that_matters"),), "finishable"),
        ((0, 1), (If(condition=ASKS, then=(Say(text="Lucky!"),)),), "finishable"),
        ((0, 1), (If(condition=ASKS, then=(GameOver(),)),), "unknown"),
        ((0, 1), (SETS,), "finishable"),
        ((0, 1), (SETS, If(condition=VariableIs(variable="dice"), then=(GameOver(),))), "unknown"),
    ],
)
def test_the_verdict(cell, script, verdict):
    proof = proved(goal((2, 0)), npc(cell, script=script))
    assert (proof.verdict, "placeholder" in proof.summary) == (verdict, verdict == "unknown")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "verdict"),
    [
        (CALL, "unknown"),
        (CALL.evolve(does="nothing_that_matters", instead=(RING,)), "unfinishable"),
        (CALL.evolve(does="these_commands", instead=(RING,)), "finishable"),
        (If(condition=ASKS.evolve(does="this_condition", instead=RUNG), then=(RING,)), "unfinishable"),
        (
            If(condition=ASKS.evolve(does="this_condition", instead=RUNG.evolve(on=False)), then=(RING,)),
            "finishable",
        ),
    ],
)
def test_the_proof_and_its_replay_go_by_what_is_stated(command, verdict):
    assert proved(npc((0, 1), script=(command, If(condition=RUNG, then=(Ending(),))))).verdict == verdict


@pytest.mark.slow
@pytest.mark.parametrize(("is_after_it", "verdict"), [(False, "softlock"), (True, "unknown")])
def test_a_softlock_stands_unless_a_placeholder_could_mend_it(is_after_it, verdict):
    script = (If(condition=RUNG.evolve(on=is_after_it), then=(CALL,)),)
    gate = npc((2, 0), name="gate", script=(If(condition=RUNG, otherwise=(Ending(),)),))
    proof = proved(gate, npc((2, 1), name="ringer", script=(RING,)), npc((0, 1), name="odd", script=script))
    assert proof.verdict == verdict


@pytest.mark.slow
def test_the_reason_leads_to_the_command():
    proof = proved(
        goal((2, 0)), npc((0, 1), name="odd", script=(Say(text="Hm."), If(otherwise=(CALL,), condition=RUNG)))
    )
    assert "“open();”" in proof.summary
    assert [place for _, place in proof.reasons] == [Address("odd", 0, ((1, "otherwise"),), 0)]
    assert proof.walkthrough and "“finishable”" in proof.notes[0]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("does", "verdict"), [("not_known", "unknown"), ("nothing_that_matters", "finishable")]
)
def test_a_step_of_an_entitys_own_route(does, verdict):
    step = RouteStep(go=Gait.PLACEHOLDER, source="spin()", does=does)
    assert proved(goal((2, 0)), npc((0, 1), OwnRoute(steps=(step,)))).verdict == verdict


@pytest.mark.slow
@pytest.mark.parametrize("kind", [GameOver, ToTitle])
@pytest.mark.parametrize(("wins", "verdict"), [(True, "finishable"), (False, "unfinishable")])
def test_the_game_can_be_won_by_going_to_the_title(kind, wins, verdict):
    assert proved(npc((2, 1), script=(Say(text="Farewell."), kind(wins=wins)))).verdict == verdict


@pytest.mark.slow
@pytest.mark.parametrize(("is_carried", "verdict"), [(True, "unknown"), (False, "finishable")])
def test_a_formula_matters_only_if_it_can_be_used(is_carried, verdict):
    odd = Item(id="odd", name="Odd", effect=Effect(formula_to_rewrite="magic(a)"))
    giver = npc((0, 1), script=(ChangeItems(item="odd"),) * is_carried)
    assert prove(quest("@..", "...", things=(goal((2, 0)), giver)).put(odd)).verdict == verdict


@pytest.mark.slow
@pytest.mark.parametrize(("condition", "verdict"), [(None, "unknown"), (RUNG, "finishable")])
def test_one_that_only_time_brings(condition, verdict):
    late = SpecialEvent(
        id="late", name="Late", trigger="parallel", condition=condition, script=(Wait(seconds=90), CALL)
    )
    assert prove(quest("@..", things=(goal((2, 0)),)).put(late)).verdict == verdict


@pytest.mark.slow
@pytest.mark.parametrize(("cell", "verdict"), [((0, 1), "unknown"), ((4, 1), "finishable")])
def test_one_in_a_battles_script(cell, verdict):
    troop = Troop(id="pack", name="Pack", enemies=({"enemy": "rat"},), pages=(TroopPage(script=(CALL,)),))
    project = quest("@..#.", "...#.", things=(goal((2, 0)), npc(cell, script=(Fight(troop="pack"),))))
    proof = prove(project.put(Enemy(id="rat", name="Rat"), troop))
    assert (proof.verdict, "open();" in proof.summary) == (verdict, verdict == "unknown")


def test_stating_for_all_alike():
    sources = "Cam: zoom\nby = 1", "Cam: zoom\nby = 1", "Cam: zoom\nby = 2", "Cam: pan", "Shop: zoom"
    calls = tuple(Placeholder(source=f"Plug-in {each}") for each in sources)
    project, stated = (
        quest("@.", things=(npc((1, 0), script=calls),)),
        calls[0].evolve(does="nothing_that_matters"),
    )
    groups = alike(project, stated)
    assert [each.number for each in groups] == [2, 3, 4]
    for group in groups:
        after = placeholders_in(tuple(every_holder(stated_for_all(project, stated, group))))
        assert [each.does == stated.does for each in after] == [n < group.number for n in range(5)]


def test_statements_go_through_the_screenplay():
    script = (
        CALL.evolve(does="these_commands", instead=(RING,)),
        CALL.evolve(does="nothing_that_matters"),
        If(condition=ASKS.evolve(does="this_condition", instead=RUNG), then=(ToTitle(wins=True),)),
    )
    names = RecordNames(quest("@"))
    assert read_screenplay(write_screenplay(script, names, Cast()), names, Cast())[:2] == (script, [])


def test_an_export_has_no_sources():
    stripped = without_notes((CALL, QUESTION), for_plugins=False)
    assert [each.source for each in placeholders_in(stripped)] == ["", ""]
