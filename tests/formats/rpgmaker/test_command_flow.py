"""Branches, loops and jumps run as a flat list's would, however it is indented."""

import random

import pytest

from editor.formats.report import Report
from editor.formats.rpgmaker.conversion import Conversion
from editor.formats.rpgmaker.documents import Table
from editor.formats.rpgmaker.game_folder import GameFolder
from editor.formats.rpgmaker.scripts import ScriptPlace, script
from engine.commands.placeholders import placeholders_in
from engine.model.project import Project, Switch
from engine.model.scripts import SpecialEvent
from engine.storage.progress import no_progress
from tests.formats.rpgmaker.command_lists import SYSTEM, entries
from tests.formats.rpgmaker.games import write_game
from tests.worlds import Game, event, world

pytestmark = pytest.mark.slow


@pytest.fixture
def conversion(tmp_path):
    return Conversion(GameFolder(write_game(tmp_path, SYSTEM), Report()), Project.empty(), no_progress)


def gold_by_the_flat_list(commands):
    """None if it does not end soon. Each Change Gold has an amount of its own."""
    at, gold, is_on, held = 0, 0, {}, {}
    for _ in range(120):
        if at >= len(commands):
            return gold
        code, indent, given = commands[at].values()
        skips = code == 109 or (code == 411 and held.get(indent) is not False)
        if code == 111:
            held[indent] = is_on.get(given[1], False) == (given[2] == 0)
            skips = not held[indent]
        elif code == 121:
            is_on[given[0]] = given[2] == 0
        elif code == 125:
            gold += given[2]
        elif code == 115:
            return gold
        elif code == 413:
            at = max((n for n in range(at) if commands[n]["indent"] == indent), default=-1)
        elif code == 113:
            depth = 0
            while depth >= 0 and at < len(commands) - 1:
                at += 1
                depth += {112: 1, 413: -1}.get(commands[at]["code"], 0)
        elif code == 119:
            goal = next(
                (n for n, c in enumerate(commands) if (c["code"], c["parameters"]) == (118, given)), at
            )
            crossed = {each["indent"] for each in commands[min(at, goal) : max(at, goal) + 1]}
            held = {key: value for key, value in held.items() if key not in crossed or len(crossed) == 1}
            at = goal
        while skips and at + 1 < len(commands) and commands[at + 1]["indent"] > indent:
            at += 1
        at += 1
    return None


def random_block(dice, depth, jumps):
    block = []
    for _ in range(dice.randint(1, 3)):
        block.append((125, 0, 0, dice.randint(1, 99_999)))
        switch, luck = dice.randint(1, 2), dice.random()
        if luck < 0.4 and depth:
            block += (111, 0, switch, dice.randint(0, 1)), random_block(dice, depth - 1, jumps)
            block += [(411,), random_block(dice, depth - 1, jumps)] * dice.randint(0, 1) + [(412,)]
        elif luck < 0.5 and depth:
            block += (112,), [*random_block(dice, depth - 1, jumps), (113,)], (413,)
        elif luck < 0.55 and depth:
            block += (109,), random_block(dice, depth - 1, jumps)
        elif luck < 0.8 and jumps:
            block.append((dice.choice((118, 119)), dice.choice(("a", "a ", "b"))))
        else:
            block.append(dice.choice([(121, switch, switch, dice.randint(0, 1))] * 8 + [(113,), (115,)]))
    return block


def gold_after(conversion, commands):
    made, ids = script(conversion, commands, ScriptPlace(conversion.game.root, "here", 1, 1)), conversion.ids
    switches = (Switch(id=ids.of(Table.SWITCHES, number), name="") for number in (1, 2))
    project = world("@.", events=(event((0, 0), "map_entry", *made),))
    game = Game(project.put(*switches, *conversion.records.values())).wait(2)
    assert game.faults == []
    return game.party.gold


@pytest.mark.parametrize("is_askew", [False, True])
def test_random_lists(conversion, is_askew):
    dice, compared = random.Random(7), 0
    for _ in range(80):
        commands = entries(*random_block(dice, 3, jumps=not is_askew))
        for each in dice.choices(commands[1:-1] or commands, k=3 * is_askew):
            each["indent"] = max(0, each["indent"] + dice.choice((-1, 1)))
        if (expected := gold_by_the_flat_list(commands)) is not None:
            compared += 1
            assert gold_after(conversion, commands) == expected, commands
    assert compared > 50


def test_branches_may_be_nested_deeper_than_ours(conversion):
    block = [(112,), [(125, 0, 0, 1), (113,)], (413,)]
    for level in range(80):
        block = [
            (111, 0, 1, level % 2),
            block,
            (411,),
            block if level % 2 == 0 else [],
            (412,),
            (125, 0, 0, 2),
        ]
        block[1] = block[1] if level % 2 else []
    assert gold_after(conversion, entries(*block)) == 161


def test_any_parameters_cost_only_their_command(conversion):
    dice, place = random.Random(3), ScriptPlace(conversion.game.root, "here", 1, 1)
    values = [0, 0, 1, 1, 1, 2, 3, 5, -1, 1.5, 10**30, 1e300, "1", "x", "\ud800", None, True, [], ["a"], {}]
    for code in [*range(101, 358), 402, 411, 413, 601] * 4:
        given = {"code": code, "indent": 0, "parameters": dice.choices(values, k=dice.choice((0, 13, 13)))}
        made = script(conversion, [given, "junk", *entries((125, 0, 0, 7))], place)
        assert SpecialEvent(id="e", name="", script=made).model_dump_json()
        assert 7 in [getattr(each, "amount", 0) for each in made]
        assert '["junk"]' in [each.source for each in placeholders_in(made)]
