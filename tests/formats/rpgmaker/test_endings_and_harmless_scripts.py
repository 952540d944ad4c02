"""What an import makes of where a game ends, and of scripts that are plainly harmless."""

import pytest

from editor.formats.rpgmaker.adding import add_game
from editor.formats.rpgmaker.harmless import only_asks, what_it_does
from editor.formats.rpgmaker.scripts.endings import is_an_ending
from editor.formats.rpgmaker.scripts.lines import lines_of
from engine.commands.party import ChangeGold
from engine.commands.placeholders import placeholders_in
from tests.formats.rpgmaker.games import write_game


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


RUNTIME = {
    f"js/rpg_{part}.js": b"Sprite.prototype.move = function() {};" for part in ("core", "sprites", "windows")
} | {
    "js/rpg_managers.js": b"SceneManager.goto = function() {};",
    "js/rpg_objects.js": b"Game_Party.prototype.gainGold = function(n) { this._gold += n; };",
}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("code", "does"),
    [
        ("sprite.move($gamePlayer._realX, 0); $gameSystem.showsMap = true;", "nothing_that_matters"),
        ("$gameParty._gold += 5;", "not_known"),
        ("var party = $gameParty; party.pay();", "not_known"),
        ("$gameMap.event(1).owner.gainGold(5);", "not_known"),
        ("SceneManager.goto(Scene_Title);", "not_known"),
        ("Game_Player.prototype.canPass = function() { return true; };", "not_known"),
        ("eval(args[0]);", "not_known"),
    ],
)
def test_the_commands_of_a_plugin_that_only_reads_the_game(tmp_path, code, does):
    files = RUNTIME | {
        "js/plugins.js": b'var $plugins = [{"name": "Mini", "status": true}];',
        "js/plugins/Mini.js": f"if (command === 'minimap') {{ {code} }}".encode(),
    }
    calls = (356, "minimap show"), (356, "other"), (355, "$gameParty.gainGold(7);")
    events = [{"name": "Some", "list": [{"code": c, "indent": 0, "parameters": [p]} for c, p in calls]}]
    project = add_game(write_game(tmp_path, common_events=events, files=files), None).project
    found = list(placeholders_in(tuple(project.events.values())))
    assert [each.does for each in found] == [does, "not_known", "these_commands"]
    assert found[2].instead == (ChangeGold(amount=7),)
