"""Windows that fill the screen or show the map through, outlined text, large portraits, and menu sounds."""

import pytest
from PIL import Image as Sheet

from engine.commands.animations import PlayAnimation
from engine.commands.dialogue import Say
from engine.commands.members import ChangeHp
from engine.commands.party import ChangeItems
from engine.model.animations import Animation, AnimationSound
from engine.model.dialogue_style import DialogueSettings
from engine.model.font import text_width
from engine.model.geometry import OrderedPair
from engine.model.media import Mix, Picture, Sound, SystemSounds, WindowSkin
from engine.scene.compose import Scene
from engine.scene.draw import Box, Image, Text
from engine.scene.hud import SHADOW
from tests.kingdom import running
from tests.worlds import png

SCREEN = OrderedPair(816, 624)
PATH = "assets/skin.png"


def dressed(game, **skin):
    pictures = Picture(id="skin", name="", role="window_skin", art_path=PATH)
    project = game.project.put(pictures)
    project = project.evolve(assets=project.assets.set(PATH, png(Sheet.new("RGB", (192, 192)))))
    game.project = project.with_settings(screen_pixels=SCREEN, skin=WindowSkin(picture="skin", **skin))
    return game


def drawn(game, kind):
    return [
        item for item in Scene().compose(game.project, game.state, SCREEN).items if isinstance(item, kind)
    ]


@pytest.mark.parametrize(("fills", "width"), [(False, 608), (True, 775)])
def test_the_box_fills_the_screen_and_its_frame_has_no_gaps(fills, width):
    game = dressed(running(Say(text="Hello")), fills_screen=fills).wait(60)
    left, middle, right = [each.target for each in drawn(game, Image) if each.source[:2] >= (96, 0)][:3]
    assert (left.right, middle.right, right.right - left.x) == (middle.x, right.x, width)


def test_a_menu_that_fills_the_screen_is_clicked_where_it_is_drawn():
    game = dressed(running(), fills_screen=True).cancel()
    shown = Scene().compose(game.project, game.state, SCREEN)
    for spot in (each for each in shown.hotspots if getattr(each, "entry", None) is not None):
        label = game.listing.entries[spot.entry].label
        text = next(each for each in reversed(shown.items) if isinstance(each, Text) and each.text == label)
        assert spot.rect.holds((text.x + text_width(label) * text.scale, text.y + 6 * text.scale))
    assert any(getattr(each, "entry", None) for each in shown.hotspots)


def test_only_the_inside_lets_the_map_through_which_is_dimmed_under_a_menu():
    game = dressed(running(), opacity=75)
    boxes = len(drawn(game, Box))
    pieces = [each for each in drawn(game.cancel(), Image) if each.art_path == PATH]
    assert {(each.source.x < 96, each.opacity) for each in pieces} == {(True, 0.75), (False, 1)}
    assert drawn(game, Box)[boxes].rect == (0, 0, *SCREEN)


@pytest.mark.parametrize(("outlines", "places"), [(False, 1), (True, 8)])
def test_text_has_a_shadow_or_an_outline(outlines, places):
    *behind, text = drawn(dressed(running(Say(text="Hello")), outlines_text=outlines).wait(60), Text)
    assert len({(each.x, each.y) for each in behind if each.colour == SHADOW} - {text[1:3]}) == places


@pytest.mark.parametrize(("lines", "side"), [(3, 40), (4, 54), (8, 80)])
def test_a_portrait_grows_as_far_as_the_box_allows_and_text_keeps_clear_of_it(lines, side):
    game = dressed(running(Say(text="Wait"), Say(text="i" * 300, portrait="face")))
    project = game.project.put(Picture(id="face", name="", role="portrait", art_path=PATH, size=(9, 9)))
    game.project = project.with_settings(dialogue=DialogueSettings(lines=lines, portrait_size=80))
    game.wait(60).act().wait(300)
    (face,) = [each.target for each in drawn(game, Image) if each.source == (0, 0, 9, 9)]
    assert face.width == 2 * side
    assert all(face.right < each.x <= 712 - 2 * text_width(each.text) for each in drawn(game, Text))


@pytest.mark.parametrize(
    ("sound", "choices"),
    [("equip", ("Equipment", "Bo", "Weapon", "Sword")), ("use_item", ("Items", "Potion", "Ada"))],
)
def test_the_menu_has_sounds_for_what_is_done_in_it(sound, choices):
    game = running(ChangeHp(amount=-9), ChangeItems(item="sword"), ChangeItems(item="potion"))
    project = game.project.put(Sound(id="clink", name="", path="assets/clink.wav"))
    game.project = project.with_settings(sounds=SystemSounds(**{sound: "clink"}))
    assert [cue.sound for cue in game.cancel().choose(*choices).seat.stage.cues] == ["clink"]


def test_an_animation_plays_a_sound_with_its_own_mix():
    game = running(Say(text="Look"), PlayAnimation(animation="ring"))
    ring = Animation(id="ring", name="", sounds=(AnimationSound(sound="clink", volume=50, pitch=80, pan=-9),))
    game.project = game.project.put(ring, Sound(id="clink", name="", path="assets/clink.wav"))
    game.read()
    assert [cue.mix for cue in game.wait(5).seat.stage.cues if cue.sound == "clink"] == [Mix(50, 80, -9)]
