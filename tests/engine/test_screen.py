"""Light, weather, parallaxes, pictures and animations, by the pixels that a player sees."""

import math
import random

import numpy as np
import pytest
from PIL import Image as Pillow
from PyQt6.QtGui import QPainter

from editor.analysis.checks import find_problems
from engine import OrderedPair, new_game, step
from engine.commands.animations import PlayAnimation
from engine.commands.atmosphere import (
    CarryLight,
    ChangeBattleBackground,
    ChangeDarkness,
    ChangeParallaxes,
    ChangeWeather,
    ShowBanner,
)
from engine.commands.party import Transfer
from engine.commands.pictures import ChangePicture, HidePicture, ShowPicture
from engine.commands.scenes import Fight
from engine.commands.stage import Fade, Flash, Pan, Shake, Tint
from engine.commands.switches import SetSwitch
from engine.model.actors import Marker
from engine.model.animations import Animation, AnimationFlash, AnimationSound, SheetFrames
from engine.model.atmosphere import Atmosphere, Parallax, Tone
from engine.model.lights import Light
from engine.model.media import Picture, Sound
from engine.model.scripts import Trigger
from engine.player.qt.art import blank_image
from engine.player.qt.painting import DrawListPainter
from engine.rules.entities.population import at_the_title
from engine.rules.reconcile import reconciled
from engine.scene.compose import Scene, camera_frame
from engine.scene.draw import Scatter, Text
from engine.scene.stage import shake_of
from engine.state.stage import Tween
from engine.storage.states import dump_state, load_state
from engine.storage.stripping.stripper import Stripper
from tests.kingdom import kingdom
from tests.worlds import SPRITE_COLOUR, E, Game, drawn_map, event, npc, place, png, world

pytestmark = pytest.mark.usefixtures("qapp")
WINDOW = OrderedPair(320, 240)
GRASS, RED, BLUE, BLACK = (0, 200, 0), (255, 0, 0), (0, 0, 255), (0, 0, 0)
CAVE = Atmosphere(darkness=100, darkness_colour="#000000")
LAMP = Light(radius=3, colour="#ffffff")
FIELD = ["@" + "." * 19, *["." * 20] * 14]


def staged(*script, rows=FIELD, **fields):
    """The script runs at once. The picture “flag” is 20 by 10: red at the left, and blue at the right."""
    flag = Pillow.new("RGB", (20, 10), RED)
    flag.paste(BLUE, (10, 0, 20, 10))
    events = (event((0, 0), Trigger.MAP_ENTRY, *script),) if script else ()
    project = world(*rows, events=events, **fields)
    project = project.evolve(assets=project.assets.set("assets/flag.png", png(flag)))
    return project.put(Picture(id="flag", name="Flag", art_path="assets/flag.png"))


def seen(game, seat=0, state=None):
    """Indexed by x and then y."""
    image = blank_image(*WINDOW)
    with QPainter(image) as painter:
        drawn = Scene().compose(game.project, state or game.state, WINDOW, seat)
        DrawListPainter().paint(painter, drawn, game.project.assets)
    pixels = np.frombuffer(image.constBits().asstring(image.sizeInBytes()), np.uint8)
    return pixels.reshape(240, 320, 4)[..., 2::-1].transpose(1, 0, 2).astype(int)


def on_cell(pixels, x, y):
    return tuple(pixels[x * 16 + 8, y * 16 + 8])


def area_of(pixels, colour):
    """Left, top, width and height of all that has that colour."""
    xs, ys = np.nonzero((pixels == colour).all(axis=2))
    return (xs.min(), ys.min(), np.ptp(xs) + 1, np.ptp(ys) + 1) if len(xs) else None


def items_of(game, kind):
    return [item for item in Scene().compose(game.project, game.state, WINDOW).items if type(item) is kind]


def with_lit_tile(project, light=LAMP):
    tileset = project.tilesets["tiles"]
    tiles = [tile.evolve(light=light) if tile.place == place("=") else tile for tile in tileset.tiles]
    return project.put(tileset.evolve(tiles=tuple(tiles)))


class TestLights:
    @pytest.mark.slow
    @pytest.mark.parametrize("wraps", ["never", "both_ways"])
    def test_exactly_the_ground_near_a_lamp_is_lit(self, wraps):
        chance = random.Random(wraps)
        for _ in range(6):
            rows = [["."] * 40 for _ in range(36)]
            lamps = [(chance.randrange(40), chance.randrange(36)) for _ in range(14)]
            for x, y in lamps:
                rows[y][x] = "="
            x, y = next(cell for cell in iter(lambda: (chance.randrange(40), 30), None) if cell not in lamps)
            rows[y][x] = "@"
            game = Game(with_lit_tile(staged(rows=list(map("".join, rows)), atmosphere=CAVE, wraps=wraps)))
            pixels, frame = seen(game), camera_frame(game.project, game.state)
            shifts = [(a, b) for a in (-40, 0, 40) for b in (-36, 0, 36)] if wraps != "never" else [(0, 0)]
            middles = [(x + a + 0.5, y + b + 0.5) for x, y in lamps for a, b in shifts]
            for x in range(3, 320, 9):
                for y in range(3, 240, 9):
                    far = min(math.dist(((frame.x + x) / 16, (frame.y + y) / 16), each) for each in middles)
                    assert far < 3.3 or not pixels[x, y].any()
                    assert far > 2 or pixels[x - 2 : x + 2, y - 2 : y + 2].max() > 35

    def test_lights_change_nothing_by_day(self):
        rows = ["@.=" + "." * 17, *FIELD[1:]]
        assert (seen(Game(with_lit_tile(staged(rows=rows)))) == seen(Game(staged(rows=rows)))).all()

    def test_a_page_a_sprite_and_the_party_carry_their_lights(self):
        actors = npc((10, 10), light=LAMP), npc((18, 2), name="other", sprite="fire")
        project = staged(CarryLight(light=LAMP), atmosphere=CAVE, actors=actors)
        game = Game(project.put(project.sprites["doll"].evolve(id="fire", light=LAMP))).wait(3)
        pixels = seen(game)
        assert min(on_cell(pixels, *cell)[1] for cell in ((10, 11), (18, 3), (0, 1))) > 120
        assert on_cell(pixels, 6, 1) == BLACK
        pixels = seen(game.walk(*[E] * 6))
        assert on_cell(pixels, 6, 1)[1] > 120 and on_cell(pixels, 0, 1) == BLACK

    def test_darkness_outdoors_spares_a_house_and_gives_way_to_the_maps_own(self):
        night = ChangeDarkness(darkness=100, colour="#000000", where="all_outdoors", seconds=0.5)
        game = Game(staged(night)).wait(17)
        assert 80 < on_cell(seen(game), 5, 5)[1] < 120
        assert on_cell(seen(game.wait(20)), 5, 5) == BLACK
        game.project = game.project.put(game.project.maps["here"].evolve(atmosphere=Atmosphere(indoors=True)))
        assert on_cell(seen(game), 5, 5) == GRASS
        day, back = (
            ChangeDarkness(darkness=0, seconds=0.2),
            ChangeDarkness(change="as_the_map_has_it", seconds=0.2),
        )
        game = Game(staged(day, back, atmosphere=CAVE)).wait(13)
        assert on_cell(seen(game), 5, 5)[1] > 180 and on_cell(seen(game.wait(20)), 5, 5) == BLACK


class TestPictures:
    def at(self, x=100, y=50, **fields):
        return ShowPicture(picture="flag", anchor="a_position", x=x, y=y, seconds=0, **fields)

    @pytest.mark.parametrize(
        ("fields", "red", "blue"),
        [
            ({}, (100, 50, 10, 10), (110, 50, 10, 10)),
            ({"x": "gold + 7 * 2"}, (14, 50, 10, 10), (24, 50, 10, 10)),
            ({"origin": "centre", "size": (200, 300)}, (80, 35, 20, 30), (100, 35, 20, 30)),
            ({"size": (-100, 100)}, (90, 50, 10, 10), (80, 50, 10, 10)),
            ({"angle": 90}, (90, 50, 10, 10), (90, 60, 10, 10)),
            ({"angle": 180, "origin": "bottom_right"}, (110, 50, 10, 10), (100, 50, 10, 10)),
        ],
    )
    def test_it_lies_where_it_is_put(self, fields, red, blue):
        pixels = seen(Game(staged(self.at(**fields))).wait(3))
        assert (area_of(pixels, RED), area_of(pixels, BLUE)) == (red, blue)

    def test_blend_and_tone(self):
        script = self.at(blend="add", number=1), self.at(y=100, number=2, tone=Tone(green=40, grey=100))
        pixels = seen(Game(staged(*script)).wait(3))
        assert tuple(pixels[105, 55]) == (255, 200, 0)
        assert np.abs(pixels[105, 105] - (77, 117, 77)).max() <= 2

    def test_numbers_order_pictures_and_tell_them_apart(self):
        script = (
            self.at(number=2),
            self.at(x=90, number=1),
            self.at(y=100, number=3),
            self.at(y=200, number=3),
        )
        pixels = seen(Game(staged(*script)).wait(3))
        assert [tuple(pixels[105, y]) for y in (55, 105, 205)] == [RED, GRASS, RED]
        back = ChangePicture(number=2, opacity=100, seconds=0)
        pixels = seen(Game(staged(*script, HidePicture(number=2, seconds=0), back)).wait(3))
        assert [tuple(pixels[105, y]) for y in (55, 205)] == [BLUE, RED]

    def test_changes_run_side_by_side(self):
        move = ChangePicture(anchor="a_position", x=200, y=50, easing="slow_start", wait=False)
        game = Game(staged(self.at(), move, ChangePicture(size=(100, 300), seconds=0.5)))
        game.until(lambda: game.seat.stage.pictures)
        began = game.seat.stage.pictures[0].place.began
        game.until(lambda: game.state.tick == began + 30)
        assert area_of(seen(game), RED) == (125, 50, 10, 30)

    def test_a_spin_stops_where_it_is(self):
        wait = ChangePicture(seconds=1)
        game = Game(staged(self.at(spin=90), wait, ChangePicture(spin=0, seconds=0))).wait(200)
        assert game.seat.stage.pictures[0].angle_at(game.state.tick) / 60 == pytest.approx(90, abs=2)

    def test_a_fade_covers_only_a_picture_that_asks_for_it(self):
        script = self.at(number=1), self.at(y=100, number=2, under_fades=True), Fade(seconds=0)
        assert area_of(seen(Game(staged(*script)).wait(3)), RED) == (100, 50, 10, 10)

    def test_a_missing_picture_is_a_fault_and_the_game_goes_on(self):
        game = Game(staged(ShowPicture(picture="gone"))).wait(5).walk(E)
        assert game.at == (1, 0) and "its picture no longer exists" in game.faults[0]


@pytest.mark.parametrize(
    ("easing", "quarters"),
    [
        ("steady", [400, 800, 1200]),
        ("slow_start", [100, 400, 900]),
        ("slow_end", [700, 1200, 1500]),
        ("slow_start_and_end", [200, 800, 1400]),
        ("at_the_end", [0, 0, 0]),
    ],
)
def test_easings(easing, quarters):
    tween = Tween.still(0).towards((1600,), 10, 40, easing)
    assert [tween.at(tick)[0] for tick in range(10, 60, 10)] == [0, *quarters, 1600]


def test_tints_and_tones_of_the_map_and_of_a_command_add_up():
    own = Atmosphere(tint="#ff80ff", tone=Tone(red=30))
    game = Game(
        staged(Tint(colour="#ffffff", tone=Tone(red=20, green=-10, blue=60), seconds=0), atmosphere=own)
    )
    assert on_cell(seen(game.wait(3)), 5, 5) == (50, 90, 60)


def test_a_flash_dies_away_and_a_steady_shake_does_not():
    game = Game(staged(Flash(colour="#ff0000", strength=100, seconds=1))).wait(31)
    assert np.abs(np.array(on_cell(seen(game), 5, 5)) - (127, 100, 0)).max() < 8
    assert on_cell(seen(game.wait(40)), 5, 5) == GRASS
    game = Game(staged(Shake(strength=8, speed=3, dies_down=False, seconds=2))).wait(3)
    shifts = [shake_of(game.seat.stage, tick) for tick in range(95, 135)]
    assert (min(shifts), max(shifts), shifts[-1]) == (-8, 8, 0)


def test_a_relative_pan_starts_from_the_camera_and_stops_at_the_edge():
    pans = [Pan(relative=True, by=by, seconds=0.5) for by in ((4, 2), (50, 0), (-20, -2))]
    game, corners = Game(staged(*pans, rows=["@" + "." * 39, *["." * 40] * 29])).wait(1), []
    game.until(lambda: game.seat.stage.pan.ticks)
    for _ in pans:
        pan = game.seat.stage.pan
        for ticks in (15, 30):
            game.until(lambda: game.state.tick >= pan.began + ticks)  # noqa: B023
            corners.append(camera_frame(game.project, game.state)[:2])
        game.wait(2)
    assert corners == [(32, 16), (64, 32), (192, 32), (320, 32), (160, 16), (0, 0)]
    assert game.seat.stage.pan.end == (0, 0)


@pytest.mark.parametrize("weather", ["rain", "storm", "snow"])
def test_weather_falls_as_thickly_as_it_is_strong(weather):
    def drops(game):
        return [point for scatter in items_of(game, Scatter) for point in scatter.points]

    own = Game(staged(atmosphere=Atmosphere(weather=weather, weather_strength=40)))
    stronger = Game(staged(ChangeWeather(weather=weather, strength=80, seconds=0))).wait(3)
    assert len(drops(stronger)) == pytest.approx(2 * len(drops(own)), abs=1) and len(drops(own)) > 40
    assert drops(own) != drops(own.wait(5))
    cleared = staged(ChangeWeather(weather="none", seconds=0), atmosphere=Atmosphere(weather=weather))
    assert not drops(Game(cleared).wait(3))


def test_a_parallax_repeats_scrolls_and_drifts_behind_the_tiles():
    rows = ["." * 20 + "@" + "." * 19, *[" " * 40] * 14]
    sky = Parallax(picture="flag", follows=(50, 0), drift=(-60, 0))
    game = Game(staged(rows=rows, atmosphere=Atmosphere(parallaxes=(sky,)))).wait(7)
    pixels, camera = seen(game), camera_frame(game.project, game.state).x
    assert [tuple(each) for each in pixels[:, 200]] == [
        RED if (x + camera // 2 + 7) % 20 < 10 else BLUE for x in range(320)
    ]
    assert tuple(pixels[4, 8]) == GRASS


def test_a_banner_names_a_map_and_a_changed_parallax_lasts_for_the_visit():
    fog = ChangeParallaxes(parallaxes=(Parallax(picture="flag", lies="over_the_map"),))
    named = Atmosphere(shows_name=True, shown_name="The Far Field")
    there = drawn_map(
        "..", name="there", atmosphere=named, markers=(Marker(id="in", name="", position=(0, 0)),)
    )
    game = Game(staged(fog, ChangePicture(seconds=0.1), Transfer(marker="in")).put(there)).wait(3)
    assert area_of(seen(game), GRASS) is None and not items_of(game, Text)
    assert items_of(game.wait(40), Text)[-1].text == "The Far Field"
    assert not game.state.scenery.parallaxes and not items_of(game.wait(200), Text)
    silent = staged(ShowBanner(change="stop_naming_maps"), Transfer(marker="in")).put(there)
    assert not items_of(Game(silent).wait(40), Text)


def animated(*script, **fields):
    animation = Animation(
        id="wave",
        name="Wave",
        frames=(SheetFrames(picture="flag", frame_size=(10, 10), seconds=0.5, offset=(0, 20)),),
        flashes=(AnimationFlash(colour="#ffffff", strength=100, starts=0.5, seconds=0.5),),
        sounds=(AnimationSound(sound="ding", starts=0.25),),
    )
    return staged(*script, **fields).put(animation, Sound(id="ding", name="Ding", path="assets/ding.wav"))


def test_an_animation_plays_its_parts_in_time_for_every_player_and_is_waited_for():
    script = PlayAnimation(animation="wave", who="npc"), SetSwitch(switch="lever")
    game = Game(animated(*script, actors=(npc((5, 5), sprite="doll"),)), seats=2)
    game.until(lambda: game.state.scenery.animations)
    assert area_of(seen(game, 1), RED) == (83, 103, 10, 10) and not game.seat.stage.cues
    assert area_of(seen(game.wait(16)), BLUE) == (83, 103, 10, 10)
    assert all(seat.stage.cues[-1].sound == "ding" for seat in game.state.seats)
    pixels = seen(game.wait(16))
    assert on_cell(pixels, 5, 5)[1] > 200 and on_cell(pixels, 6, 5) == GRASS and not game.state.switches
    assert on_cell(seen(game.wait(70)), 5, 5) == SPRITE_COLOUR
    assert game.state.switches["lever"] and not game.state.scenery.animations


def test_an_animation_that_is_deleted_while_it_plays_just_ends():
    game = Game(animated(PlayAnimation(animation="wave", on="a_cell"))).wait(5)
    game.project = game.project.evolve(animations={})
    game.state = reconciled(game.project, game.state)
    assert area_of(seen(game), RED) is None and not game.wait(2).state.scenery.animations


@pytest.mark.slow
def test_a_saved_game_and_an_export_show_the_same_at_every_tick():
    script = (
        ChangeDarkness(wait=False),
        ChangeWeather(weather="snow", wait=False),
        CarryLight(light=LAMP.evolve(flicker=50)),
        ChangeParallaxes(
            parallaxes=(Parallax(picture="flag", lies="over_the_map", opacity=20, drift=(9, 4)),)
        ),
        ShowPicture(picture="flag", spin=40),
        ChangePicture(anchor="top_left", tone=Tone(grey=100), easing="slow_end", wait=False),
        Tint(tone=Tone(grey=50), wait=False),
        ShowBanner(text="Dusk"),
        Flash(wait=False),
        PlayAnimation(animation="wave", who="@party"),
    )
    project = with_lit_tile(animated(*script, rows=["@..=" + "." * 16, *FIELD[1:]]))
    game, shipped, state = Game(project), Game(Stripper().game(project)), new_game(project)
    for _ in range(8):
        for _ in range(9):
            state = step(project, state)
        loaded = load_state(dump_state(state))
        assert loaded == state and not state.faults
        assert (seen(game, state=state) == seen(shipped, state=loaded)).all()


def test_missing_art_is_a_located_problem_and_in_play_a_fault_that_stops_nothing():
    sky = Atmosphere(parallaxes=(Parallax(picture="gone"),))
    project = animated(PlayAnimation(animation="wave"), SetSwitch(switch="lever"), atmosphere=sky)
    lacking = project.evolve(assets=project.assets.without("assets/flag.png"))
    game = Game(lacking).wait(10)
    assert area_of(seen(game), (0xE0, 0x40, 0xC8)) and game.wait(70).state.switches["lever"]
    assert game.faults[0] == "here, Parallaxes: its picture no longer exists"
    assert game.faults[1].endswith("Animation “Wave”: the file assets/flag.png is missing")
    wave = project.animations["wave"]
    too_long = project.put(wave.evolve(frames=(wave.frames[0].evolve(count=3),)))
    found = {problem.code: str(problem) for problem in find_problems(too_long)}
    assert "here" in found["broken-reference"] and "frame 3" in found["frames-outside-sheet"]
    assert "frames-outside-sheet" not in {problem.code for problem in find_problems(project)}


def test_the_first_map_is_named_only_once_the_title_is_left():
    game = Game(staged(atmosphere=Atmosphere(shows_name=True)))
    game.state = at_the_title(game.state)
    game.wait(300).choose("New game").wait(30)
    assert items_of(game, Text)[-1].text == "here"


def test_a_changed_battle_background_shows_in_the_next_battle():
    script = ChangeBattleBackground(picture="face"), Fight(troop="slime")
    game = Game(kingdom("@.", events=(event((0, 0), Trigger.MAP_ENTRY, *script),)))
    assert game.until(lambda: game.seat.battle).seat.battle.background == "face"
