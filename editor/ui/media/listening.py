"""Plays one sound at a time for the designer."""

from editor.session.session import FeatureState
from editor.ui.widgets.pyqt import application
from engine.model.fields import Ref
from engine.model.maps import Map
from engine.model.media import PLAIN_MIX, Mix, Sound
from engine.player.qt.speaker import Speaker, why_silent
from engine.scene.sounds import sounding


class Listening(FeatureState):
    _speaker: Speaker | None = None  # made for the first sound, since that loads the sound system

    def toggle(self, sound: Sound, mix: Mix = PLAIN_MIX, position: float = 0) -> str:
        """Plays it from that second, or stops it if it is playing just so. Returns why it cannot be heard."""
        assets = self.session.project.assets
        if sound.path not in assets:
            return f"{sound.path} is missing."
        if cause := why_silent():
            return f"There is no sound: {cause}"
        if self._speaker is None:
            self._speaker = Speaker(application())
            self._speaker.noticed.connect(self.session.notify)
        loops = sound.role in ("music", "ambience")
        wanted = sounding(sound, mix)._replace(position=position, loops=loops)
        again = wanted in self._speaker.playing()
        self.stop()
        if not again:
            self._speaker.play(wanted, assets)
        return ""

    def stop(self) -> None:
        if self._speaker:
            self._speaker.hush()

    def close(self) -> None:
        self.stop()
        if self._speaker:
            self._speaker.deleteLater()
            self._speaker = None


def mix_in(record: object, ref: Ref) -> Mix:
    """How the record plays the sound that one of its fields names: by its `volume`, `pitch` and `pan`."""
    if isinstance(record, Map):
        return Mix(record.music_volume if "music" in ref.roles else record.ambience_volume)
    return Mix(*(getattr(record, name, getattr(PLAIN_MIX, name)) for name in ("volume", "pitch", "pan")))
