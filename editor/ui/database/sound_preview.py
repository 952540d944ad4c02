"""Lets the designer hear a sound, and the place where its loop turns back."""

from PyQt6.QtWidgets import QWidget

from editor.document.edits.media_edits import with_files_loop
from editor.session.session import Session
from editor.ui.media.listening import Listening
from editor.ui.widgets.controls import label, push_button, show_or_hide
from editor.ui.widgets.layouts import STRETCH, column, row
from engine.model.media import Sound
from engine.model.sound_headers import SoundLength, loop_points, sound_length

_RUN_UP = 3  # seconds that are heard before the seam


def _loop_of(sound: Sound, length: SoundLength) -> tuple[float, float]:
    """In seconds, as the game plays it."""
    end = min(sound.loop_end or length.samples, length.samples)
    return (sound.loop_start if sound.loop_start < end else 0) / length.rate, end / length.rate


class SoundPreview(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._sound: Sound | None = None
        self._seam_at = 0.0
        play = push_button("Play or stop", self._play, "mdi6.play-pause", tip="Lets you hear it.")
        self.seam = push_button("Hear the seam", self._play_seam, "mdi6.repeat", "Plays where it turns back.")
        tip = "Takes the loop points that are written in the file."
        self.reread = push_button("Loop as the file says", self._reread, "mdi6.file-music-outline", tip)
        self.facts, self.silence = label(role="muted", wrap=True), label(role="error", wrap=True)
        self.silence.hide()
        buttons = row(play, self.seam, STRETCH), row(self.reread, STRETCH)
        self.setLayout(column(*buttons, self.silence, self.facts, spacing=6))

    def show_sound(self, sound: Sound) -> None:
        """Its length and its loop are told in seconds."""
        if self._sound and self._sound.id != sound.id:
            self.silence.hide()
        self._sound, content = sound, self._session.project.assets.get(sound.path, b"")
        length, loops = sound_length(content), sound.role in ("music", "ambience")
        facts = (
            f"{length.seconds:.2f} s: {length.samples:,} samples, {length.rate:,} a second." if length else ""
        )
        if length and loops:
            start, end = _loop_of(sound, length)
            self._seam_at = max(0, end - _RUN_UP)
            facts += f" It loops from {start:.2f} s to {end:.2f} s."
        show_or_hide(self.facts, facts)
        self.seam.setVisible(bool(length and loops))
        self.reread.setVisible(
            loops and bool(loop_points(content)) and with_files_loop(sound, content) != sound
        )

    def _play(self) -> None:
        self._listen(0)

    def _play_seam(self) -> None:
        self._listen(self._seam_at)

    def _listen(self, position: float) -> None:
        if self._sound:
            show_or_hide(self.silence, Listening.of(self._session).toggle(self._sound, position=position))

    def _reread(self) -> None:
        if sound := self._sound:
            content = self._session.project.assets.get(sound.path, b"")
            self._session.put(f"Loop {sound.name} as its file says", with_files_loop(sound, content))
