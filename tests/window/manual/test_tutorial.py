"""Follows docs/tutorial.md step by step, and takes its pictures."""

from editor.analysis.checks import find_problems
from editor.ui.prover.state import Prover
from engine import load
from tests.window.newcomer import add, begin, lay_grass

RED_HOUSE, BLUE_HOUSE = (4, 4), (14, 4)


def paint_a_village(designer):
    palettes = designer.bench.palettes
    designer.press("T")
    designer.in_gallery(palettes.terrains.gallery, "Path")
    designer.on_map((4, 6), (4, 7), (14, 7), (14, 6))
    designer.on_map((10, 7), (10, 14))
    designer.in_gallery(palettes.terrains.gallery, "Water")
    designer.on_map((14, 10), (17, 10), (17, 11), (13, 11), (13, 12), (16, 12))
    designer.turn_to("Prefabs")
    for name, *cells in (
        ("Red house", RED_HOUSE),
        ("Blue house", BLUE_HOUSE),
        ("Oak", (2, 11), (18, 6)),
        ("Cherry tree", (9, 3), (6, 12)),
    ):
        designer.in_gallery(palettes.prefabs.gallery, name)
        for cell in cells:
            designer.on_map(cell)


def prove(designer):
    designer.press("Ctrl+F9")
    prover = Prover.of(designer.session)
    designer.qtbot.waitUntil(lambda: prover.process is None, timeout=60_000)
    designer.wait_for_checks()
    return prover.proof


def test_the_tutorial_makes_a_game_that_can_be_finished(launch, camera, tmp_path):
    designer = launch()
    window, bench = designer.window, designer.bench
    begin(designer)
    lay_grass(designer)
    paint_a_village(designer)
    designer.wait_for_checks()
    camera.take("tutorial-village", window)

    designer.press("Ctrl+R")
    designer.play_keys("Left", "Left")
    designer.in_gallery(bench.palettes.prefabs.gallery, "Well")
    designer.on_map((7, 9))
    designer.click(bench.playtest.game)
    designer.play_keys("Down", "Down", "Left")
    assert designer.game.party().current_location == (8, 9)  # beside the well
    camera.take("tutorial-playing", window)
    designer.press("Ctrl+Shift+R")

    def want_a_ring(fields):
        with designer.answering(designer.entering("Ring")):
            designer.choose(fields["wants"].box, "New item")
        camera.take("tutorial-quest", window)

    designer.press("F7")
    add(designer, "Interior", BLUE_HOUSE, lambda fields: designer.choose(fields["key"].box, "Iron key"))
    add(
        designer, "Enemy", (5, 4), lambda f: designer.choose(f["reward"].form.editors["gives"].box, "The end")
    )
    designer.click_row(bench.maps, "First map")
    add(designer, "Quest", (8, 6), want_a_ring)

    proof = prove(designer)
    assert proof.verdict == "unfinishable" and proof.furthest.obstacles[0][0].endswith("Nothing gives Ring.")
    camera.take("tutorial-proof", window)
    add(designer, "Interior", RED_HOUSE)
    add(designer, "Chest", (3, 4))
    proof = prove(designer)
    assert proof.verdict == "finishable" and not find_problems(designer.project)
    needed = [step.split("“")[1].split("”")[0] for step in proof.walkthrough.steps if "“" in step]
    assert needed[:-1] == ["To House 2", "Chest", "To First map", "Elder", "Locked door"]
    designer.click_button(bench.panels["Prover"], "Close")

    designer.click_row(bench.maps, "First map")
    designer.press("F8")
    designer.double_click((12, 8))
    designer.choose(designer.field("pages", "control").box, "Wander")
    designer.add_command("Say")
    designer.type("Something growls in the blue house.")
    designer.wait_for_checks()
    camera.take("tutorial-script", window)

    designer.press("Ctrl+S")
    assert load(tmp_path / "My game") == designer.project
