import itertools

import pytest
from PyQt6.QtCore import Qt
from PyQt6.QtGui import QPainter

from engine import Input, OrderedPair
from engine.commands.dialogue import Say
from engine.model.maps import Depth
from engine.model.settings import PassabilityLevel
from engine.model.tiles import AnimationFrame
from engine.player.keypad import Keypad
from engine.player.qt.art import blank_image
from engine.player.qt.painting import DrawListPainter
from engine.player.qt.widget import GameWidget
from engine.scene.compose import Scene
from engine.scene.draw import Art, Text
from tests.worlds import SPRITE_COLOUR, TILES, E, Game, N, event, layer, place, session_of, world


def draw_list(game, window=(320, 240)):
    return Scene().compose(game.project, game.state, OrderedPair(*window))


def picture(game, window=(320, 240)):
    image = blank_image(*window)
    with QPainter(image) as painter:
        DrawListPainter().paint(painter, draw_list(game, window), game.project.assets)
    return image


def figure(game, window=(320, 240)):
    arts = (item for item in draw_list(game, window).items if isinstance(item, Art))
    return next(art for art in arts if art.batch.blits[0].art_path == "assets/doll.png")


@pytest.mark.parametrize(
    ("window", "screen"),
    [((1000, 750), (20, 15, 960, 720)), ((639, 900), (159, 330, 320, 240)), ((200, 100), (0, 0, 200, 100))],
)
def test_the_scale_is_whole_and_the_screen_centred(window, screen):
    assert draw_list(Game(world("@")), window).screen == screen


def test_enlarged_pixels_stay_crisp():
    image = picture(Game(world("@" + "." * 19, *["." * 20] * 14)), (960, 720))
    assert [image.pixelColor(48 + x, 1).getRgb()[:3] for x in range(7)] == [(255,) * 3] * 3 + [
        (0,) * 3
    ] * 3 + [TILES["."][0]]


def test_walking_is_even_and_alternates_feet():
    game = Game(world("@..." + "." * 16))
    figures = [figure(game.wait(direction=E), (960, 720)) for _ in range(24)]
    assert {b.x - a.x for a, b in itertools.pairwise(figures)} == {4}
    assert [frame for frame, _ in itertools.groupby(f.batch.blits[0].source[:2] for f in figures)] == [
        (32, 32),
        (16, 32),
        (0, 32),
        (16, 32),
    ]


@pytest.mark.slow
def test_the_camera_follows_up_to_the_edge_of_the_map():
    game = Game(world("@" + "." * 59))
    assert [figure(game.walk(*[E] * steps)).x for steps in (0, 20, 20, 19)] == [0, 152, 152, 304]


@pytest.mark.parametrize(
    ("depth", "covered"),
    [(Depth.BELOW_ACTORS, False), (Depth.AMONG_ACTORS, False), (Depth.ABOVE_ACTORS, True)],
)
def test_only_a_layer_above_covers_the_party_on_its_cell(depth, covered):
    image = picture(Game(world("@", over=[layer("*", name="over", depth=depth)])))
    assert image.pixelColor(160, 120).getRgb()[:3] == (TILES["*"][0] if covered else SPRITE_COLOUR)


def test_a_tile_among_the_actors_covers_who_stands_behind_it():
    tall = layer(" ", "*", name="over", depth=Depth.AMONG_ACTORS, offset=(0, -8))
    assert picture(Game(world("@", ".", over=[tall]))).pixelColor(160, 116).getRgb()[:3] == TILES["*"][0]


def test_tiles_animate():
    project = world("@~")
    tileset = project.tilesets["tiles"]
    frames = tuple(AnimationFrame(place=place(symbol), milliseconds=100) for symbol in "#L")
    game = Game(project.put(tileset.evolve(tiles=(tileset.stored(place("~")).evolve(animation=frames),))))
    seen = [picture(game.wait(ticks)).pixelColor(170, 120).getRgb()[:3] for ticks in (0, 6, 6)]
    assert seen == [TILES[symbol][0] for symbol in "#L#"]


def test_the_party_takes_a_levels_sprite_and_sprites_scale_with_the_cells():
    project = world("@~", power=1, cell_size=(32, 32))
    boat = project.sprites["doll"].evolve(id="boat", origin=(0, 100))
    game = Game(
        project.put(boat).with_settings(
            levels=(PassabilityLevel(value=1, name="", colour="#000000", sprite="boat"),)
        )
    )
    assert figure(game).batch.blits[0][1:3] == ((16, 0, 16, 16), (0, 0, 32, 32))
    assert figure(game.walk(E)).batch.blits[0].source == (16, 132, 16, 16)


def test_the_dialogue_box_types_its_text_out(qapp):
    game = (
        Game(world("@", events=(event((0, 0), "action", Say(text="Hello 漢字", speaker="Bo")),))).act().wait()
    )
    assert {item.text for item in draw_list(game).items if isinstance(item, Text)} == {"Bo", "He"}
    assert picture(game) != picture(game.wait(9))


def test_a_quick_tap_waits_for_the_step_to_end_and_counts_once():
    keypad = Keypad()
    keypad.press(N)
    keypad.release(N)
    keypad.press("action")
    assert [keypad.sample(ready) for ready in (False, True, True, True)] == [
        Input(),
        Input(direction=N),
        Input(action=True),
        Input(),
    ]


@pytest.mark.slow
def test_the_widget_walks_while_a_key_is_held_and_no_key_sticks(qtbot):
    widget, session = GameWidget(), session_of(world("@" + "." * 200))
    qtbot.addWidget(widget)
    with qtbot.waitActive(widget):
        widget.show()
    widget.play(session)
    qtbot.keyPress(widget, Qt.Key.Key_Right)
    qtbot.waitUntil(lambda: session.state.party().current_location.x >= 2)
    widget.clearFocus()
    stopped = session.state
    qtbot.waitUntil(lambda: session.state.tick > stopped.tick + 30)
    assert session.state.party().current_location == stopped.party().current_location
    widget.stop()


def test_tiles_are_drawn_anew_only_when_an_edit_changes_their_looks():
    game, scene = Game(world("@.")), Scene()
    (tileset,) = game.project.tilesets.values()

    def ground(edited):
        items = scene.compose(game.project.put(edited), game.state, OrderedPair(320, 240)).items
        return next(item.batch for item in items if isinstance(item, Art))

    first = ground(tileset)
    assert ground(tileset.evolve(tiles=tuple(t.evolve(passability=1) for t in tileset.tiles))) is first
    assert ground(tileset.evolve(offset=(3, 0))).bounds == first.bounds.moved(3, 0)
