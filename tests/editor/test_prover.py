"""Each kind of softlock is found, and verdicts agree with brute force."""

import json
import random

import pytest

from benchmarks.quests import dungeon
from editor.analysis.prover.proof import prove
from editor.cli.main import main
from engine.commands.conditions import (
    AllOf,
    Comparison,
    HasGold,
    HasItem,
    HasMember,
    Not,
    OwnSwitchIs,
    Rides,
    SwitchIs,
    VariableIs,
)
from engine.commands.dialogue import AskNumber, Choose
from engine.commands.endings import Ending, GameOver
from engine.commands.entities import Face, MoveRoute, RemoveEntity, ShowEntity, Spawn
from engine.commands.flow import Break, ByChance, If, Loop, Wait
from engine.commands.members import ChangeAbilities, ChangeHp, ChangeMembers
from engine.commands.party import ChangeItems, Transfer
from engine.commands.scenes import Fight, Shop
from engine.commands.switches import SetOwnSwitch, SetSwitch, SetVariable
from engine.commands.world import ChangePassability, ChangeTile
from engine.model.actors import Vehicle
from engine.model.enemies import Drop
from engine.model.fields import THE_PARTY
from engine.model.items import Ability, Effect
from engine.model.scripts import CellEvent, Page, SpecialEvent
from engine.rules.entities.intelligences import Wander
from engine.session.replay.replayer import replay
from engine.storage.folder import save_folder
from tests.fuzz.proofs.base import kept_small
from tests.fuzz.proofs.brute_force import true_verdict
from tests.kingdom import with_party
from tests.quests import boat, chest, choice, door, goal, once, paged, quest
from tests.random_errands import random_errands
from tests.random_quests import random_quest
from tests.worlds import drawn_map, event, npc, place

LEVER = SwitchIs(switch="lever")


def corridor(*things, needs=LEVER):
    """The goal lies at its end, and things stand along its wall."""
    return quest("@....", ".....", things=(*things, goal((4, 0), needs)))


SOFTLOCKS = {
    # The key is left behind a ledge, and only with it can the party get into the pit.
    "“hatch” on here": quest(
        "@.#",
        "v##",
        "..|",
        "###",
        things=(
            chest((1, 0)),
            goal((1, 2)),
            event(
                (0, 2),
                "action",
                If(condition=HasItem(item="key"), then=(Transfer(marker="pit"),)),
                name="hatch",
            ),
        ),
        markers=({"id": "pit", "name": "Pit", "position": (2, 0)},),
    ),
    "“cupboard” on here": quest(
        "@...", "..#.", things=(chest((0, 1)), door((1, 1), name="cupboard"), door((2, 0)), goal((3, 1)))
    ),
    "going south from 0, 1 on here": quest(
        "@.~", "v##", "..~", things=(chest((1, 0)), goal((1, 2), HasItem(item="key")))
    ),
    "“npc” on here, picking “Sell” › “Sword”": corridor(
        chest((0, 1), "sword"), npc((1, 1), script=(Shop(),)), needs=HasItem(item="sword")
    ),
    "the party menu, picking “Items” › “Potion” › “Ada”": corridor(
        chest((0, 1), "potion"),
        npc((1, 1), script=(ChangeHp(amount=-9, who="ada"),)),
        needs=HasItem(item="potion"),
    ),
    "“elder” on here, picking “Rude”": corridor(
        once((0, 1), "elder", choice(Kind=(SetSwitch(switch="lever"),), Rude=()))
    ),
    "“dice” on here": corridor(once((0, 1), "dice", ByChance(chance=99, then=(SetSwitch(switch="lever"),)))),
    "“inn” on here": corridor(
        npc((0, 1), name="inn", script=(ChangeMembers(who="bo", change="leaves"),)), needs=HasMember(who="bo")
    ),
    "“tally” on here": corridor(
        npc((0, 1), name="tally", script=(SetVariable(variable="count", operation="add"),)),
        needs=VariableIs(variable="count", comparison=Comparison.EXACTLY, number=2),
    ),
    "“pit” on here": quest(
        "@..",
        "###",
        ".#.",
        things=(event((1, 0), "action", Transfer(marker="low"), name="pit"), goal((2, 0))),
        markers=({"id": "low", "name": "Low", "position": (0, 2)},),
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("cause", SOFTLOCKS)
def test_a_planted_softlock_is_found_with_its_cause_and_a_recording(cause):
    project = SOFTLOCKS[cause]
    proof = prove(project)
    assert (proof.verdict, [each.title for each in proof.softlocks]) == (
        "softlock",
        [f"Softlock after {cause}"],
    )
    assert replay(project, proof.walkthrough.recording).run.state.ending == ""
    stuck = replay(project, proof.softlocks[0].recording)
    assert stuck.passed and stuck.run.state.ending is None


def test_a_player_who_is_stuck_at_the_start_has_no_steps_to_take():
    proof = prove(quest("@#.", things=(goal((2, 0)),)))
    assert (proof.verdict, proof.furthest.steps) == ("unfinishable", ())


def test_a_ledge_is_a_softlock_only_while_the_boat_can_be_left_behind():
    rows = ("@.~.", "v#~#", "..~#")
    assert prove(quest(*rows, things=(boat((2, 0)), goal((3, 0))))).verdict == "softlock"
    assert prove(quest("@.~.", "##~#", things=(boat((2, 0)), goal((3, 0))))).verdict == "finishable"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("bank", "verdict"),
    [(".##", "softlock"), ("#.#", "softlock"), ("##.", "softlock"), ("...", "finishable")],
)
def test_a_boat_stays_where_it_was_left_while_the_party_is_on_another_map(bank, verdict):
    """The tunnel comes out on the far bank. A short bank is out of reach of two of the three moorings."""
    things = boat((1, 0)), event((0, 3), "enter", Transfer(marker="tunnel")), goal((0, 1), LEVER)
    rows = (f"{near}~{far}" for near, far in zip("@..", bank, strict=True))
    river = quest(*rows, ".##", things=things, markers=markers(bank=(2, bank.index("."))))
    inside = (
        event((1, 0), "enter", SetSwitch(switch="lever"), name="plate"),
        event((2, 0), "enter", Transfer(marker="bank"), name="exit"),
    )
    project = river.put(drawn_map("...", name="tunnel", events=inside, markers=markers(tunnel=(0, 0))))
    assert prove(project).verdict == true_verdict(project, 4000) == verdict


LEVER_ON = SetSwitch(switch="lever")
FINISHABLE = {
    "a fatal choice": corridor(npc((0, 1), script=(choice(Die=(GameOver(),), Live=(LEVER_ON,)),))),
    "a boss": corridor(once((0, 1), "boss", Fight(troop="slime", can_flee=False, won=(LEVER_ON,)))),
    "a toll": with_party(corridor(needs=HasGold(at_least=500)), gold=500),
    "something to buy": with_party(
        corridor(
            npc((0, 1), script=(Shop(goods=("sword",), buys=False),)), needs=HasItem(item="sword", at_least=2)
        ),
        gold=500,
    ),
    "a chance that can be tried again": corridor(
        npc((0, 1), script=(Loop(body=(ByChance(chance=1, then=(LEVER_ON, Break())),)),))
    ),
    "a wanderer in the way": quest("@..", "#.#", things=(npc((1, 0), Wander(radius=1)), goal((2, 0)))),
    "a code": corridor(
        npc((0, 1), script=(AskNumber(variable="count"),)),
        needs=VariableIs(variable="count", comparison=Comparison.EXACTLY, number=417),
    ),
    "a guard who steps aside": quest(
        "@..",
        "#.#",
        things=(npc((1, 0), script=(MoveRoute(steps=({"go": "south"},), skip_blocked=True),)), goal((2, 0))),
    ),
    "a watcher": corridor(
        chest((0, 1)),
        event((1, 1), "parallel", Wait(seconds=0.1), If(condition=HasItem(item="key"), then=(LEVER_ON,))),
    ),
    "small talk on the way": quest(
        "@..", things=(event((1, 0), "enter", Choose(can_cancel=False), Fight(troop="slime")), goal((2, 0)))
    ),
    "an airship": quest(
        "@.~~..", "..~~..", things=(boat((1, 0), "ship"), goal((5, 1), Not(condition=Rides())))
    ).put(Vehicle(id="ship", name="Ship", leave_by="action_key")),
    "a boat that is summoned": quest(
        "@~..",
        ".###",
        things=(once((0, 1), "shell", Spawn(original="boat", marker="pier")), goal((3, 0))),
        markers=({"id": "pier", "name": "Pier", "position": (1, 0)},),
    ).put(drawn_map(".", name="yard", actors=(boat((0, 0)),))),
    "a rare drop": (
        hunt := quest("@....", things=(goal((4, 0), HasItem(item="gem")),), encounters=({"table": "meadow"},))
    ).put(hunt.enemies["slime"].evolve(maximum_hp=1, drops=(Drop(item="gem", chance=1),))),
    "an item to use": (flute := corridor(chest((0, 1)))).put(
        SpecialEvent(id="tune", name="Tune", script=(LEVER_ON,)), flute.items["key"].evolve(event="tune")
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("despite", FINISHABLE)
def test_a_game_is_finishable_with(despite):
    proof = prove(FINISHABLE[despite])
    assert proof.verdict == "finishable", proof.summary
    assert replay(FINISHABLE[despite], proof.walkthrough.recording).run.state.ending == ""


def test_nobody_walks_through_the_party_in_a_proof():
    pushed = npc((1, 0), script=(MoveRoute(steps=({"go": "west"},), skip_blocked=True),))
    assert prove(quest("@..", things=(pushed, goal((2, 0))))).verdict == "unfinishable"


def test_luck_stands_in_the_recording_as_a_marked_step():
    proof = prove(corridor(npc((0, 1), script=(ByChance(chance=1, then=(LEVER_ON,)),))))
    assert {step.kind for step in proof.walkthrough.recording.steps if step.marked} - {"assume"} == {"luck"}
    assert "Chance can fall either way." in str(proof)


def test_an_unfinishable_game_says_how_far_one_gets_and_what_blocks_the_way():
    proof = prove(quest("@...~.", things=(door((2, 0), "gem"), chest((5, 0), "gem"), goal((3, 0)))))
    assert (proof.verdict, proof.walkthrough) == ("unfinishable", None)
    assert "here › door needs “the party has Gem” (it carries none)." in [
        text for text, _ in proof.furthest.obstacles
    ]
    ((text, place),) = prove(quest("@~.", things=(goal((2, 0)),))).furthest.obstacles
    assert ("cannot be reached" in text, "Boat (1)" in text, place.cell) == (True, True, (2, 0))


def test_what_cannot_be_followed_is_never_a_pass():
    assert prove(FINISHABLE["a toll"], seconds=0).verdict == "unknown"
    counting = npc((0, 1), script=(SetVariable(variable="count", value="steps_taken"),))
    lamp = npc((1, 1), name="lamp", behaviours=("weather.rusty",))
    proof = prove(corridor(counting, lamp, needs=VariableIs(variable="count", number=0)))
    assert (proof.verdict, bool(proof.walkthrough)) == ("unknown", True)
    assert "goes by steps and battles" in proof.summary and "lamp" not in proof.summary
    assert proof.notes[0] == "Also: “lamp” has a plug-in's behaviour, which the prover does not follow."


def when(condition, trigger, *script):
    return CellEvent(
        id="cue",
        name="cue",
        position=(2, 1),
        pages=(Page(condition=condition, trigger=trigger, script=script),),
    )


def with_flute(project, *script):
    tune = SpecialEvent(id="tune", name="Tune", script=script)
    return with_party(project.put(tune, project.items["key"].evolve(event="tune")), items=({"item": "key"},))


def with_spell(project):
    spell = Ability(id="open", name="Open", effect=Effect(does="nothing", event="tune"))
    tune = SpecialEvent(id="tune", name="Tune", script=(LEVER_ON,))
    return project.put(spell, tune, project.characters["bo"].evolve(abilities=("open",)))


def armed(project, who="bo"):
    return project.put(project.characters[who].evolve(equipment=("sword",)))


def markers(**cells):
    return tuple({"id": name, "name": name, "position": cell} for name, cell in cells.items())


SWORD, POTION, BELL = HasItem(item="sword"), HasItem(item="potion"), SwitchIs(switch="bell")
BO_LEAVES, COUNT_UP = ChangeMembers(who="bo", change="leaves"), SetVariable(variable="count", operation="add")
RINGER = npc((3, 1), name="ringer", script=(SetSwitch(switch="bell"),))


def bombs(project):
    project = project.put(project.enemies["slime"].evolve(drops=()))
    return project.put(project.items["potion"].evolve(effect=Effect(aim="one_foe", does="damage")))


def with_lava(project, *script):
    return project.put(SpecialEvent(id="lava", name="Lava", script=script))


SIDE_EFFECTS = {
    "a spell is forgotten": (
        "softlock",
        with_spell(corridor(npc((0, 1), script=(ChangeAbilities(ability="open", change="forgets"),)))),
    ),
    "a sword is taken off and sold": (
        "softlock",
        armed(corridor(npc((1, 1), script=(Shop(),)), needs=SWORD)),
    ),
    "a mole shuts the cell that it has moved to": (
        "finishable",
        corridor(
            once(
                (1, 1),
                "mole",
                LEVER_ON,
                MoveRoute(steps=({"go": "east"},)),
                ChangePassability(passability=255),
            )
        ),
    ),
    "the only one who knows a spell leaves": (
        "softlock",
        with_spell(corridor(npc((0, 1), script=(BO_LEAVES,)))),
    ),
    "the last member leaves on the only way": (
        "unfinishable",
        quest("@..", things=(event((1, 0), "enter", BO_LEAVES, BO_LEAVES.evolve(who="ada")), goal((2, 0)))),
    ),
    "a recruit goes on where the hero leaves": (
        "finishable",
        with_party(
            quest(
                "@..",
                ".##",
                things=(
                    npc((0, 1), script=(ChangeMembers(who="bo"),)),
                    event((1, 0), "enter", BO_LEAVES.evolve(who="ada")),
                    goal((2, 0)),
                ),
            ),
            members=("ada",),
        ),
    ),
    "a recruit brings the sword": (
        "finishable",
        with_party(
            armed(corridor(npc((0, 1), script=(ChangeMembers(who="bo"),)), needs=SWORD)), members=("ada",)
        ),
    ),
    "a bomb is thrown in a battle": (
        "softlock",
        bombs(corridor(chest((0, 1), "potion"), once((1, 1), "foe", Fight(troop="slime")), needs=POTION)),
    ),
    "a potion is drunk after a trap": (
        "softlock",
        corridor(chest((0, 1), "potion"), event((1, 1), "enter", ChangeHp()), needs=POTION),
    ),
    "a script fails on a side branch": (
        "softlock",
        corridor(
            RINGER, npc((0, 1), script=(If(condition=BELL, then=(SetSwitch(switch="gone"),)), LEVER_ON))
        ),
    ),
    "a scene needs someone who has gone": (
        "softlock",
        corridor(
            npc((2, 1), name="cat", solid=False, script=(RemoveEntity(for_good=True),)),
            npc((0, 1), script=(Face(who="cat"), LEVER_ON)),
        ),
    ),
    "a route for someone who is away is passed over": (
        "finishable",
        corridor(
            paged((2, 1), "ghost", {"condition": BELL}),
            npc((0, 1), script=(MoveRoute(who="ghost"), LEVER_ON)),
        ),
    ),
    "an autorun fails": ("finishable", corridor(when(None, "autorun", LEVER_ON, SetSwitch(switch="gone")))),
    "a number is added to": (
        "finishable",
        corridor(
            npc((0, 1), script=(AskNumber(variable="count", digits=2), COUNT_UP.evolve(number=5))),
            needs=VariableIs(variable="count", comparison=Comparison.EXACTLY, number=12),
        ),
    ),
    "a hidden party walks through a guard": (
        "finishable",
        quest(
            "@...",
            ".###",
            things=(
                npc((0, 1), script=(ShowEntity(who=THE_PARTY),)),
                npc((2, 0), name="guard"),
                goal((3, 0)),
            ),
        ),
    ),
    "a tile that is put down has an event": (
        "finishable",
        with_lava(
            corridor(
                npc(
                    (0, 1),
                    script=(ChangeTile(marker="spot", tile={"tileset": "tiles", "place": place("L")}),),
                )
            ),
            LEVER_ON,
        ),
    ),
    "a ticket is taken on each of four tiles": (
        "softlock",
        with_lava(
            quest(
                "@.####",
                "v#####",
                ".LLLL.",
                things=(npc((1, 0), script=(ChangeItems(item="key"),)), goal((5, 2))),
            ),
            If(
                condition=HasItem(item="key"),
                then=(ChangeItems(item="key", amount=-1),),
                otherwise=(GameOver(),),
            ),
        ),
    ),
    "an airship lands on an islet": (
        "softlock",
        quest("@..~.~", "...~~~", things=(boat((1, 0), "airship"), goal((0, 1)))),
    ),
    "a warp leaves the ship at sea": (
        "softlock",
        with_flute(
            quest("@~~~.", things=(boat((1, 0)), goal((4, 0))), markers=markers(home=(0, 0))),
            Transfer(marker="home"),
        ),
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("how", SIDE_EFFECTS)
def test_the_verdict_heeds_that(how):
    verdict, project = SIDE_EFFECTS[how]
    proof = prove(project)
    assert proof.verdict == verdict, proof.summary


@pytest.mark.slow
@pytest.mark.parametrize(("softlock", "verdict"), [(False, "finishable"), (True, "softlock")])
def test_many_gates_and_chests_are_not_tried_in_every_order(softlock, verdict):
    assert prove(dungeon(22, 18, 30, softlock)).verdict == verdict


def hoard(*things, needs=None):
    """Sixteen chests of gems above a gate that asks for eight, with a ledge behind it."""
    chests = (chest((x, y), "gem", f"chest{x}-{y}") for x in range(2, 18, 2) for y in (0, 2))
    rows = ("@" + "." * 21, "." * 22, "." * 22, "." + "#" * 21, "v" + "#" * 21, "." * 22)
    unlock = If(condition=HasItem(item="gem", at_least=8), then=(SetOwnSwitch(), *things))
    gate = paged(
        (0, 3), "gate", {"trigger": "bump", "script": (unlock,)}, {"condition": OwnSwitchIs(), "solid": False}
    )
    return quest(*rows, things=(*chests, gate, goal((21, 5), needs)))


@pytest.mark.slow
def test_things_to_collect_are_not_tried_in_every_choice():
    assert prove(hoard(ChangeItems(item="gem", amount=-8))).verdict == "finishable"
    (stuck,) = prove(hoard(needs=HasItem(item="gem", at_least=9))).softlocks
    assert sum("chest" in step for step in stuck.steps) == 8


def test_things_collected_before_a_ledge_can_open_a_trap_below_it():
    trap = event(
        (0, 3), "action", If(condition=HasItem(item="gem", at_least=2), then=(Transfer(marker="pit"),))
    )
    things = (chest((1, 0), "gem", "one"), chest((1, 1), "gem", "two"), trap, goal((1, 3)))
    pit = quest("@.#.", "..##", "v###", "..##", things=things, markers=markers(pit=(3, 0)))
    assert [each.title for each in prove(pit).softlocks] == ["Softlock after “event” on here"]


@pytest.mark.slow
@pytest.mark.parametrize("spare_columns", [0, 1, 2])
@pytest.mark.parametrize("gems", [1, 2])
def test_a_thief_behind_an_errand_is_found_however_its_gems_are_reached(gems, spare_columns):
    """With a spare column, the last chest can be opened from two sides."""
    pay = If(
        condition=HasItem(item="gem", at_least=gems), then=(ChangeItems(item="gem", amount=-gems), LEVER_ON)
    )
    things = (
        paged((0, 1), "herbalist", {"script": (pay,)}, {"condition": LEVER}),
        npc((1, 1), name="thief", script=(If(condition=LEVER, then=(ChangeItems(item="key", amount=-1),)),)),
        npc(
            (2, 1),
            name="king",
            script=(If(condition=AllOf(conditions=(LEVER, HasItem(item="key"))), then=(Ending(),)),),
        ),
        chest((3, 1)),
        *(chest((4 + number, 1), "gem", f"gem{number}") for number in range(gems)),
    )
    width = len(things) + spare_columns
    proof = prove(quest("@".ljust(width, "."), "." * width, things=things))
    assert [each.title for each in proof.softlocks] == ["Softlock after “thief” on here"]


@pytest.mark.slow
@pytest.mark.parametrize("seed", [*range(10), 72])
def test_verdicts_on_errands_agree_with_brute_force(seed):
    project = kept_small(random_errands(random.Random(seed)))
    assert prove(project).verdict == true_verdict(project)


@pytest.mark.slow
@pytest.mark.parametrize("seed", [0, 3, 5, 6, 7, 10, 17, 28])
def test_verdicts_agree_with_brute_force(seed):
    project = kept_small(random_quest(random.Random(seed)))
    assert prove(project).verdict == true_verdict(project)


@pytest.mark.parametrize(
    ("project", "flags", "verdict", "code"),
    [
        (FINISHABLE["a toll"], (), "finishable", 0),
        (SOFTLOCKS["“dice” on here"], (), "softlock", 1),
        (quest("@"), (), "unfinishable", 1),
        (FINISHABLE["a toll"], ("--seconds", "0"), "unknown", 3),
    ],
)
def test_the_command_gives_the_verdict_and_its_exit_code(tmp_path, capsys, project, flags, verdict, code):
    save_folder(project, tmp_path / "game")
    assert main(["prove", str(tmp_path / "game"), "--json", *flags]) == code
    assert json.loads(capsys.readouterr().out)["verdict"] == verdict


def test_a_softlock_is_replayed_when_the_party_starts_with_some_of_what_a_chest_gives():
    project = corridor(
        chest((0, 1), "potion"), npc((1, 1), script=(ChangeHp(amount=-9, who="ada"),)), needs=POTION
    )
    party = project.settings.party.evolve(items=({"item": "potion", "count": 2},))
    proof = prove(project.with_settings(party=party))
    assert proof.verdict == "softlock"
    assert proof.softlocks[0].steps.count("Pick “Potion”") == 3


def test_a_plugins_behaviour_leaves_the_verdict_open():
    project = quest("@..", things=(goal((1, 0)), npc((2, 0), behaviours=("weather.rusty",))))
    proof = prove(project)
    assert (proof.verdict, "“npc” has a plug-in's behaviour" in proof.summary) == ("unknown", True)
