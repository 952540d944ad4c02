"""Formulas and jumps in the checks, the screenplay, translations, exports and the editor's names."""

import pytest

from editor.analysis.checks import find_problems
from editor.formats.gettext.placeholders import Placeholders
from editor.ui.forms.formula_names import FormulaNames
from engine.commands.conditions import VariableIs
from engine.commands.dialogue import Choose, Option, Say
from engine.commands.flow import Argument, Call, If, WaitUntil
from engine.commands.jumps import JumpToLabel, Label
from engine.commands.party import ChangeGold
from engine.commands.switches import SetOwnSwitch, SetSwitch, SetVariable
from engine.model.items import Item
from engine.model.project import Switch, Variable
from engine.storage.stripping.stripper import Stripper
from tests.editor.test_screenplay import assert_goes_there_and_back, write
from tests.engine.test_logic import formula, staged
from tests.worlds import Game, npc

CODES = {"bad-formula", "wrong-variable", "missing-label", "switch-never-read", "switch-never-set"}


def problems(project):
    return [f"{each.code} {each.message}" for each in find_problems(project) if each.code in CODES]


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (
            ChangeGold(amount="glod"),
            "bad-formula here › event › Change gold: its formula has a mistake: “glod”",
        ),
        (ChangeGold(amount="{variable:word} * 2"), "a text where a number is needed"),
        (ChangeGold(amount="a.attack"), "only in a damage formula"),
        (If(condition=formula("1"), then=(Say(text="{= 1 +}"),)), "a formula in its text has a mistake"),
        (WaitUntil(condition=formula("random(0, 1)")), "only a command can draw"),
        (If(condition=VariableIs(variable="word")), "wrong-variable"),
        (SetVariable(variable="count", value="text"), "holds a number, where a text is needed"),
        (
            JumpToLabel(label="Gone"),
            "missing-label here › event › Jump to a label: its script has no label “Gone”",
        ),
        (If(condition=formula("{switch:lever}")), "switch-never-set"),
    ],
)
def test_a_mistake_is_one_located_problem(command, words):
    (found,) = problems(staged(command))
    assert words in found


def test_what_is_right_is_no_problem_but_chance_in_a_page_is():
    asked = If(condition=formula("{switch:lever} or random(0, 1)"), then=(JumpToLabel(),))
    script = SetSwitch(switch="lever"), SetOwnSwitch(), Label(), asked, Say(text='{= own_switch("A")}')
    assert problems(staged(*script)) == []
    assert "only a command" in problems(staged(actors=(npc((1, 0), condition=formula("random(0, 1)")),)))[0]


def test_formulas_go_to_a_screenplay_with_names_and_come_back():
    script = (
        ChangeGold(amount="max(1, {variable:count})"),
        ChangeGold(amount=-5),
        Call(event="lava", arguments=(Argument(variable="word", value='"a, (b)"'),)),
        If(condition=formula('{entity:npc}.facing = "north"'), then=(Say(text="{= {item:key} + 1}"),)),
        Choose(options=(Option(text="Go"), Option(cancel_key="only", script=(JumpToLabel(), Label())))),
    )
    project = staged(actors=(npc((1, 0)),))
    assert '/Change gold "max(1, {variable: Count})"' in write(project, script)
    assert_goes_there_and_back(project, script)


def test_a_translation_must_keep_a_formula_but_for_its_words():
    check, source = Placeholders(staged()).mistake, '{= if({item:key}, "yes", "no")}'
    assert check(source, '{= if({item:key}, "sí", "no")}') is None
    assert "lacks" in check(source, '{= si({item:key}, "sí", "no")}')


def test_an_export_keeps_what_only_a_formula_names():
    project = staged(Say(text="{= {item:sword}.price + length({variable:word})}"))
    assert Game(Stripper().game(project)).act().page == "44"


def test_every_record_has_a_name_of_its_own_that_leads_back_to_it():
    twins = Variable(id="a", name="Key"), Variable(id="b", name="key"), Switch(id="c", name="Key (item)")
    project = staged(records=[*twins, Item(id="d", name="{variable:count}"), Item(id="e", name="")])
    names = FormulaNames(project)
    stored = "{variable:a} {variable:b} {switch:c} {item:key} {item:d} {item:e} {item:potion} {item:gone}"
    assert names.stored(names.shown(stored)) == stored and names.shown(stored).endswith(
        "{Potion} {item:gone}"
    )
