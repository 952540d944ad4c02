"""An RPG Maker game's pictures, sounds and animations."""

import random

import pytest
from PIL import Image

from editor.formats.report import Report
from editor.formats.rpgmaker.art import Animations, GameArt, Sounds
from editor.formats.rpgmaker.art.files import ENCRYPTED, MISSING
from editor.formats.rpgmaker.conversion import Conversion
from editor.formats.rpgmaker.documents import AudioData
from editor.formats.rpgmaker.game_folder import MISSPELLED, GameFolder
from editor.media.media_files import is_whole
from engine.model.media import PLAIN_MIX
from engine.model.project import Project
from engine.scene.animations import AnimationTarget, animation_items
from engine.scene.draw import Rect
from engine.scene.sounds import sounding
from engine.storage.progress import no_progress
from tests.formats.rpgmaker.games import write_game
from tests.media import silence
from tests.worlds import png


def image(width, height, colour="red"):
    return png(Image.new("RGB", (width, height), colour))


class Importing:
    def __init__(self, root, **game):
        self.conversion = Conversion(
            GameFolder(write_game(root, **game), Report()), Project.empty(), no_progress
        )
        self.art, self.sounds, self.animations = map(self.conversion.shared, (GameArt, Sounds, Animations))
        self.report, self.assets = self.conversion.report, self.conversion.assets

    def __getitem__(self, key):
        return next(record for record in self.conversion.records.values() if record.id == key)

    @property
    def project(self):
        return Project.empty().put(*self.conversion.records.values()).evolve(assets=self.assets)


def test_sprites_are_cut_by_their_marks(tmp_path):
    sheets = {"Folk": image(576, 384), "!$Gate": image(432, 384), "$Gate": image(144, 192)}
    game = Importing(tmp_path, files={f"img/characters/{name}.png": art for name, art in sheets.items()})
    folk, gate = game[game.art.sprite("Folk", 5)], game[game.art.sprite("!$Gate", 3)]
    assert (folk.name, folk.origin, folk.frame_size, folk.lift, folk.sinks) == (
        "Folk 6",
        (144, 192),
        (48, 48),
        6,
        True,
    )
    assert (gate.name, gate.origin, gate.frame_size, gate.lift, gate.sinks) == (
        "!$Gate",
        (0, 0),
        (144, 96),
        0,
        False,
    )
    assert game.art.sprite("!$Gate", 0) == gate.id != game.art.sprite("$Gate", 0)
    assert game.art.sprite("", 0) is None


def test_faces_and_icons_share_their_sheets_and_unused_art_stays_behind(tmp_path):
    files = {"img/faces/Folk.png": image(576, 288), "img/system/IconSet.png": image(512, 64)}
    game = Importing(tmp_path, files=files | {"img/faces/Spare.png": image(576, 288, "blue")})
    assert [game[game.art.face("Folk", n)].origin for n in (0, 6)] == [(0, 0), (288, 144)]
    assert (game[game.art.icon(17)].origin, game[game.art.icon(17)].size) == ((32, 32), (32, 32))
    assert game.art.icon(0) is game.art.icon(32) is None
    assert sorted(game.assets.values()) == sorted(files.values())


@pytest.mark.parametrize(("side_view", "colour"), [(False, "red"), (True, "blue")])
def test_an_enemy_is_taken_from_the_folder_of_the_view(tmp_path, side_view, colour):
    files = {"img/enemies/Bat.png": image(9, 9), "img/sv_enemies/Bat.png": image(9, 9, "blue")}
    game = Importing(tmp_path, system={"optSideView": side_view}, files=files)
    assert game.assets[game[game.art.enemy("Bat")].art_path] == image(9, 9, colour)


def test_a_background_has_its_walls_over_its_floor(tmp_path):
    files = {"img/battlebacks1/Cave.png": image(9, 9), "img/battlebacks2/Cave.png": image(9, 9, "blue")}
    game = Importing(tmp_path, files=files)
    both = game[game.art.battle_background("Cave", "Cave")]
    assert [game.assets[each.art_path] for each in (both, game[both.overlay])] == list(files.values())
    assert game.art.battle_background("", "Cave") == both.overlay


@pytest.mark.parametrize(
    ("is_mz", "side_view", "art", "origin", "size"),
    [
        (False, True, (1000, 740), (92, 116), (816, 624)),
        (False, False, (1000, 740), (92, 0), (816, 624)),
        (False, True, (500, 370), (0, 0), None),
        (True, True, (1000, 740), (92, 116), (816, 624)),
        (True, True, (500, 370), (46, 58), (408, 312)),
    ],
)
def test_a_battle_shows_the_same_part_of_its_background(tmp_path, is_mz, side_view, art, origin, size):
    files = {f"img/battlebacks{layer}/Cave.png": image(*art) for layer in (1, 2)}
    system = {"optSideView": side_view} | ({"advanced": {}} if is_mz else {})
    game = Importing(tmp_path, system=system, files=files)
    floor = game[game.art.battle_background("Cave", "Cave")]
    assert [(each.origin, each.size) for each in (floor, game[floor.overlay])] == [(origin, size)] * 2


def test_missing_damaged_and_wrongly_cased_files_are_each_reported_once(tmp_path):
    game = Importing(
        tmp_path, files={"img/pictures/cut.png": image(99, 99)[:-40], "img/Pictures2/a.png": b""}
    )
    (tmp_path / "img/pictures/SKY.png").write_bytes(image(4, 4))
    paths = [game[game.art.picture(name)].art_path for name in ("gone", "cut", "Sky") * 2]
    assert [path in game.assets for path in paths[:3]] == [False, False, True]
    (cut,) = map(str, game.report.refused)
    assert "cut.png" in cut and "damaged" in cut
    assert game.report.notes() == {
        MISSING: ["img/pictures/gone.png"],
        MISSPELLED: ["img/pictures/SKY.png, which the game calls img/pictures/Sky.png"],
    }


def test_encrypted_files_get_whole_placeholders_and_one_message(tmp_path):
    names = ("img/characters/A.rpgmvp", "img/faces/A.png_", "audio/se/A.ogg_", "audio/bgm/A.rpgmvm")
    game = Importing(tmp_path, files=dict.fromkeys(names, b"secret"))
    assert game[game.art.sprite("A", 7)].frame_size == (48, 48)
    game.art.face("A", 0)
    for role in ("effect", "music"):
        game.sounds.sound(role, AudioData(name="A"))
    assert len(game.assets) == 4
    assert all(is_whole(path, content) and b"secret" not in content for path, content in game.assets.items())
    assert (game.report.lines(), game.report.refused) == ([ENCRYPTED], [])


@pytest.mark.parametrize("volume", [0, 20, 50, 90, 95, 100])
def test_a_sound_is_as_loud_as_in_the_original(tmp_path, volume):
    game = Importing(tmp_path, files={"audio/se/Bell.ogg": silence(1)})
    audio = AudioData(name="Bell", volume=volume, pitch=80, pan=-20)
    key, mix = game.sounds.mixed("effect", audio)
    for heard in (sounding(game[key], mix), sounding(game[game.sounds.sound("effect", audio)], PLAIN_MIX)):
        assert (heard.gain, heard.speed, heard.pan) == (pytest.approx(volume / 100, abs=0.012), 0.8, -0.2)
    assert len(game.assets) == 1


_SHEET = png(Image.new("1", (960, 768)))


def _random_frames(rng):
    frames, cells = [], [[rng.randrange(3), 0, 0, 100, 0, 0, 255, 1] for _ in range(4)]
    for _ in range(12):
        for cell in cells:
            cell[0] = rng.choice([cell[0], cell[0] + 1, cell[0] + 1, rng.randrange(3), 100, -1])
            if rng.random() < 0.2:
                cell[1:6] = rng.randint(-99, 99), rng.randint(-99, 99), rng.choice([50, 200]), 45, 1
        frames.append([list(cell) for cell in cells[: rng.randint(2, 4)]])
    return frames


@pytest.mark.parametrize("seed", range(8))
def test_every_tick_of_an_animation_shows_the_cells_of_its_frame_in_their_order(tmp_path, seed):
    frames = _random_frames(random.Random(seed))
    row = {"frames": frames, "animation1Name": "A", "animation2Name": "B", "position": 1}
    files = {"img/animations/A.png": _SHEET, "img/animations/B.png": _SHEET + b" "}
    game = Importing(tmp_path, animations=[row], files=files)
    animation, project = game[game.animations.animation(1)], game.project
    assert len(animation.frames) < sum(cell[0] >= 0 for cells in frames for cell in cells)
    for tick in range(4 * len(frames)):
        shown = animation_items(
            project, animation, tick, AnimationTarget(Rect(0, 0, 0, 0), 48), Rect(0, 0, 9, 9)
        )
        assert [(each.art_path[-5], each.source[:2], each.target[:3], each.angle) for each in shown] == [
            ("ab"[n // 100], (n % 5 * 192, n % 100 // 5 * 192), (x - side // 2, y - side // 2, side), angle)
            for n, x, y, size, angle, *_ in frames[tick // 4]
            for side in [192 * size // 100]
            if n >= 0
        ]


def test_an_animation_keeps_its_flashes_and_sounds(tmp_path):
    timing = {"frame": 3, "flashScope": 2, "flashColor": [255, 0, 16, 153], "flashDuration": 6}
    row = {
        "frames": [[]] * 5,
        "timings": [timing | {"se": {"name": "Bell", "pitch": 150}}, timing | {"frame": 5}],
    }
    game = Importing(tmp_path, animations=[row], files={"audio/se/Bell.ogg": silence(1)})
    animation = game[game.animations.animation(1)]
    ((flash,), (sound,)) = animation.flashes, animation.sounds
    assert (flash.starts, flash.seconds, flash.covers, flash.colour, flash.strength) == (
        0.2,
        0.4,
        "the_screen",
        "#ff0010",
        60,
    )
    assert (sound.starts, sound.pitch, game[sound.sound].name) == (0.2, 150, "Bell")
    assert game.animations.animation(2) is None


@pytest.mark.slow
@pytest.mark.parametrize(
    ("row", "sheet"),
    [
        ({"effectName": "SlashFire"}, "Fire"),
        ({"effectName": "x1", "name": "Big slash"}, "Slash"),
        ({"effectName": "x1", "soundTimings": [{"se": {"name": "Ice4"}}]}, "Ice"),
    ],
)
def test_an_effekseer_effect_gets_the_nearest_of_ours(tmp_path, row, sheet):
    game = Importing(tmp_path, animations=[row])
    picture = game[game[game.animations.animation(1)].frames[0].picture]
    assert picture.name == f"{sheet} frames" and picture.art_path in game.assets
