"""The prover, the checks, exports and the stage stay true with jumps, Through and placing."""

import random
from pathlib import Path

import pytest

from editor.analysis.checks import find_problems
from editor.analysis.prover.proof import prove
from editor.document.edits.cutscene_edits import redrawn
from editor.screenplay.cast import Cast
from editor.screenplay.names import RecordNames
from editor.screenplay.reader import read_screenplay
from engine.commands.conditions import SwitchIs
from engine.commands.entities import Face
from engine.commands.party import Transfer
from engine.commands.placing import PlaceEntity, PlaceVehicle, TransferToCell
from engine.model.actors import Marker
from engine.model.fields import THE_PARTY
from engine.model.routes import Gait
from engine.rules.entities.intelligences import OwnRoute
from engine.storage.stripping.stripper import Stripper
from tests.engine.test_routes import jump, route, steps
from tests.fuzz.proofs.base import kept_small
from tests.fuzz.proofs.brute_force import true_verdict
from tests.quests import boat, goal, once, quest
from tests.worlds import drawn_map, event, npc

LEVER = SwitchIs(switch="lever")
THROUGH_OFF = {"go": "through", "on": False}
PULL = {"go": "switch", "switch": "lever"}
QUAY = Marker(id="quay", name="Quay", position=(1, 0))


def party(*listed):
    return route(*listed, who=THE_PARTY, skip_blocked=True)


def own(*listed):
    return route(*listed, who=None, skip_blocked=True)


def walled(*script, more=()):
    """The goal lies behind a wall, and the script beside it."""
    return quest("@.#..", things=(event((1, 0), "action", *script), goal((4, 0)), *more))


def guarded(*things, needs=None):
    """A corridor with alcoves, whose third cell is for a guard."""
    return quest("@...", "..#.", things=(*things, goal((3, 0), needs)))


VERDICTS = {
    "a transfer to a map that is worked out in play": (
        "finishable",
        walled(TransferToCell(x=3, map_formula="map.id")),
    ),
    "a jump that leaves the party facing someone": (
        "finishable",
        walled(party(jump(2, 0)), more=(npc((4, 0), solid=False, script=(party("east"),)),)),
    ),
    "a guard who is put beside the party": (
        "finishable",
        guarded(npc((2, 0), script=(PlaceEntity(at="cell", x="party.x - 1", y=1),))),
    ),
    "a jump over the wall": ("finishable", walled(party(jump(2, 0)))),
    "a transfer to a cell": ("finishable", walled(TransferToCell(x="{variable:count} + 3"))),
    "a jump onto the wall": ("unfinishable", walled(party(jump(1, 0)))),
    "through the wall": ("finishable", walled(party("through", "east", "east", THROUGH_OFF))),
    "a jump into a pit": (
        "softlock",
        quest("@.#.", "..##", things=(event((1, 0), "enter", party(jump(2, 0))), goal((0, 1)))),
    ),
    "a door that lets through": ("finishable", guarded(npc((2, 0), script=(own("through"),)))),
    "a ghost": ("finishable", guarded(npc((2, 0), options={"through": True}))),
    "a ghost made solid": (
        "softlock",
        guarded(npc((2, 0), options={"through": True}), once((0, 1), "lever", route(THROUGH_OFF))),
    ),
    "a guard swapped with a shade": (
        "finishable",
        guarded(
            npc((2, 0)),
            npc((3, 1), name="shade", solid=False),
            once((0, 1), "lever", PlaceEntity(who="shade", at="swap", other="npc")),
        ),
    ),
    "a rock put in the way": (
        "softlock",
        guarded(npc((3, 1)), once((0, 1), "lever", PlaceEntity(who="npc", at="cell", x=2))),
    ),
    "a switch in a route": (
        "finishable",
        guarded(npc((3, 1), solid=False), once((0, 1), "bell", route(PULL)), needs=LEVER),
    ),
    "a boat brought from afar": (
        "finishable",
        quest(
            "@~.",
            things=(event((0, 0), "action", PlaceVehicle(who="boat", marker="quay")), goal((2, 0))),
            markers=(QUAY,),
        ).put(drawn_map("~", name="far", actors=(boat((0, 0)),))),
    ),
    "a guard who paces in the way": (
        "unfinishable",
        guarded(npc((2, 0), OwnRoute(steps=steps("west", "east")))),
    ),
    "a guard who paces past a niche": (
        "finishable",
        guarded(npc((2, 0), OwnRoute(steps=steps("west", "south", "north", "east")))),
    ),
    "a door that lets through for a while": (
        "finishable",
        guarded(
            npc(
                (2, 0),
                script=(route("through", {"go": "pause", "seconds": 3}, THROUGH_OFF, who=None, wait=False),),
            )
        ),
    ),
    "a switch in an own route": (
        "finishable",
        guarded(npc((0, 1), OwnRoute(steps=steps(PULL))), needs=LEVER),
    ),
    "a step into the way": (
        "unfinishable",
        guarded(npc((1, 0), OwnRoute(steps=steps("east"), repeat=False))),
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", VERDICTS)
def test_the_prover_follows(name):
    verdict, project = VERDICTS[name]
    proof = prove(project)
    assert proof.verdict == verdict, proof.summary


UNKNOWN = {
    "with Through or Direction fix on": walled(party("through")),
}


@pytest.mark.slow
@pytest.mark.parametrize("reason", UNKNOWN)
def test_the_prover_says_what_it_does_not_follow(reason):
    proof = prove(UNKNOWN[reason])
    assert (proof.verdict, reason in proof.summary) == ("unknown", True), proof.summary


def random_yard(dice):
    """Two entities and two events, which move each other and the party about."""
    pick, names = dice.choice, ["one", "two"]

    def some_steps():
        by = pick([(2, 0), (-2, 0), (0, 2), (0, -2), (1, 1)])
        single = ["backward", "forward", "south_east", "north_west", "face_east", "turn_around", jump(*by)]
        return pick([[pick(single)]] * 3 + [["through", pick(["east", "south"]), THROUGH_OFF]])

    def command():
        who, x, y = pick(names), dice.randrange(4), dice.randrange(3)
        return pick(
            [
                *[party(*some_steps())] * 2,
                *[route(*some_steps(), who=who, skip_blocked=True)] * 2,
                route(pick(["through", THROUGH_OFF, "direction_fix"]), who=who),
                Face(who=who, way=pick(["north", "west"])),
                PlaceEntity(who=who, at="cell", x=x, y=y),
                PlaceEntity(who="one", at="swap", other="two"),
            ]
        )

    rows = ["".join(pick("..#") for _ in range(4)) for _ in range(3)]
    cells = dice.sample([(x, y) for y in range(3) for x in range(4)][1:], 4)
    things = [npc(cells.pop(), name=name, speed=30, script=(command(),)) for name in names]
    things.append(event(cells.pop(), pick(["action", "enter"]), command()))
    return quest("@" + rows[0][1:], *rows[1:], things=(*things, goal(cells.pop())))


@pytest.mark.slow
def test_verdicts_on_random_yards_agree_with_brute_force():
    seen = []
    for seed in range(14):
        project = kept_small(random_yard(random.Random(seed)))
        if verdict := true_verdict(project, 2000):
            proof = prove(project)
            assert proof.verdict == verdict, f"seed {seed}"
            seen.append(verdict)
    assert len(seen) >= 10 and len(set(seen)) > 1


def out_of_reach(project):
    return sorted(each.code for each in find_problems(project) if each.code.startswith("unreachable"))


@pytest.mark.slow
def test_nothing_is_called_out_of_reach_where_a_jump_may_lead():
    far = drawn_map("..", name="far", markers=(QUAY,))
    door = (event((3, 0), "enter", Transfer(marker="quay"), name="door"),)
    assert out_of_reach(walled(party("east"), more=door).put(far)) == [
        *["unreachable-event"] * 2,
        "unreachable-map",
    ]
    assert out_of_reach(walled(party(jump(2, 0)), more=door).put(far)) == []
    assert out_of_reach(walled(TransferToCell(on_map="far")).put(far)) == ["unreachable-event"]
    through_a_door = party("through", "east", THROUGH_OFF), Transfer(marker="quay")
    assert out_of_reach(walled(*through_a_door).put(far)) == ["unreachable-event"]


def test_an_export_keeps_every_map_that_a_formula_may_name():
    far = drawn_map("..", name="far")
    assert "far" not in Stripper().game(walled(TransferToCell()).put(far)).maps
    assert "far" in Stripper().game(walled(TransferToCell(map_formula='"f" + "ar"')).put(far)).maps


def test_the_manuals_route_reads_as_a_screenplay():
    project = quest("@.", things=(npc((1, 0), name="guard").evolve(name="Guard"),))
    manual = Path(__file__).parents[2] / "docs" / "movement.md"
    (line,) = (line for line in manual.read_text("utf-8").splitlines() if line.startswith("/"))
    meant = route(
        "face_the_party", "jump", "through", {"go": "backward", "times": 2}, THROUGH_OFF, who="guard"
    )
    assert read_screenplay(line, RecordNames(project), Cast()).script == (meant,)


def test_redrawing_a_route_keeps_its_changes():
    old = route({"go": "speed", "speed": 8}, "east", PULL, "east", jump(0, 0), THROUGH_OFF)
    new = redrawn(old, 6, [Gait.SOUTH, Gait.SOUTH])
    assert new.steps == steps(
        {"go": "speed", "speed": 8}, {"go": "south", "times": 2}, PULL, jump(0, 0), THROUGH_OFF
    )
