"""What an import makes of where a game ends, and of scripts that are plainly harmless."""

import pytest

from editor.formats.rpgmaker.harmless import only_asks, what_it_does
from editor.formats.rpgmaker.scripts.endings import is_an_ending
from editor.formats.rpgmaker.scripts.lines import lines_of


def say(text, indent=0):
    return [(101, indent), (401, indent, text)]


@pytest.mark.parametrize(
    ("rows", "wins"),
    [
        ([*say("Peace at last."), (354, 0)], True),
        ([*say("You fall."), (353, 0)], False),
        ([(105, 0), (405, 0, "Music: Ann"), (353, 0)], True),
        ([*say("\\C[2]THE END"), (353, 0)], True),
        ([*say("You died."), (354, 0)], False),
        ([*say("Quit?"), (102, 0), (402, 0), (354, 1)], False),
        ([(102, 0), (402, 0), *say("Thanks for playing!", 1), (354, 1)], True),
        ([(301, 0), (601, 0), *say("No!", 1), (354, 1)], True),
        ([(301, 0), (601, 0), (105, 1), (0, 1), (603, 0), (353, 1)], False),
        ([(301, 0), (601, 0), (0, 1), (603, 0), (354, 1)], False),
        ([(115, 0), (354, 0)], False),
    ],
)
def test_endings(rows, wins):
    lines = lines_of([{"code": code, "indent": indent, "parameters": rest} for code, indent, *rest in rows])
    assert is_an_ending(lines, lines[len(rows) - 1]) == wins


@pytest.mark.parametrize(
    ("source", "is_harmless"),
    [
        ("// only a note", True),
        ('$dataSystem.currencyUnit = "G"', True),
        ('AudioManager.playSe({name: "Bell", volume: 90});\nconsole.log($gameParty.gold())', True),
        ("$gameScreen.startTint([0, 0, 0, 0], 30)", True),
        ("console.log($gameParty.gainGold(5))", False),
        ('console.log("//"); $gameSwitches.setValue(1, true)', False),
        ("$gameParty._gold /= 2;", False),
        ("$dataSystem.currencyUnit = $gameParty._gold = 0", False),
        ("$gamePlayer.setThrough(true)", False),
        ("$gameParty._gold++", False),
        ("open()", False),
    ],
)
def test_scripts(source, is_harmless):
    assert (what_it_does(source) == "nothing_that_matters") == is_harmless


def test_questions():
    assert only_asks('$gameVariables.value(16) == "human" && $gameParty.hasItem($dataItems[1])')
    assert not any(map(only_asks, ("lucky()", "$gameParty.members().pop()", "$gameTemp.x = 1")))
