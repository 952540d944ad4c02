"""`public_api.txt` is what the first release promised. Lines may grow; nothing in them may change."""

import inspect
import re
from pathlib import Path

import pytest

import engine
from engine import EventCommand, FileError, Transaction, new_game, register
from engine.rules.entities.intelligences import Idle
from tests.worlds import world

ROOT = Path(__file__).parents[2]
TYPES = {"Script", "Dialogue", "SwitchRef", "VariableRef", "ItemRef", "MarkerRef", "CommandError"}
PROMISED = {
    owner: re.findall(r"\w+(?:\([^)]*\))?", members)
    for line in (ROOT / "tests/fixtures/public_api.txt").read_text("utf-8").splitlines()
    for owner, _, members in [line.partition(": ")]
}


def names_on(owner):
    """Also of fields that have no default, and of what only a constructor sets."""
    transaction = Transaction(project := world("@"), new_game(project))
    made = {
        "Transaction": transaction,
        "RunningMap": engine.RunningMap(transaction, "here"),
        "FileError": FileError("file", "cause"),
    }
    held = getattr(engine, owner)
    declared = (name for base in held.__mro__ for name in (*vars(base), *inspect.get_annotations(base)))
    return {*dir(made.get(owner, held)), *declared}


def test_all_names_just_what_is_promised():
    functions = {call.partition("(")[0] for call in PROMISED["engine"]}
    assert set(engine.__all__) == PROMISED.keys() - {"engine"} | functions | TYPES
    assert all(hasattr(engine, name) for name in engine.__all__)


@pytest.mark.parametrize("owner", PROMISED)
def test_each_member_is_there_and_is_called_as_promised(owner):
    held = getattr(engine, owner, engine)
    for member in PROMISED[owner]:
        name, call, listed = member.removesuffix(")").partition("(")
        if not call:
            assert name in names_on(owner)
            continue
        taken = inspect.signature(held if name == owner else getattr(held, name)).parameters.values()
        spelled = [
            ("**" if each.kind is each.VAR_KEYWORD else "")
            + each.name
            + "=" * (each.default is not each.empty)
            for each in taken
            if each.name != "self"
        ]
        wanted = listed.split(", ") if listed else []
        assert spelled[: len(wanted)] == wanted, member
        assert all(later.endswith("=") for later in spelled[len(wanted) :]), member


def test_the_guide_lists_the_same():
    table = (ROOT / "docs/plugins.md").read_text("utf-8").partition("## What is public")[2]
    rows = [re.findall(r"`([^`]+)`", row) for row in table.splitlines() if re.match(r"\|.*`", row)]
    *classes, types = rows[1:]
    told = {"engine": rows[0]} | {owner: members for owner, *members in classes}
    assert (told, set(types)) == (PROMISED, TYPES)


def test_a_declaration_that_would_break_a_form_is_refused_with_its_flaws():
    class Storm(EventCommand):
        kind, group = "weather.storm", "Weather"
        strength: int

    flaws = "no title; it has no run method; its field “strength” has no default; its group should be one of"
    with pytest.raises(TypeError, match=flaws):
        register(Storm)
    with pytest.raises(ValueError, match="already registered"):
        register(Idle)
    assert Storm.kind not in EventCommand.kinds()
