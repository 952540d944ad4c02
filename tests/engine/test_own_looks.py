"""Parked vehicles' sprites, balloon sheets, overlays, choices with no default, and text at any height."""

import pytest
from PIL import Image as Pixels

from engine import OrderedPair
from engine.commands.dialogue import Choose, Option, Say
from engine.commands.entities import ShowBalloon
from engine.commands.party import Board
from engine.commands.scenes import Fight
from engine.commands.stage import Pan
from engine.commands.switches import SetSwitch, SetVariable
from engine.commands.walkers import ChangeSprite
from engine.model.actors import Vehicle
from engine.model.fields import THE_PARTY
from engine.model.markup import pieces_of
from engine.model.media import Picture, WindowSkin
from engine.model.typesetting import typeset
from engine.rules.entities.population import at_the_title
from engine.scene.compose import Scene, camera_frame
from engine.scene.draw import Art, Image, Text
from engine.scene.marked_text import set_lines
from engine.storage.stripping.stripper import Stripper
from tests.clicker import Clicker
from tests.engine.test_appearance import drawn
from tests.kingdom import kingdom, running
from tests.worlds import E, Game, N, S, event, npc, png


def with_picture(project, name, size=(32, 24), **fields):
    path = f"assets/{name}.png"
    project = project.evolve(assets=project.assets.set(path, png(Pixels.new("RGB", size))))
    return project.put(Picture(id=name, name=name, art_path=path, **fields))


def test_a_parked_vehicle_has_its_changed_sprite_until_it_gets_its_own_back():
    boat = npc((3, 0), sprite="doll", script=(Board(vehicle="raft"),))
    events = (
        event((0, 0), "action", ChangeSprite(of="vehicle", vehicle="raft", sprite="wreck")),
        event((1, 0), "enter", ChangeSprite(of="vehicle", vehicle="raft"), name="back"),
    )
    project = with_picture(
        kingdom("@..~.", events=events, actors=(boat, npc((4, 0), name="man", sprite="doll"))),
        "wreck",
        (48, 64),
    )
    wreck = project.sprites["doll"].evolve(id="wreck", art_path="assets/wreck.png")
    game = Game(project.put(wreck, Vehicle(id="raft", name="Raft")))

    def wrecks():
        return sum(blit.art_path == wreck.art_path for art in drawn(game, Art) for blit in art.batch.blits)

    assert [wrecks(), game.act().wait(2) and wrecks(), game.walk(E).wait(2) and wrecks()] == [0, 1, 0]


@pytest.mark.parametrize(
    ("sign", "top"), [("surprise", 0), ("heart", 48), ("sleep", 144), ("own_1", 160), ("own_2", None)]
)
def test_a_balloon_sheet_plays_the_row_of_the_sign(sign, top):
    project = kingdom("@..", events=(event((0, 0), "action", ShowBalloon(who=THE_PARTY, sign=sign)),))
    project = with_picture(project, "signs", (128, 176)).with_settings(skin=WindowSkin(balloons="signs"))
    game, seen = Game(Stripper().game(project)).act(), []
    for _ in range(12):
        seen += [each.source for each in drawn(game, Image)]
        game.wait(7)
    frames = [] if top is None else [(left, top, 16, 16) for left in range(0, 128, 16)]
    assert list(dict.fromkeys(seen)) == frames


def test_an_overlay_lies_over_the_title_and_a_battle_also_in_an_export():
    project = kingdom(
        "@..",
        events=(event((0, 0), "action", Fight(troop=next(iter(kingdom("@").troops)))),),
        battle_background="floor",
    )
    project = with_picture(project, "floor", role="background", overlay="walls")
    project = with_picture(project, "walls", role="background", overlay="floor")
    game = Game(Stripper().game(project.with_settings(title_picture="floor")))
    start, both = game.state, ["assets/floor.png", "assets/walls.png"]
    assert [each.art_path for each in drawn(game.act().wait(60), Image)][:2] == both
    game.state = at_the_title(start)
    assert [each.art_path for each in drawn(game, Image)] == both
    assert game.project.assets.keys() >= set(both)


def undecided():
    options = (Option(text="Yes"), Option(text="No", script=(SetSwitch(switch="lever"),)))
    return running(Choose(options=options, starts_on=0)).wait(2)


@pytest.mark.parametrize(("way", "is_no"), [(S, False), (N, True)])
def test_with_no_default_the_action_key_waits_for_an_arrow(way, is_no):
    game = undecided().act().act()
    assert len({each.colour for each in drawn(game, Text)}) == 2  # the usual one and its shadow
    game.wait(direction=way).act().wait(2)
    assert not game.seat.menus and bool(game.state.switches.get("lever")) == is_no


def test_with_no_default_cancelling_and_a_tap_still_choose():
    assert undecided().cancel().wait(2).state.switches.get("lever")
    clicker = Clicker.of(undecided(), touch=True)
    clicker.click("No")
    assert clicker.session.state.switches.get("lever")


@pytest.mark.parametrize(
    ("text", "pages"),
    [
        ("[row 20]a\nb\nc", [[("a", 20), ("b", 34)], [("c", 0)]]),
        ("a[row 30]b[row 5]c", [[("a", 0), ("b", 30), ("c", 5)]]),
        ("a\n[row 999]b", [[("a", 0), ("b", 42)]]),
        ("a\n\n[row 7]b", [[("a", 0)], [("b", 7)]]),
    ],
)
def test_a_row_starts_a_line_at_that_height_within_the_box(text, pages):
    found = [
        list(zip(lines, (line.top for line in set_lines(lines, marks, (), None, 288, 1)), strict=True))
        for lines, marks in zip(*typeset(pieces_of(text), 288, 4, None), strict=True)
    ]
    assert found == pages


def test_a_row_is_drawn_there():
    tops = {each.text: each.y for each in drawn(running(Say(text="a[row 5]b")).wait(20), Text)}
    assert tops["b"] - tops["a"] == 10


def test_a_screen_in_pixels_is_that_large_and_formulas_and_pans_go_by_it():
    def at_the_start(*script):
        project = kingdom("@" + "." * 39, events=(event((0, 0), "action", *script),))
        return Game(project.with_settings(screen_pixels=(424, 250))).act().wait(5)

    game = at_the_start(SetVariable(variable="count", value="formula", formula="party.screen_y"))
    assert Scene().compose(game.project, game.state, OrderedPair(900, 500)).screen == (26, 0, 848, 500)
    assert game.state.variables["count"] == (250 + 16) // 2
    for cells, left in ((2, 32), (30, 40 * 16 - 424)):
        game = at_the_start(Pan(relative=True, by=(cells, 0), seconds=0))
        assert camera_frame(game.project, game.state).x == left
