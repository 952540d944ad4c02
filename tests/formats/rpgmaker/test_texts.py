"""Control characters become our codes, and lines that were broken to fit are joined."""

import pytest

from editor.formats.report import Report
from editor.formats.rpgmaker.conversion import Conversion
from editor.formats.rpgmaker.game_folder import GameFolder
from editor.formats.rpgmaker.texts import text
from editor.formats.rpgmaker.texts.line_breaks import joined, speaker_and_lines
from engine.model.project import Project
from engine.storage.progress import no_progress
from tests.formats.rpgmaker.command_lists import SYSTEM, Imported
from tests.formats.rpgmaker.games import write_game


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        (r"a\.b\|c\!d\$", "a[wait 0.25]b[wait 1]c[wait]d[show gold]"),
        (r"\^\>quick", "[instant]quick[/instant][close]"),
        (r"\{big\} \FS[14]small", "[size 143]big[/size] [size 50]small"),
        (r"\c[18]hot\C[0] \PX[390]5\G \P[2]", "[red]hot[/] [column 144]5G [member 2]"),
        (r"a\\.b\Shake[2]", r"a\.b"),
        ("One.\n\nTwo.\n", "One.\n[blank]\nTwo."),
    ],
)
def test_codes(tmp_path, theirs, ours):
    game = GameFolder(write_game(tmp_path, SYSTEM), Report())
    assert text(Conversion(game, Project.empty(), no_progress), theirs) == ours


@pytest.mark.slow
def test_what_only_looks_like_our_codes_stays_text(tmp_path):
    own = "[red] [/] [wait] {gold} {= 1} {item:a} {x}"
    line = own + r" \V[1] \N[2] \N[\V[1]] \P[\V[2]] \V[\V[2]]"
    game = Imported(tmp_path, (122, 1, 1, 0, 0, 2), (122, 2, 2, 0, 0, 1), (101, "", 0, 0, 2), (401, line))
    assert game.page == f"{own} 2 Bo Bo Ada 2"


@pytest.mark.parametrize(
    ("lines", "left"),
    [
        (["The ferry leaves at dawn, and it will not ", "wait."], 1),
        (["The ferry leaves at dawn. Do not be late.", "Nobody waits."], 1),
        (["Ask the ferryman, who lives in the town of", "Saltmarsh."], 1),
        (["Hello.", "Who are you?"], 2),
        (["North: Saltmarsh", "South: The ferry"], 2),
        (["You will need all of these for the crossing:", "- a rope", "- a lamp"], 3),
        (["この村の北にある洞窟には昔から", "魔物が住んでいるという。", "気をつけて。"], 2),
        (["「渡し舟は夜明けに出るから、", "\u3000遅れないように」"], 1),
        (["はじめに", "遊び方について"], 2),
    ],
)
def test_only_breaks_that_mean_something_stay(lines, left):
    found = joined(lines, 44)
    assert len(found) == left
    assert "".join("".join(found).split()) == "".join("".join(lines).split())
    assert " " not in "".join(found) or lines[0].isascii()


@pytest.mark.parametrize(
    ("lines", "has_face", "expected"),
    [
        (["Ada:", "Hello."], True, ("Ada", ["Hello."])),
        (["Opening hours:", "Never."], False, ("", ["Opening hours:", "Never."])),
        ([r"\C[3]Ada:\C[0] Hello."], True, ("Ada", ["Hello."])),
        (["【アダ】", "やあ。"], False, ("アダ", ["やあ。"])),
        ([r"\n<Ada>Hello."], False, ("Ada", ["Hello."])),
    ],
)
def test_a_name_above_a_text_is_its_speaker(lines, has_face, expected):
    assert speaker_and_lines(lines, has_face) == expected
