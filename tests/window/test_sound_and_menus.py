"""Sounds and the game's menus, in the Database window and in the pane."""

import pytest

from editor.ui.media import listening
from engine.commands.sound import PlaySound
from engine.player.qt.speaker import Speaker
from tests.engine.test_samples import SAMPLER
from tests.media import write
from tests.window.test_database import clerk as clerk


@pytest.fixture
def played(monkeypatch):
    """What would have been handed to the audio device."""
    handed = []
    monkeypatch.setattr(listening, "why_silent", lambda: None)
    monkeypatch.setattr(Speaker, "play", lambda _, sounding, assets: handed.append(sounding))
    return handed


def test_a_files_loop_is_read_can_be_heard_and_can_be_got_back(clerk, played, tmp_path):
    clerk.go("Sounds and music")
    clerk.drop_on(clerk.window.records, write(tmp_path / "bgs/Sea.wav", SAMPLER))
    assert (clerk.record.role, clerk.record.loop_start, clerk.record.loop_end) == ("ambience", 100, 900)
    clerk.replace_text(clerk.field("loop_end").first_control, "4410\t")
    clerk.push("Hear the seam")
    assert (played[0].sound.loop_end, played[0].loops) == (4410, True)
    assert "from 0.00 s to 0.20 s" in clerk.window.previews.sound.facts.text()
    clerk.push("Loop as the file says")
    assert clerk.record.loop_end == 900


def test_a_commands_sound_is_heard_as_it_is_set(clerk, played):
    clerk.give(
        clerk.project.events["lava"].evolve(script=(PlaySound(sound="ding", volume=50, pitch=150, pan=-20),))
    )
    clerk.go("Shared events", "Lava")
    clerk.click_row(clerk.field("script").tree, "Play the sound")
    clerk.click_button(clerk.field("script").form, "Play or stop")
    assert played[0][1:4] == pytest.approx((0.4**2, 1.5, -0.2))


def test_an_entry_is_added_to_the_party_menu_and_taken_back(clerk):
    usual = clerk.project.settings.party_menu
    clerk.go("Game settings", "Party menu")
    clerk.click(clerk.field("entries").add)
    editors = clerk.field("entries").editors[-1].form.editors
    clerk.replace_text(editors["name"].line, "Camp")
    clerk.choose(editors["event"].box, "Lava")
    added = clerk.project.settings.party_menu.entries[-1]
    assert (added.name, added.event) == ("Camp", "lava")
    clerk.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert clerk.project.settings.party_menu == usual
