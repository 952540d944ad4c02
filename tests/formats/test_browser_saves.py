"""Saved games in real Chromium: leaving the page, exporting and importing."""

import pytest

from benchmarks.browser import CHROMIUM, wait_for_title
from editor.formats.exporting import ship
from engine.storage.states import load_state
from tests.formats.test_browser import playing
from tests.worlds import world

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on PATH; Debian's package is chromium")


@pytest.mark.slow
def test_a_reload_loses_nothing_and_a_saved_game_goes_out_and_in_as_a_file(tmp_path, qapp):
    def choose_file(file):
        with page.expect_file_chooser() as chooser:
            player.press("Enter")
        chooser.value.set_files(file)

    with playing(ship(world("@..."), "web", tmp_path / "web")) as player:
        page = player.page
        page.on("filechooser", lambda _: None)  # from now on, as Playwright takes a moment to begin
        player.press("Enter")
        player.until_menus()
        player.press("ArrowRight")
        player.until_at(1, 0)
        page.reload()
        wait_for_title(page)
        player.press("Enter", "ArrowUp", "w", "ArrowUp", "z")
        player.until_menus("title", "load", "export_save")
        with page.expect_download() as download:
            player.press("Enter")
        download.value.save_as(exported := tmp_path / download.value.suggested_filename)
        assert load_state(exported.read_bytes()).party().current_location == (1, 0)

        player.press("Escape")
        player.until_menus("title", "load")
        player.press("ArrowDown")
        player.until("seat.menus[-1].cursor == 10")
        (empty := tmp_path / "empty.twsave").touch()
        choose_file(empty)
        player.until("'is no saved game' in seat.menus[-1].note")
        choose_file(exported)
        player.until("seat.menus[-1].note == 'It is now in slot 1.'")
        player.press("Enter")
        player.until_menus()
        player.until_at(1, 0)
