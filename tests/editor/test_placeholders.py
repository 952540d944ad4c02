"""Placeholders keep their source for the designer, and leave a proof open only where they are met."""

import pytest

from editor.analysis.prover.proof import prove
from engine.commands.conditions import SwitchIs
from engine.commands.flow import If
from engine.commands.placeholders import Placeholder, PlaceholderCondition, placeholders_in
from engine.storage.stripping.notes import without_notes
from tests.quests import goal, quest
from tests.worlds import npc

CALL, QUESTION = Placeholder(source="open();"), If(condition=PlaceholderCondition(source="lucky()"))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("cell", "command", "verdict"),
    [
        ((0, 1), CALL, "unknown"),
        ((0, 1), QUESTION, "unknown"),
        ((0, 1), If(condition=SwitchIs(switch="bell"), then=(CALL,)), "finishable"),
        ((4, 1), CALL, "finishable"),
    ],
)
def test_the_verdict(cell, command, verdict):
    proof = prove(quest("@..#.", "...#.", things=(goal((2, 0)), npc(cell, script=(command,)))))
    assert (proof.verdict, "placeholder" in proof.summary) == (verdict, verdict == "unknown")


def test_an_export_has_no_sources():
    stripped = without_notes((CALL, QUESTION), for_plugins=False)
    assert [each.source for each in placeholders_in(stripped)] == ["", ""]
