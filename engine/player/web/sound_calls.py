"""Puts what the mixer asks for into the calls of `scripts/sound.js`."""

from engine.model.project import Project
from engine.model.sound_headers import sound_length
from engine.player.mixer import VoiceChange


def sound_call(project: Project, change: VoiceChange) -> dict[str, object]:
    """With a `path` it starts the voice, with only a `gain` it changes it, and with neither it stops it."""
    now = change.sounding
    if now is None or now.sound.path not in project.assets:
        return {"voice": change.voice}
    call: dict[str, object] = {"voice": change.voice, "gain": now.gain, "pan": now.pan}
    if not change.starts:
        return call
    sound = now.sound
    call |= {"path": sound.path, "speed": now.speed, "position": now.position, "loop": now.loops}
    if (
        now.loops
        and (sound.loop_start or sound.loop_end)
        and (length := sound_length(project.assets[sound.path]))
    ):
        call |= {"rate": length.rate, "start": sound.loop_start, "end": sound.loop_end}
    return call
