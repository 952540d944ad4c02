"""Looping tunes of eight bars, each for a melody, an accompaniment and a bass."""

from resources.scripts.sound.synth import BASS, BELL, FLUTE, HARP, HORN, REED, Voice, looped_echo, play, wav

_TOWN = (
    """A4 - C5 F5 - G5 | E5 - - C5 A4 - | D5 - F5 Bb5 - A5 | A5 - G5 F5 - . |
    F5 - E5 D5 - A4 | Bb4 - D5 G5 - F5 | D5 - F5 D5 - Bb4 | G4 - C5 E5 - .""",
    """. C4 F4 A4 F4 C4 | . C4 E4 A4 E4 C4 | . D4 F4 Bb4 F4 D4 | . C4 F4 A4 F4 C4 |
    . D4 F4 A4 F4 D4 | . D4 G4 Bb4 G4 D4 | . D4 F4 Bb4 F4 D4 | . C4 E4 G4 Bb4 G4""",
    """F3 - - - C3 - | A2 - - - E3 - | Bb2 - - - D3 - | F3 - - - E3 - |
    D3 - - - A2 - | G2 - - - A2 - | Bb2 - - - D3 - | C3 - - - E3 -""",
)
_FIELD = (
    """A4 - D5 E5 F#5 - - A5 | G5 - E5 - C5 - D5 E5 | D5 - B4 D5 G5 - F#5 G5 | A5 - - - F#5 - - . |
    B5 - - A5 F#5 - D5 F#5 | G5 - - F#5 D5 - B4 D5 | E5 - G5 E5 C5 - D5 E5 | E5 - - - C#5 - B4 C#5""",
    """D4 A4 F#4 A4 D4 A4 F#4 A4 | C4 G4 E4 G4 C4 G4 E4 G4 | B3 G4 D4 G4 B3 G4 D4 G4 |
    D4 A4 F#4 A4 D4 A4 F#4 A4 | B3 F#4 D4 F#4 B3 F#4 D4 F#4 | B3 G4 D4 G4 B3 G4 D4 G4 |
    C4 G4 E4 G4 C4 G4 E4 G4 | C#4 A4 E4 A4 C#4 A4 E4 G4""",
    """D3 - . D3 A2 - D3 - | C3 - . C3 G2 - C3 - | G2 - . G2 D3 - G2 - | D3 - . D3 A2 - C#3 - |
    B2 - . B2 F#3 - B2 - | G2 - . G2 D3 - B2 - | C3 - . C3 G2 - C3 - | A2 - . A2 E3 - A2 -""",
)
_DUNGEON = (
    """G4 - - C5 - D5 | Eb5 - - - D5 . | F5 - - Db5 - Ab4 | G4 - - - . . |
    Ab4 - - C5 - F5 | G5 - - Eb5 - C5 | D5 - - F5 - Ab4 | B4 - - - . .""",
    """C4 . G4 . Eb4 . | C4 . G4 . Eb4 G4 | Db4 . Ab4 . F4 . | C4 . Eb4 . D4 Eb4 |
    C4 . F4 . Ab4 . | C4 . G4 . Eb4 . | D4 . Ab4 . F4 . | D4 . G4 . F4 D4""",
    """C3 - - - - - | C3 - - - G2 - | Db3 - - - - - | C3 - - - G2 - |
    F2 - - - - - | Ab2 - - - - - | F2 - - - Ab2 - | G2 - - - B2 -""",
)
_BATTLE = (
    """E5 - B4 E5 . G5 F#5 E5 | B5 - - A5 . G5 F#5 G5 | E5 - C5 E5 . G5 A5 G5 | F#5 - - D5 - - A4 . |
    A5 - E5 A5 . C6 B5 A5 | G5 - E5 G5 . B5 A5 G5 | A5 G5 E5 C5 E5 G5 A5 - | B5 - A5 F#5 - D#5 B4 D#5""",
    """. G4 B4 . G4 B4 . G4 | . G4 B4 . G4 B4 . B4 | . G4 C5 . G4 C5 . E4 | . F#4 A4 . F#4 A4 . F#4 |
    . A4 C5 . A4 C5 . A4 | . G4 B4 . G4 B4 . G4 | . E4 G4 . G4 C5 . E4 | . F#4 B4 . F#4 A4 . F#4""",
    """E3 E3 B2 E3 E3 B2 D3 E3 | E3 E3 B2 E3 E3 B2 E3 D3 | C3 C3 G2 C3 C3 G2 B2 C3 | D3 D3 A2 D3 D3 A2 D3 B2 |
    A2 A2 E3 A2 A2 E3 C3 D3 | E3 E3 B2 E3 E3 B2 E3 D3 | C3 C3 G2 C3 C3 G2 E3 C3 |
    B2 B2 F#3 B2 B2 F#3 B2 D#3""",
)


def _tune(scores: tuple[str, str, str], lead: Voice, second: Voice, step: int) -> bytes:
    melody, accompaniment, bass = scores
    parts = (
        looped_echo(play(lead, melody, step, 26), step),
        play(second, accompaniment, step, 15),
        play(BASS, bass, step, 20),
    )
    if len(set(map(len, parts))) > 1:
        raise ValueError("A tune's voices must be of one length, or it would not loop")
    return wav(*parts)


def tunes() -> dict[str, bytes]:
    return {
        "Town": _tune(_TOWN, FLUTE, HARP, 270),
        "Field": _tune(_FIELD, HORN, HARP, 210),
        "Dungeon": _tune(_DUNGEON, FLUTE, BELL, 310),
        "Battle": _tune(_BATTLE, REED, HARP, 170),
    }
