"""Looping tunes, each in two sections of eight bars. The ending is the title's theme as a slow waltz."""

from resources.scripts.sound.arranger import Band, Section, Tune
from resources.scripts.sound.synth import BELL, FLUTE, HARP, HORN, REED

_TITLE = (
    Section(
        Band(FLUTE, HARP, "12343232", "1---3---", strings="2-------"),
        "C G Am Em F C Dm G",
        """G4 - C5 - E5 - - G5 | G5 - - - D5 - - . | A4 - C5 - E5 - - A5 | G5 - - - E5 - - . |
        A5 - - G5 F5 - C5 - | G5 - - F5 E5 - C5 - | D5 - E5 - F5 - A5 - | G5 - - - - - . .""",
    ),
    Section(
        Band(HORN, HARP, "13241324", "1--13-1-", "K..tS.t.", "3-------"),
        "F G Em Am F C Dm/G C",
        """A5 - - - C6 - A5 - | B5 - - A5 G5 - D5 - | E5 - G5 - B5 - - G5 | C6 - - B5 A5 - E5 - |
        F5 - A5 - C6 - - A5 | G5 - E5 - C5 - E5 G5 | F5 - - E5 D5 - B4 - | C5 - - - - - . .""",
    ),
)
_TOWN = (
    Section(
        Band(FLUTE, HARP, ".12321", "1---3-"),
        "F Am Bb F Dm Gm Bb C",
        """A4 - C5 F5 - G5 | E5 - - C5 A4 - | D5 - F5 Bb5 - A5 | A5 - G5 F5 - . |
        F5 - E5 D5 - A4 | Bb4 - D5 G5 - F5 | D5 - F5 D5 - Bb4 | G4 - C5 E5 - .""",
    ),
    Section(
        Band(REED, HARP, "123432", "1--3--", strings="2-----"),
        "Bb C Am Dm Gm C F/C F",
        """D5 - - F5 Bb5 - | C6 - - G5 E5 G5 | A5 - - E5 C5 E5 | F5 - G5 A5 - . |
        Bb5 - A5 G5 - D5 | E5 - G5 C6 - Bb5 | A5 - F5 G5 - E5 | F5 - - - . .""",
    ),
)
_VILLAGE = (
    Section(
        Band(REED, HARP, ".2.3.2.3", "1-..3-..", "..t...t."),
        "A D A E A D A/E A",
        """C#5 - E5 - A5 - E5 C#5 | D5 - F#5 - A5 - . F#5 | E5 F#5 E5 C#5 A4 - C#5 - | B4 - E5 - G#4 - B4 . |
        C#5 - E5 - A5 - B5 C#6 | D6 - A5 - F#5 - A5 F#5 | E5 - C#5 E5 B4 - G#4 B4 | A4 - - - - - . .""",
    ),
    Section(
        Band(FLUTE, BELL, "13231323", "1---3-1-", "..t...tt", "2-------"),
        "F#m C#m D A Bm F#m D E",
        """A5 - - G#5 F#5 - C#5 - | E5 - - F#5 G#5 - E5 - | F#5 - - E5 D5 - A4 D5 | C#5 - - - E5 - . . |
        D5 - F#5 - B5 - A5 F#5 | A5 - F#5 - C#5 - F#5 - | F#5 E5 D5 E5 F#5 - A5 - | G#5 - E5 - B4 - . .""",
    ),
)
_FIELD = (
    Section(
        Band(HORN, HARP, "13231323", "1-.13-1-", "K.t.S.tt"),
        "D C G D Bm G C A",
        """A4 - D5 E5 F#5 - - A5 | G5 - E5 - C5 - D5 E5 | D5 - B4 D5 G5 - F#5 G5 | A5 - - - F#5 - - . |
        B5 - - A5 F#5 - D5 F#5 | G5 - - F#5 D5 - B4 D5 | E5 - G5 E5 C5 - D5 E5 | E5 - - - C#5 - B4 C#5""",
    ),
    Section(
        Band(FLUTE, HARP, "12343232", "1---1-3-", "K...t.t.", "2-------"),
        "G A F#m Bm Em G D/A D",
        """B4 - - - D5 - G5 - | E5 - - - C#5 - A4 - | C#5 - - - F#5 - A5 - | F#5 - - E5 D5 - B4 - |
        G5 - - F#5 E5 - G5 - | B5 - - A5 G5 - B5 - | A5 - F#5 - E5 - C#5 - | D5 - - - - - . .""",
    ),
)
_VOYAGE = (
    Section(
        Band(REED, HARP, ".23.23", "1--3--", "K.t..t"),
        "G G C G Em C Am D",
        """D5 - B4 D5 - G5 | B5 - - A5 - G5 | E5 - G5 C6 - E5 | D5 - - B4 - . |
        E5 - F#5 G5 - B5 | C6 - B5 G5 - E5 | A5 - G5 E5 - C5 | D5 - - F#5 - A5""",
    ),
    Section(
        Band(HORN, HARP, "123432", "1-13-1", "K.tS.t", "3-----"),
        "Em Bm C G F C D G",
        """B5 - - G5 - E5 | F#5 - - D5 - B4 | C5 E5 G5 C6 - A5 | B5 - - G5 - . |
        A5 - - F5 - C5 | G5 - - E5 - G5 | F#5 - A5 D5 E5 F#5 | G5 - - - - .""",
    ),
)
_DUNGEON = (
    Section(
        Band(FLUTE, BELL, "1.3.2.", "1-----"),
        "Cm Cm Db Cm Fm Cm Ddim G",
        """G4 - - C5 - D5 | Eb5 - - - D5 . | F5 - - Db5 - Ab4 | G4 - - - . . |
        Ab4 - - C5 - F5 | G5 - - Eb5 - C5 | D5 - - F5 - Ab4 | B4 - - - . .""",
    ),
    Section(
        Band(REED, BELL, "1.3243", "1---3-", "K.....", "2-----"),
        "Ab Eb Fm Cm Db Fm G G",
        """C5 - Eb5 - Ab5 - | G5 - - F5 Eb5 Bb4 | C5 - F5 - Ab5 - | G5 - - - . Eb5 |
        F5 - Ab5 - F5 Db5 | C5 - - Ab4 - F4 | G4 - B4 - D5 F5 | D5 - - B4 - .""",
    ),
)
_TOWER = (
    Section(
        Band(REED, BELL, "14342434", "1--1--1-", "K..K..t."),
        "Am F Dm E Am F Bb E",
        """A4 - - - E5 - - D5 | C5 - - B4 A4 - C5 - | D5 - - - A5 - - F5 | E5 - - - G#4 - B4 - |
        C5 - E5 - A5 - - B5 | C6 - - B5 A5 - F5 - | F5 - D5 - Bb4 - D5 F5 | E5 - - - - - . .""",
    ),
    Section(
        Band(HORN, HARP, "12341234", "1--13-1-", "K.tKS.t.", "3-------"),
        "Dm G C F Bdim E Am E",
        """F5 - - E5 D5 - A5 - | G5 - - F5 D5 - B4 - | E5 - - D5 C5 - G5 - | F5 - - E5 C5 - A4 - |
        B4 - D5 - F5 - B5 - | B5 - - A5 G#5 - E5 - | A5 - E5 - C5 - E5 - | B4 - - - G#4 - . .""",
    ),
)
_BATTLE = (
    Section(
        Band(REED, HARP, ".23.23.2", "11311313", "KtStKKSt"),
        "Em Em C D Am Em C B",
        """E5 - B4 E5 . G5 F#5 E5 | B5 - - A5 . G5 F#5 G5 | E5 - C5 E5 . G5 A5 G5 | F#5 - - D5 - - A4 . |
        A5 - E5 A5 . C6 B5 A5 | G5 - E5 G5 . B5 A5 G5 | C6 G5 E5 C5 E5 G5 A5 - | B5 - A5 F#5 - D#5 B4 D#5""",
    ),
    Section(
        Band(HORN, HARP, "12341234", "14141414", "KtStKtSS", "2-------"),
        "C D Bm Em Am C B B",
        """G5 - - - - - E5 G5 | A5 - - - F#5 - D5 - | F#5 - - - - - D5 F#5 | G5 - F#5 - E5 - B4 - |
        C5 - E5 - A5 - - B5 | C6 - - B5 G5 - E5 - | F#5 - . F#5 B5 - A5 - | F#5 G5 F#5 E5 D#5 - B4 -""",
    ),
)
_BOSS = (
    Section(
        Band(HORN, REED, "3.23.21.", "11411413", "KtSKtKSt"),
        "Dm Dm Eb Dm Gm Bb A A",
        """D5 - - A4 - - D5 E5 | F5 - E5 - D5 - A5 - | G5 - - Eb5 - - Bb4 G5 | F5 - E5 F5 D5 - . . |
        G5 - - D5 - - G5 A5 | Bb5 - - A5 F5 - D5 F5 | E5 - A5 - C#6 - A5 - | A5 G5 F5 E5 C#5 - A4 -""",
    ),
    Section(
        Band(REED, BELL, "43214321", "11141114", "KKStKKSS", "3-------"),
        "Bb C Dm Dm Gm Eb Edim A",
        """F5 - - - Bb5 - - - | G5 - - - C6 - - - | D6 - - C6 A5 - F5 G5 | A5 - - - . A5 G5 A5 |
        Bb5 - - G5 - - D5 - | Bb5 - - G5 - - Eb5 - | Bb5 - G5 - E5 - G5 Bb5 | A5 - . A5 E5 . C#5 .""",
    ),
)
_ENDING = (
    Section(
        Band(FLUTE, HARP, "123432", "1-----", strings="2-----"),
        "Bb F Gm Dm Eb Bb Cm F",
        """F4 - Bb4 - D5 F5 | F5 - - - C5 . | G4 - Bb4 - D5 G5 | F5 - - - D5 . |
        G5 - - F5 Eb5 Bb4 | F5 - - Eb5 D5 Bb4 | C5 - D5 - Eb5 G5 | F5 - - - - .""",
    ),
    Section(
        Band(HORN, BELL, "132434", "1---3-", strings="3-----"),
        "Eb F Dm Gm Eb Ebm Bb/F Bb",
        """G5 - - - Bb5 - | A5 - - G5 F5 C5 | D5 - F5 - A5 - | Bb5 - - A5 G5 D5 |
        Eb5 - G5 - Bb5 - | Bb5 - - - Gb5 Eb5 | F5 - D5 C5 - A4 | Bb4 - - - - .""",
    ),
)
TUNES = {
    "Title": Tune(240, _TITLE),
    "Town": Tune(270, _TOWN),
    "Village": Tune(200, _VILLAGE),
    "Field": Tune(210, _FIELD),
    "Voyage": Tune(230, _VOYAGE),
    "Dungeon": Tune(310, _DUNGEON),
    "Tower": Tune(225, _TOWER),
    "Battle": Tune(165, _BATTLE),
    "Boss": Tune(160, _BOSS),
    "Ending": Tune(330, _ENDING),
}
