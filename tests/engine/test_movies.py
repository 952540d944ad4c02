"""Movies, and sounds in MP4."""

import random
from pathlib import Path

import pytest
from PyQt6.QtGui import QImage, QPainter

from editor.analysis.checks.codes import references
from editor.analysis.checks.survey import Survey
from editor.analysis.prover.proof import prove
from editor.document.edits.media_edits import add_sound
from editor.media.media_files import decode_sound
from engine import OrderedPair
from engine.commands.dialogue import Say
from engine.commands.endings import Ending
from engine.commands.movies import PlayMovie
from engine.model.containers import tracks_of
from engine.model.sound_headers import sound_length
from engine.player.qt.decoding import SoundDecoder
from engine.player.qt.painting import DrawListPainter
from engine.rules.reconcile import reconciled
from engine.scene.compose import Scene
from engine.scene.sounds import soundtrack
from engine.storage.errors import FileError
from engine.storage.states import dump_state, load_state
from engine.storage.stripping.sounds import bare_sound
from engine.storage.stripping.stripper import Stripper
from tests.kingdom import kingdom
from tests.media import encoded, with_movie
from tests.worlds import Game, event

MOVIES = ("red-blue.webm", "red-blue.mp4")
FILES = (*MOVIES, "tone.m4a")


def cinema(name=MOVIES[0], can_skip=True):
    script = PlayMovie(movie="film", can_skip=can_skip), Say(text="After"), Ending()
    return with_movie(kingdom("@.", events=(event((0, 0), "action", *script),)), name)


@pytest.mark.parametrize(
    ("name", "role", "loop"),
    [(MOVIES[0], "movie", (0, 0)), (MOVIES[1], "movie", (0, 0)), ("tone.m4a", "music", (6000, 18000))],
)
def test_a_file_is_added_as_what_it_holds(name, role, loop):
    (record,) = add_sound(kingdom("@"), decode_sound(Path("a.ogg"), encoded(name)), "music").records
    assert (record.role, Path(record.path).suffix) == (role, Path(name).suffix)
    assert (record.loop_start, record.loop_end) == loop


@pytest.mark.parametrize(("name", "codec"), [(MOVIES[0], b"V_VP8"), (MOVIES[1], b"avc1")])
def test_a_movie_that_cannot_play_is_refused_reported_and_passed_over(name, codec):
    for content in (encoded(name)[:-200], encoded(name).replace(codec, codec[:-1] + b"7")):
        with pytest.raises(FileError, match="not a movie in WebM"):
            decode_sound(Path(name), content)
        project = cinema(name)
        project = project.evolve(assets=project.assets.set(f"assets/{name}", content))
        assert any(f"assets/{name} is damaged" in p.message for p in references.check(Survey(project)))
        game = Game(project).act()
        assert game.page == "After" and f"assets/{name} is damaged" in game.faults[0]


@pytest.mark.parametrize("name", FILES)
def test_damage_never_raises(name):
    chance = random.Random(name)
    for _ in range(150):
        content = bytearray(encoded(name))
        for _ in range(4):
            content[chance.choice((1, -1)) * chance.randrange(900)] = chance.randrange(256)
        if tracks := tracks_of(bytes(content)):
            assert tracks.seconds > 0 and len(bare_sound(bytes(content))) == len(content)


@pytest.mark.slow
@pytest.mark.parametrize("name", FILES)
def test_an_exported_file_has_no_tags_and_the_length_that_ffmpeg_finds(name, qtbot):
    bare = bare_sound(encoded(name))
    assert b"Secret" in encoded(name) and b"Secret" not in bare
    decoder, length = SoundDecoder(), sound_length(bare)
    sound = decoder.decoded(name, bare, length)
    qtbot.waitUntil(lambda: sound.is_whole)
    assert len(sound) / sound.rate == pytest.approx(length.seconds, abs=0.06)


@pytest.mark.parametrize(("can_skip", "ticks"), [(True, 60), (False, 150)])
def test_a_movie_holds_the_script_until_it_ends_or_is_skipped(can_skip, ticks):
    game = Game(cinema(can_skip=can_skip)).act().wait(29)
    game.state = reconciled(game.project, load_state(dump_state(game.state)))
    (heard,) = soundtrack(game.project, game.state).tracks.values()
    assert heard.position == pytest.approx(0.5, abs=0.02)
    while game.page != "After":
        game.wait(action=True)
    assert game.state.tick == pytest.approx(ticks, abs=4)
    assert not soundtrack(game.project, game.state).tracks


@pytest.mark.slow
def test_the_prover_sits_through_it():
    assert prove(cinema(can_skip=False)).verdict == "finishable"


@pytest.mark.slow
@pytest.mark.parametrize("name", MOVIES)
def test_the_desktop_shows_the_frame_of_the_tick_also_after_a_rewind(name, qtbot):
    game, painter = Game(Stripper().game(cinema(name))).act(), DrawListPainter()
    early, late = game.wait(10).state, game.wait(100).state

    def colour(state):
        image = QImage(320, 240, QImage.Format.Format_RGB32)
        with QPainter(image) as pen:
            painter.paint(
                pen, Scene().compose(game.project, state, OrderedPair(320, 240)), game.project.assets
            )
        return [channel > 200 for channel in image.pixelColor(160, 120).getRgb()[:3]]

    for state, wanted in ((early, [1, 0, 0]), (late, [0, 0, 1]), (early, [1, 0, 0])):
        qtbot.waitUntil(lambda state=state, wanted=wanted: colour(state) == wanted)
