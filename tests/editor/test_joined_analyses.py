import random

import pytest

from editor.analysis.checks import find_problems
from editor.analysis.prover.proof import prove
from editor.analysis.reach import regions
from editor.analysis.reach.grading import Grader
from editor.analysis.reach.paths import find_path
from editor.analysis.reach.reached import ReachabilityCache
from editor.document.edits.doors import DoorEnd
from engine import OrderedPair
from engine.commands.conditions import HasItem
from engine.commands.party import ChangeItems
from engine.model.maps import WorldPlace
from engine.session.replay.replayer import replay
from tests.cut_maps import cut, in_the_world, random_rows
from tests.fuzz.proofs.base import kept_small
from tests.fuzz.proofs.brute_force import true_verdict
from tests.quests import chest, door, goal, quest
from tests.worlds import event, world


@pytest.mark.slow
@pytest.mark.parametrize("block", [2, 128])
def test_as_much_is_reached_of_a_map_that_is_cut_up(block, monkeypatch):
    monkeypatch.setattr(regions, "BLOCK", block)
    for seed in range(4):
        rows = random_rows(random.Random(seed), 8, 6)
        project = cut(world(*rows), rows, [3, 4], [1, 4])
        whole, pieces = ReachabilityCache().explore(world(*rows)), ReachabilityCache().explore(project)
        for key, piece in project.maps.items():
            for cell in (OrderedPair(x, y) for x in range(piece.width) for y in range(piece.height)):
                assert pieces.reaches(key, cell) == whole.reaches("here", in_the_world(project, key, cell))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_the_prover_agrees_with_every_key_in_every_state(seed):
    dice = random.Random(seed)
    rows = random_rows(dice, 5, 3, ".......#v|")
    free = [(x, y) for y, row in enumerate(rows) for x, symbol in enumerate(row) if symbol in ".v|"]
    cells = dice.sample(free, 4)
    thief = event(cells[3], dice.choice(["enter", "leave"]), ChangeItems(item="key", amount=-1), name="thief")
    things = chest(cells[0]), door(cells[1], uses_up=False), goal(cells[2], HasItem(item="key")), thief
    project = cut(
        quest(*rows, things=things[: 3 + seed % 2]), rows, [dice.randint(1, 4)], [dice.randint(1, 2)]
    )
    proof = prove(project := kept_small(project))
    assert proof.verdict == true_verdict(project)
    if proof.walkthrough:
        assert replay(project, proof.walkthrough.recording).run.state.ending == ""


@pytest.mark.parametrize(
    ("position", "cause"), [((32, 0), None), ((32, 4), "not in line"), ((16, 0), "they overlap")]
)
def test_a_border_that_cannot_be_crossed_is_reported(position, cause):
    project = cut(world(".@.."), [".@.."], [2])
    project = project.put(
        project.maps["at-2-0"].evolve(world=WorldPlace(world="land", position=position, joined=True))
    )
    found = {problem.code: str(problem) for problem in find_problems(project)}
    assert set(found) == ({"closed-border", "unreachable-map"} if cause else set())
    assert not cause or cause in found["closed-border"]


def test_a_path_is_measured_across_borders():
    rows = ["@#.", "..."]
    grading = Grader().grading(cut(world(*rows), rows, [1, 2], [1]))
    path = find_path(grading, DoorEnd("at-0-0", OrderedPair(0, 0)), DoorEnd("at-2-0", OrderedPair(0, 0)))
    assert (sum(path.steps.values()), path.transfers) == (4, 0)
