"""Balance over the whole game."""

import json
import pickle
import random

import pytest

from editor.analysis.balance.measuring import balance, measure
from editor.analysis.balance.odds import arrival_at, chance_of_defeat, estimate
from editor.analysis.balance.tuning import propose
from editor.cli.main import main
from editor.shipped_projects import sample_folders
from engine import load, new_game
from engine.commands.conditions import HasGold, HasItem, SwitchIs
from engine.commands.dialogue import Say
from engine.commands.endings import Ending
from engine.commands.flow import If
from engine.commands.members import ChangeHp
from engine.commands.party import ChangeGold, ChangeItems
from engine.commands.scenes import Fight, Inn, Shop
from engine.commands.switches import SetSwitch
from engine.model.maps import EncounterZone
from engine.model.recordings import Combat, Recording, SetOff
from engine.storage.folder import save_folder
from tests.balanced import duel, exact_defeat, guard
from tests.kingdom import with_party
from tests.quests import chest, goal, once, paged, quest
from tests.worlds import event

pytestmark = pytest.mark.slow
MEADOW = (EncounterZone(table="meadow"),)


def battle_of(report):
    (point,) = (each for each in report.points if each.kind == "battle")
    return point


def arrivals_of(project):
    return [arrival_at(new_game(project), Fight(troop="rival"))]


def meadow_duel(rival_hp):
    things = paged((0, 1), "inn", {"script": (Inn(price=0),)}), guard((8, 0)), goal((9, 0))
    project = duel("@.........", ".#########", things=things, encounters=MEADOW, hp=30, rival_hp=rival_hp)
    return project.put(project.enemies["slime"].evolve(maximum_hp=3))


def way(*steps):
    return Recording(id="way", name="Way", steps=steps)


def bump(name, x):
    return SetOff(map="here", cell=(x, 0), trigger="bump", entity=name)


def finish(x):
    return SetOff(map="here", cell=(x, 0), trigger="enter", cell_event="goal")


@pytest.mark.parametrize(
    "figures", [{}, {"is_quicker": False}, {"hp": 11, "rival_hp": 9}, {"rival_hp": 25, "rival_attack": 4}]
)
def test_the_chance_of_defeat_is_the_exact_one(figures):
    project, exact = duel(**figures), exact_defeat(**figures)
    found = chance_of_defeat(project, arrivals_of(project), 1000, 0, "test", lambda: None)
    assert 0.1 < exact < 0.9
    assert found.chance == pytest.approx(exact, abs=0.045)
    assert found.high - found.low < 0.07


def test_the_chance_is_that_of_the_party_as_it_arrives():
    trap = event((1, 0), "enter", ChangeHp(amount=-8))
    report = measure(
        duel("@...", things=(trap, guard((2, 0)), goal((3, 0)))), way(bump("guard", 2), finish(3)), 5
    )
    assert exact_defeat(hp=12) > exact_defeat() + 0.3
    for reading in battle_of(report).readings.values():
        assert reading.health.mean == pytest.approx(0.6)
        assert reading.defeat.chance == pytest.approx(exact_defeat(hp=12), abs=0.11)


@pytest.mark.parametrize(
    "chances", [(0.3,), (0.01,), (0.1, 0.5), (0.02, 0.9), (0,) * 9 + (0.6,), (0.2, 0.3, 0.4), (1, 0.95)]
)
def test_the_margin_holds_the_true_chance_19_times_in_20_however_the_arrivals_differ(chances):
    dice, true, held = random.Random(1), sum(chances) / len(chances), 0
    for _ in range(300):
        counts = [sum(dice.random() < own for _ in range(30)) for own in dice.choices(chances, k=8)]
        found = estimate(counts, 30, are_alike=len(chances) == 1)
        held += found.low <= true <= found.high
    assert held >= 0.92 * 300


def test_a_seed_repeats_and_another_differs():
    project = meadow_duel(9)
    walk = way(bump("guard", 8), finish(9))
    first, again, other = (measure(project, walk, 2, seed).as_json() for seed in (0, 0, 1))
    assert first == again and first["points"] != other["points"]
    assert first["players"]["ordinary"]["random_battles"] > 0


def test_the_players_differ_in_chests_and_reading():
    near, far = (once((x, 1), f"chest{x}", ChangeGold(amount=gold)) for x, gold in ((10, 7), (39, 100)))
    sage = paged((3, 1), "sage", {"script": (Say(text="word " * 170),)})
    rows = (".@" + "." * 38, "#" + "." * 39)
    report = balance(quest(*rows, things=(goal((0, 0)), near, far, sage)).evolve(), runs=2)
    start, end = report.points
    assert [each.gold.mean - start.readings[name].gold.mean for name, each in end.readings.items()] == [
        0,
        7,
        107,
    ]
    assert end.readings["ordinary"].minutes.mean < 0.2 and 1 < end.readings["thorough"].minutes.mean < 2
    assert (report.verdict, report.summary) == (
        "measured",
        "The game takes 1 to 2 minutes, with no battle on the way.",
    )


def test_they_shop_wear_and_rest_but_keep_what_the_story_asks_for():
    shop = paged((0, 1), "shop", {"script": (Shop(goods=("sword", "potion")),)})
    inn = paged((2, 1), "inn", {"script": (Inn(price=5),)})
    hurt = event(
        (0, 0),
        "autorun",
        If(
            condition=SwitchIs(switch="bell", on=False), then=(ChangeHp(amount=-15), SetSwitch(switch="bell"))
        ),
    )
    hurt = hurt.evolve(pages=(hurt.pages[0].evolve(condition=SwitchIs(switch="bell", on=False)),))
    toll = event(
        (4, 0),
        "enter",
        If(condition=HasGold(at_least=100), then=(ChangeGold(amount=-100), Ending())),
        name="goal",
    )
    project = with_party(duel("@....", "...##", things=(shop, inn, hurt, guard((3, 0)), toll)), gold=190)
    report = measure(project, way(bump("guard", 3), finish(4)), 2)
    party = battle_of(report).readings["thorough"].arrivals[0].state.party()
    assert party.members[0].equipment == ("sword",) and party.items["potion"] >= 2
    assert party.members[0].current_hp == 20 and 95 <= party.gold < 110
    assert report.verdict == "measured" and not report.notes


def test_a_potion_that_the_story_wants_is_not_drunk():
    wants = event((3, 0), "enter", If(condition=HasItem(item="potion"), then=(Ending(),)), name="goal")
    trap = event((2, 0), "enter", ChangeHp(amount=-9), name="trap")
    project = quest("@...", ".###", things=(chest((0, 1), "potion"), trap, wants))
    report = balance(with_party(project, members=("bo",)), runs=2)
    assert report.verdict == "measured" and all(
        each.runs == 2 for each in report.points[-1].readings.values()
    )


def test_an_errand_that_would_spoil_the_walkthrough_is_left_alone():
    lever = paged((0, 1), "lever", {"script": (SetSwitch(switch="bell"),)})
    things = (
        lever,
        once((1, 1), "purse", ChangeGold(amount=3)),
        goal((2, 0), SwitchIs(switch="bell", on=False)),
    )
    report = measure(quest("@..", "..#", things=things), way(finish(2)), 2)
    assert [point.title for point in report.points] == ["Start", "Ending"] and not report.notes
    assert report.totals["thorough"]["errands"] == 1


def test_the_beaten_grind_until_they_win_and_lose_time_by_it():
    project = meadow_duel(60)
    report = measure(project, way(bump("guard", 8), finish(9)), 2)
    first, end = battle_of(report).readings["thorough"], report.points[-1].readings["thorough"]
    assert first.defeat.chance > 0.8 and first.defeats >= 1 and not first.gave_up
    assert end.level.mean >= first.level.mean + 1 and end.minutes.mean > first.minutes.mean + 0.5


def test_a_boss_that_nobody_beats_is_found_beyond_where_the_prover_gets():
    report = balance(duel(things=(guard((1, 0), "ogre"), goal((2, 0)))), runs=2)
    assert report.verdict == "problems" and battle_of(report).readings["ordinary"].defeat.chance == 1
    assert report.findings == ["Battle: Ogre: hasty, ordinary and thorough players gave up after 10 defeats."]


def test_a_battle_that_is_meant_to_be_lost_is_no_problem():
    project = duel(things=(guard((1, 0), "ogre", can_lose=True), goal((2, 0))))
    report = measure(project, way(bump("guard", 1), Combat(troop="ogre", outcome="lost"), finish(2)), 2)
    assert (report.verdict, report.findings, battle_of(report).title) == (
        "measured",
        [],
        "Battle: Ogre (may be lost)",
    )
    assert report.totals["ordinary"]["defeats"] == 0


def test_players_try_to_win_what_the_walkthrough_loses_for_convenience_and_may_lose_what_it_wins():
    things = guard((1, 0), can_lose=True), goal((2, 0))
    easy = way(bump("guard", 1), Combat(troop="rival", outcome="lost"), finish(2))
    report = measure(duel(things=things, rival_hp=1), easy, 2)
    assert report.points[-1].readings["ordinary"].gold.mean == 5
    lucky = way(bump("guard", 1), Combat(troop="rival", outcome="won"), finish(2))
    assert measure(duel(things=things, rival_hp=99), lucky, 2).totals["ordinary"]["defeats"] == 0


def test_gold_that_a_gate_only_asks_to_see_is_not_spent():
    shop = paged((0, 1), "shop", {"script": (Shop(goods=("sword",)),)})
    project = with_party(duel("@..", ".##", things=(shop, goal((2, 0), HasGold(at_least=50)))), gold=60)
    assert measure(project, way(finish(2)), 2).points[-1].readings["thorough"].gold.least == 60


def test_players_are_put_past_a_gate_that_is_open_only_for_a_moment():
    gate = paged((1, 0), "gate", {})
    report = measure(
        duel("@....", things=(gate, guard((3, 0)), goal((4, 0))), rival_hp=1),
        way(bump("guard", 3), finish(4)),
        2,
    )
    assert report.verdict == "measured" and "put past 1 place" in report.notes[0]


def test_a_game_with_no_ending_is_played_as_far_as_it_goes():
    report = balance(duel(things=(guard((1, 0)), once((2, 0), "gift", ChangeItems(item="gem")))), runs=2)
    assert [point.title for point in report.points] == ["Start", "Battle: Rival", "As far as they get"]
    assert "no ending yet" in report.notes[0]


def test_a_board_game_is_told_why_it_has_no_plots():
    report = balance(load(sample_folders()[1]))
    assert report.verdict == "unknown" and "played in turns" in report.summary


@pytest.mark.parametrize(("wanted", "figures"), [(0.9, "all"), (0.3, "hp")])
def test_proposed_figures_have_the_wanted_exact_win_rate(wanted, figures):
    project = duel(hp=28, rival_hp=20)
    proposal = propose(project, pickle.loads(pickle.dumps(arrivals_of(project))), "rival", wanted, figures)
    rival = proposal.applied_to(project.enemies["rival"])
    exact = 1 - exact_defeat(28, rival.maximum_hp, rival.statistics.attack)
    assert exact == pytest.approx(wanted, abs=0.06) and proposal.wins.chance == pytest.approx(exact, abs=0.04)
    assert proposal.is_on_target and (figures == "all" or rival.statistics.attack == 6)


def test_a_rate_that_the_figures_cannot_give_is_said_to_be_missed():
    project = duel(rival_hp=1).put(
        duel().abilities["jab"].evolve(effect={"aim": "one_foe", "does": "damage", "formula": "9"})
    )
    proposal = propose(project, arrivals_of(project), "rival", 0.5, "power")
    assert not proposal.changes and "no nearer to 50%" in str(proposal)


@pytest.mark.parametrize(
    ("troop", "flags", "code"), [("rival", (), 0), ("ogre", (), 1), ("rival", ("--runs", "1"), 2)]
)
def test_the_command_line(tmp_path, capsys, troop, flags, code):
    save_folder(duel(things=(guard((1, 0), troop), goal((2, 0)))), tmp_path / "game")
    assert main(["balance", str(tmp_path / "game"), "--json", "--runs", "2", *flags]) == code
    if code != 2:
        battle = json.loads(capsys.readouterr().out)["points"][1]
        assert battle["troop"] == troop and battle["players"]["hasty"]["chance_of_defeat"]["fights"] == 60
