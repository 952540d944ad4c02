"""A player's options are theirs: they outlast saves, rewinds and runs, and bind nobody else."""

import pytest

from engine import Input
from engine.model.languages import Language, Translation
from engine.model.openings import Opening
from engine.player.qt.kept_options import kept_options
from engine.session.game_session import GameSession
from engine.session.player_options import PlayerOptions, in_system_language
from engine.session.playtesting.playtest import Playtest
from engine.session.replay.replayer import replay
from engine.state.options import Options
from engine.state.transaction import Transaction
from engine.state.voice import Voice
from engine.storage.options_file import dump_options, load_options
from engine.storage.save_stores import saves_folder
from tests.engine.test_network import Visitor, hosting
from tests.kingdom import kingdom
from tests.sittings import Sitting
from tests.worlds import E, Live, W

ITEMS = Translation(context="settings", source="Items", text="Objets")
PROJECT = kingdom("@.........").put(
    Language(id="fr", name="Français", code="fr", lines=(ITEMS,)),
    Language(id="br", name="Brasileiro", code="pt_BR"),
    Language(id="pt", name="Português", code="pt_PT"),
)
MINE = Options(music_volume=30, text_speed="fast", always_run=True)


def test_the_menu_changes_them_by_arrows_or_by_picking_and_each_change_is_kept(tmp_path):
    game, kept = Sitting(PROJECT, tmp_path), []
    game.session.options = PlayerOptions(keep=kept.append)
    game.cancel().choose("Options").wait(direction=E).wait().wait(direction=W)
    game.choose("Text speed", "At once", "Always run", "Language", "Français")
    wanted = Options(
        music_volume=90, text_speed="instant", always_run=True, language="fr", language_chosen=True
    )
    assert (len(kept), kept[-1], game.cancel().menu[0]) == (4, wanted, "Objets")


def test_a_change_in_the_menu_and_one_from_outside_in_the_same_tick_both_count(tmp_path):
    game = Sitting(PROJECT, tmp_path).cancel().choose("Options")
    game.session.options.change(full_screen=True)
    game.wait(direction=W).wait(2)
    assert game.seat.options == game.session.options.value == Options(music_volume=90, full_screen=True)


def test_they_are_in_no_saved_game_and_outlast_loading_and_the_title(tmp_path):
    game = Sitting(PROJECT, tmp_path)
    game.session.options = PlayerOptions(MINE)
    game.cancel().choose("Save").pick("1.")
    assert not any(b"music_volume" in file.read_bytes() for file in tmp_path.glob("*.json"))
    game.session.options.change(music_volume=0)
    game.cancel().choose("To the title", "Yes", "Continue").pick("1.")
    assert (game.seat.menus, game.seat.options.music_volume, game.session.options.value.music_volume) == (
        (),
        0,
        0,
    )


def test_always_run_turns_the_run_key_round(tmp_path):
    def cells(always_run, run):
        game = Sitting(PROJECT, tmp_path)
        game.session.options.change(always_run=always_run)
        return game.wait(50, direction=E, run=run).at.x

    assert cells(True, False) == cells(False, True) > cells(False, False) == cells(True, True)


def test_a_rewind_gives_each_moment_as_it_was_and_leaves_the_player_their_options():
    session, states = GameSession(Playtest(PROJECT, Opening())), {}
    for tick in range(40):
        if tick == 20:
            session.options.change(text_speed="slow")
        session.tick(Input(direction=E))
        states[session.run.frame] = session.state
    for frame in (30, 10):
        session.run.seek(frame)
        assert session.state == states[frame]
    session.tick()
    assert session.state.seats[0].options.text_speed == session.options.value.text_speed == "slow"


def test_a_recording_that_visits_the_options_replays():
    game = Live(PROJECT).cancel().choose("Options", "Music", "20%").cancel().cancel().walk(E)
    assert replay(PROJECT, game.recording()).report == ()


def test_each_player_of_a_network_game_has_their_own():
    host = hosting(PROJECT)
    visitor = Visitor(host)
    visitor.session.options = PlayerOptions(Options(text_speed="slow", language="fr", language_chosen=True))
    host.session.options.change(text_speed="fast")
    visitor.hold(4)
    game = Transaction(PROJECT, host.session.state)
    assert visitor.session.state == host.session.state
    assert [seat.options.text_speed for seat in game.seats] == ["fast", "slow"]
    assert [Voice(game, seat).term("items") for seat in (0, 1)] == ["Items", "Objets"]


@pytest.mark.parametrize(
    ("code", "language"),
    [
        ("fr-CA", "fr"),
        ("pt-BR", "br"),
        ("pt-PT", "pt"),
        ("pt-AO", "pt"),
        ("en-GB", None),
        ("C", None),
        ("", None),
    ],
)
def test_the_first_language_is_the_systems(code, language):
    assert in_system_language(Options(), PROJECT, code).language == language
    assert (
        in_system_language(Options(language="gone", language_chosen=True), PROJECT, code).language == language
    )
    assert in_system_language(Options(language_chosen=True), PROJECT, code).language is None


@pytest.mark.parametrize(
    "text", [b"", b"\xff\xfe\x00", b"[1]", b"null", b'{"music_volume": 3', b"[" * 100_000], ids=range(6)
)
def test_a_damaged_file_gives_the_defaults(text):
    assert load_options(text) == Options()


def test_one_bad_option_costs_no_other():
    text = '{"music_volume": 900, "text_speed": "fast", "keys": 7, "later": 1, "always_run": []}'
    assert load_options(text) == Options(text_speed="fast")
    with_keys = load_options('{"keys": {"action": ["KeyE"]}}')
    assert with_keys.keys == {"action": ("KeyE",)} and load_options(dump_options(with_keys)) == with_keys


def test_the_desktop_keeps_them_between_runs_or_says_why_not(tmp_path, monkeypatch):
    for name in ("XDG_DATA_HOME", "APPDATA", "HOME"):
        monkeypatch.setenv(name, str(tmp_path))
    told, file = [], saves_folder(PROJECT) / "options.json"
    kept_options(PROJECT, told.append).change(sound_volume=10)
    assert (kept_options(PROJECT, told.append).value.sound_volume, told) == (10, [])
    file.unlink()
    file.mkdir()
    options = kept_options(PROJECT, told.append)
    options.change(sound_volume=20)
    assert options.value.sound_volume == 20 and "cannot be kept" in told[0]
