"""Plays one sound at a time for the designer."""

from editor.session.session import FeatureState
from editor.ui.widgets.pyqt import application
from engine.model.media import Sound
from engine.player.qt.speaker import Speaker, why_silent


class Listening(FeatureState):
    _speaker: Speaker | None = None  # made for the first sound, since that loads the sound system

    def toggle(self, sound: Sound) -> str:
        """Plays it, or stops it if it is playing. Returns why it cannot be heard, if it cannot."""
        assets = self.session.project.assets
        if sound.path not in assets:
            return f"{sound.path} is missing."
        if cause := why_silent():
            return f"There is no sound: {cause}"
        if self._speaker is None:
            self._speaker = Speaker(application())
            self._speaker.noticed.connect(self.session.notify)
        again = self._speaker.is_playing(sound)
        self.stop()
        if not again:
            self._speaker.play(sound, assets)
        return ""

    def stop(self) -> None:
        if self._speaker:
            self._speaker.hush()

    def close(self) -> None:
        self.stop()
        if self._speaker:
            self._speaker.deleteLater()
            self._speaker = None
