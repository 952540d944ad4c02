"""What reasons about scripts sees those of battles."""

import pytest

from editor.analysis.checks import find_problems
from editor.analysis.finding.usage import find_uses
from editor.analysis.prover.proof import prove
from editor.analysis.reach.doubts import maps_in_doubt
from editor.analysis.reach.reached import reachability
from editor.analysis.texts import player_texts
from editor.document.edits.subjects import InTable
from editor.screenplay.cast import Cast
from editor.screenplay.names import RecordNames
from editor.screenplay.reader import read_screenplay
from editor.screenplay.writer import write_screenplay
from engine import OrderedPair
from engine.commands.battle_conditions import FighterIs, RoundIs
from engine.commands.battle_fields import Fighters
from engine.commands.battles import BringIn, ChangeFighter, EndBattle, ForceAction, Transform
from engine.commands.conditions import SwitchIs
from engine.commands.dialogue import Say
from engine.commands.endings import Ending
from engine.commands.flow import If
from engine.commands.members import ChangeHp
from engine.commands.party import Transfer
from engine.commands.scenes import Fight
from engine.commands.switches import SetSwitch
from engine.model.battle_rules import BattleRules
from engine.model.enemies import Drop
from engine.model.fields import Kind
from engine.model.scripts import CellEvent, Page
from engine.model.troops import Squad, Troop
from engine.state.threads import Address
from engine.storage.stripping.stripper import Stripper
from tests.engine.test_battle_rules import RUN
from tests.quests import goal, quest
from tests.scripted_battles import BOSS, DRAGON, page
from tests.worlds import event

pytestmark = pytest.mark.slow
LEVER, PULL = SwitchIs(switch="lever"), SetSwitch(switch="lever")


def lair(*pages, needs=LEVER, won=(), rows=("@...",), things=None):
    things = things or (event((1, 0), "enter", Fight(troop="boss", won=won)), goal((3, 0), needs))
    troop = Troop(
        id="boss", name="Lair", enemies=(Squad(enemy="boss"),), hidden=(Squad(enemy="slime"),), pages=pages
    )
    return quest(*rows, things=things).put(BOSS, DRAGON.evolve(drops=(Drop(item="key", chance=100),)), troop)


@pytest.mark.parametrize(
    ("project", "verdict"),
    [
        (lambda: lair(page(PULL)), "finishable"),
        (lambda: lair(page(Ending())), "finishable"),
        (lambda: lair(page(EndBattle()), won=(PULL,)), "unfinishable"),
        (lambda: lair(page(Say(text="Ha"), SetSwitch(switch="bell"), BringIn())), "unfinishable"),
    ],
)
def test_the_prover_follows_the_scripts_of_a_battle(project, verdict):
    assert prove(project()).verdict == verdict


def test_a_transfer_in_battle_counts_for_reach():
    island = {"rows": ("@.#.",)}
    assert not reachability(lair(**island)).reaches("here", OrderedPair(3, 0))
    assert reachability(lair(page(Transfer(marker="spot")), **island)).reaches("here", OrderedPair(3, 0))


def test_a_battle_that_is_called_off_leaves_in_doubt_what_lies_behind_it():
    guard = (event((1, 0), "enter", Fight(troop="boss", can_flee=False, won=(Ending(),))),)
    assert not maps_in_doubt(reachability(lair(things=guard)))
    assert maps_in_doubt(reachability(lair(page(EndBattle()), things=guard))) == {"here"}
    smoky = lair(things=guard).put(RUN)
    assert not maps_in_doubt(reachability(smoky))
    smoky = smoky.with_settings(battle_rules=BattleRules(escapes_anywhere=True))
    assert maps_in_doubt(reachability(smoky)) == {"here"}


def codes(project):
    return {problem.code for problem in find_problems(project)}


def test_checks_know_what_pages_set_and_that_none_hides_another():
    until_pulled = Page(
        condition=SwitchIs(switch="lever", on=False), trigger="autorun", script=(Fight(troop="boss"),)
    )
    things = (
        CellEvent(id="again", name="Again", position=(1, 0), pages=(until_pulled,)),
        goal((3, 0), LEVER),
    )
    wanted = {"endless-autorun", "switch-never-set"}
    assert wanted <= codes(lair(things=things))
    assert not codes(lair(page(PULL), page(Say(text="Ha")), things=things)) & {*wanted, "page-never-active"}


def test_uses_translations_and_exports_see_pages():
    project = lair(page(Say(text="Ha")), page(Say(text="Enough!"), Transform(into="dragon")))
    (hit,) = find_uses(project, InTable(Kind.ENEMY, "dragon"))
    assert hit.command == Address("boss", 1, (), 1) and hit.place.words.endswith("page 2")
    assert ("boss", "Enough!") in {text[:2] for text in player_texts(project)}
    assert {"dragon", "slime"} <= Stripper().game(project).enemies.keys()


def test_battle_commands_go_through_a_screenplay():
    bo = Fighters(who="member", member="bo")
    script = (
        If(condition=FighterIs(fighter=bo, state="has_status", status="poison"), then=(BringIn(number=2),)),
        If(condition=RoundIs(round=2, every=3), then=(Transform(number=None, into="dragon", health="full"),)),
        ChangeFighter(fighter=Fighters(who="last_target"), amount=-4, can_kill=True),
        ForceAction(fighter=Fighters(), ability="flame", target=bo),
        EndBattle(outcome="won"),
    )
    names = RecordNames(lair())
    assert read_screenplay(write_screenplay(script, names, Cast()), names, Cast())[:2] == (script, [])


@pytest.mark.parametrize(
    "naming",
    [
        page(Transform(number=3, into="dragon")),
        page(condition=FighterIs(fighter=Fighters(number=3))),
        page(If(condition=LEVER, then=(ChangeFighter(fighter=Fighters(number=3)),))),
        page(ChangeHp(amount="enemy(3).hp")),
    ],
)
def test_a_page_that_names_a_removed_enemy_is_a_problem(naming):
    project = lair(page(PULL), naming)
    (problem,) = [each for each in find_problems(project) if each.code == "missing-enemy"]
    assert "Lair" in problem.message and problem.page == 1
    two = project.troops["boss"].evolve(hidden=(Squad(enemy="slime", count=2),))
    assert "missing-enemy" not in codes(project.put(two))
