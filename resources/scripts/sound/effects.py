"""Short sounds for menus, maps and battles."""

from resources.scripts.sound.synth import BASS, BELL, FLUTE, HARP, HORN, REED, after, hiss, play, slide, wav

FANFARES = ("Fanfare", "Victory", "Rest", "Game over")  # the music waits for these


def effects() -> dict[str, bytes]:
    return {
        "Cursor": wav(play(HARP, "A5", 50, 30)),
        "Confirm": wav(play(HARP, "E5 B5 -", 55, 38)),
        "Cancel": wav(play(HARP, "D5 G4 -", 55, 38)),
        "Refuse": wav(play(REED, "D3 - . D3 - -", 45, 24), play(REED, "Eb3 - . Eb3 - -", 45, 18)),
        "Letter": wav(play(HARP, "E5", 40, 26)),
        "Letter, low": wav(play(REED, "G3", 45, 24)),
        "Letter, high": wav(play(BELL, "C6", 35, 28)),
        "Hit": wav(hiss(2, 170, 44), slide(HARP, "A3", "A1", 150, 36)),
        "Heal": wav(
            play(BELL, "F5 A5 C6 E6 G6 - - -", 75, 34),
            after(110, play(FLUTE, "F5 A5 C6 E6 G6 - - -", 75, 10)),
        ),
        "Spell": wav(
            slide(REED, "G3", "G6", 300, 24),
            after(220, play(BELL, "D6 G6 C#6 F#6 C6 F6 - -", 45, 26)),
            after(240, hiss(1, 400, 16)),
        ),
        "Door": wav(
            hiss(2, 50, 30),
            after(60, slide(REED, "D3", "A3", 170, 16)),
            after(230, hiss(12, 170, 36)),
            after(230, slide(HARP, "C3", "C2", 150, 36)),
        ),
        "Chest": wav(
            hiss(4, 60, 34),
            after(40, slide(REED, "G3", "D4", 130, 16)),
            after(190, play(BELL, "D5 A5 F#5 D6 - - - -", 70, 38)),
        ),
        "Coins": wav(
            play(BELL, "G6 D6 A6 . F#6 A6 - - -", 40, 28),
            after(25, play(BELL, "C#6 . D6 . . D6 - -", 40, 12)),
        ),
        "Encounter": wav(
            play(REED, "D5 Ab4 Eb5 A4 E5 Bb4 F5 B4 F#5 - - -", 52, 32),
            slide(BASS, "D3", "D2", 620, 24),
            after(410, hiss(2, 280, 22)),
        ),
        "Victory": wav(
            play(HORN, "D5 - G5 A5 B5 - G5 - C6 - A5 C6 D6 - - - - - - -", 95, 30),
            play(REED, "B4 - D5 D5 G5 - D5 - E5 - F#5 A5 B5 - - - - - - -", 95, 14),
            play(BASS, "G3 - - - E3 - - - C3 - D3 - G2 - - - - - - -", 95, 22),
        ),
        "Quest": wav(play(BELL, "A5 D6 - - -", 85, 30)),
        "Quest done": wav(play(BELL, "D5 F#5 A5 D6 - - -", 80, 32), play(HARP, "D4 - - A4 - - -", 80, 18)),
        "Quest failed": wav(play(FLUTE, "F5 D5 A4 - -", 120, 26)),
        "Level up": wav(
            play(REED, "C5 F5 A5 D5 G5 B5 E5 G5 C6 - - - - -", 75, 28),
            play(BASS, "F3 - - G3 - - C4 - - - - - - -", 75, 20),
            after(680, play(BELL, "E6 G6 - - - -", 75, 16)),
        ),
        "Rest": wav(
            play(FLUTE, "A5 - F5 G5 D5 - E5 - F5 - - -", 190, 28),
            play(HARP, "F4 C5 A4 - Bb4 F4 G4 C5 A4 - - -", 190, 20),
            play(BASS, "F3 - - - Bb2 - C3 - F3 - - -", 190, 16),
        ),
        "Push": wav(hiss(9, 300, 44), after(110, hiss(5, 220, 26)), slide(BASS, "E2", "C2", 300, 22)),
        "Switch": wav(hiss(1, 25, 40), after(80, hiss(3, 60, 40)), after(80, play(HARP, "E4 B4 -", 50, 34))),
        "Gate": wav(
            *(after(70 * link, hiss(2 + link % 2, 60, 34)) for link in range(8)),
            slide(REED, "C2", "G2", 560, 16),
            after(560, hiss(10, 300, 40)),
            after(560, slide(BELL, "D3", "C#3", 380, 34)),
        ),
        "Fanfare": wav(
            play(HORN, "G4 C5 E5 G5 - E5 Ab5 - - Bb5 - - C6 - - - - - - -", 90, 30),
            play(REED, "E4 G4 C5 E5 - C5 Eb5 - - F5 - - E5 - - - - - - -", 90, 14),
            play(BASS, "C3 - - - - - Ab2 - - Bb2 - - C3 - - - - - - -", 90, 22),
        ),
        "Game over": wav(
            play(FLUTE, "E5 - D5 C5 B4 - C5 G#4 A4 - - - - -", 210, 28),
            play(HARP, "A4 E4 F4 A4 D4 F4 E4 B3 C4 E4 A3 - - -", 210, 18),
            play(BASS, "A2 - - - D3 - E3 - A2 - - - - -", 210, 18),
        ),
        "Thunder": wav(
            hiss(1, 200, 44),
            after(60, hiss(5, 700, 44)),
            after(160, hiss(22, 1700, 54)),
            after(650, hiss(37, 1300, 40)),
        ),
    }
