"""The page's sound, rendered to samples in real Chromium."""

from pathlib import Path

import numpy as np
import pytest

import engine.player.web
from benchmarks.browser import CHROMIUM, chromium, wait_for_title
from editor.formats.exporting import ship
from engine.model.languages import Language
from engine.model.media import Sound
from engine.player.mixer import VoiceChange
from engine.player.web.sound_calls import sound_call
from engine.scene.sounds import Sounding
from tests.formats.test_browser import playing
from tests.sounds import heard, noise, wav_of
from tests.worlds import world

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on PATH; Debian's package is chromium")

RATE, COUNT = 44100, 6000
SCRIPT = Path(engine.player.web.__file__).with_name("scripts") / "sound.js"
RENDER = """async ([content, call, rate, count]) => {
  const context = new OfflineAudioContext(2, count, rate);
  startSound(context, await decodeSound(new Uint8Array(content), call.rate), call);
  const rendered = await context.startRendering();
  return [0, 1].map((side) => [...rendered.getChannelData(side)]);
}"""
# Channels, the loop, the first sample, the gain, the pan and the speed.
CASES = [
    (2, (701, 1777), 0, 1, 0, 1),
    (1, (333, 0), 1500, 0.5, -0.4, 1),
    (2, (701, 1777), 9000, 1, 1, 2),
    (2, (100, 5000), 0, 0.25, 0, 1),
]


@pytest.mark.slow
def test_a_loop_turns_back_on_its_sample_with_its_volume_pitch_and_pan():
    with chromium() as browser:
        page = browser.new_page()
        page.add_script_tag(content="const page = {};\n" + SCRIPT.read_text())
        for channels, (start, end), first, gain, pan, speed in CASES:
            samples = noise(2000, channels)
            sound = Sound(id="a", name="A", path="assets/a.wav", loop_start=start, loop_end=end)
            project = world("@").evolve(assets={sound.path: wav_of(samples, RATE)})
            change = VoiceChange(0, Sounding(sound, gain, speed, pan, first / RATE, loops=True), starts=True)
            given = [list(project.assets[sound.path]), sound_call(project, change), RATE, COUNT]
            rendered = np.array(page.evaluate(RENDER, given)).T * 32768
            expected = gain * heard(samples, COUNT, first, (start, min(end or 2000, 2000)), pan, speed)
            assert np.abs(rendered - expected).max() < 2


@pytest.mark.slow
def test_the_page_starts_in_the_browsers_language_keeps_the_options_and_follows_the_volume(tmp_path, qapp):
    tune = Sound(id="tune", name="Tune", role="music", path="assets/tune.wav")
    game = (
        world("@").put(tune, Language(id="es", name="Español", code="es")).with_settings(title_music="tune")
    )
    ship(game.evolve(assets=game.assets.set(tune.path, wav_of(noise(RATE), RATE))), "web", tmp_path / "web")
    loudest = "Math.max(...[...voices.values()].map(({ call, source }) => (source?.loop ? call.gain : -1)))"
    with playing(tmp_path / "web", locale="es-MX") as player:
        assert player.state.language == "es"
        player.page.wait_for_function(f"{loudest} > 0")
        full = player.page.evaluate(loudest)
        player.press("ArrowUp", "ArrowUp", "Enter")
        player.until_menus("title", "options")
        player.press(*["ArrowLeft"] * 5)
        player.until("seat.options.music_volume == 50")
        assert player.page.evaluate(loudest) == pytest.approx(full / 4)
        player.page.reload()
        wait_for_title(player.page)
        player.until("seat.options.music_volume == 50")
