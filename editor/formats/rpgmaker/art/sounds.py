"""Music, sounds and movies."""

import math
from typing import Literal

from editor.document.edits.media_edits import with_files_loop
from editor.formats.rpgmaker.art.files import MediaFiles
from editor.formats.rpgmaker.art.naming import record_id, record_name, within
from editor.formats.rpgmaker.conversion import Conversion
from editor.formats.rpgmaker.documents import AudioData
from engine.model.media import Mix, Sound

SoundRole = Literal["music", "ambience", "fanfare", "effect"]
_FOLDERS = {"music": "bgm", "ambience": "bgs", "fanfare": "me", "effect": "se"}
_USUAL_VOLUME = 90


def _loudness(share: float) -> int:
    """RPG Maker's volumes are gains, and ours are squared to give one."""
    return round(100 * math.sqrt(max(0, min(1, share))))


class Sounds:
    """Each method gives None where the game names no sound."""

    def __init__(self, conversion: Conversion) -> None:
        self._conversion = conversion
        self._files = conversion.shared(MediaFiles)

    def sound(self, role: SoundRole, audio: AudioData | None) -> str | None:
        """The id of a record that has this volume, pitch and pan itself: for a field that has no mix."""
        if audio is None or not audio.name:
            return None
        volume, pitch = within(audio.volume, 0, 100), within(audio.pitch, 50, 200)
        pan = within(audio.pan, -100, 100)
        key = record_id(self._conversion, role, audio.name, volume, pitch, pan)
        if (Sound, key) not in self._conversion.records:
            file = self._files.sound(f"audio/{_FOLDERS[role]}", audio.name)
            name = record_name(
                audio.name,
                f"volume {volume}" * (volume != _USUAL_VOLUME),
                f"pitch {pitch}" * (pitch != 100),
                f"pan {pan}" * (pan != 0),
            )
            sound = Sound(
                id=key,
                name=name,
                role=role,
                path=file.path,
                volume=_loudness(volume / 100),
                pitch=pitch,
                pan=pan,
            )
            loops = role in ("music", "ambience")
            self._conversion.add(with_files_loop(sound, file.content) if loops else sound)
        return key

    def mixed(self, role: SoundRole, audio: AudioData | None) -> tuple[str, Mix] | None:
        """A record's id, and how a command plays it. The usual volume of 90 gives a plain mix."""
        if audio is None:
            return None
        full = _USUAL_VOLUME if audio.volume <= _USUAL_VOLUME else 100
        key = self.sound(role, AudioData(name=audio.name, volume=full))
        mix = Mix(_loudness(audio.volume / full), within(audio.pitch, 50, 200), within(audio.pan, -100, 100))
        return (key, mix) if key else None

    def movie(self, name: str) -> str | None:
        """The id of a sound whose role is that of a movie."""
        if not name:
            return None
        key = record_id(self._conversion, "movie", name)
        if (Sound, key) not in self._conversion.records:
            path = self._files.sound("movies", name).path
            self._conversion.add(Sound(id=key, name=record_name(name), role="movie", path=path, volume=100))
        return key
