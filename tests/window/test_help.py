"""Every action and every field explains itself."""

from PyQt6.QtGui import QKeySequence, QTextDocumentFragment
from PyQt6.QtWidgets import QMenu

import engine.commands
from editor.generators.recipes import Recipe
from editor.ui.forms.form import editor_for, shown_fields
from editor.ui.forms.inspector import HEADINGS
from editor.ui.forms.list_field import ListField
from editor.ui.forms.nested_fields import GroupField, KindField
from editor.ui.forms.pages_field import PagesField
from editor.ui.forms.plain_fields import FlagField, NumberField, PairField
from editor.ui.forms.script_field import ScriptField
from editor.ui.main_window.features import all_actions
from engine.model.frozen import Record
from tests.window.tour import descendants


def classes_with_a_form(*roots):
    found, waiting = set(), list(roots)
    while waiting:
        if (record := waiting.pop()) not in found:
            found.add(record)
            waiting += descendants(record)
            nesting = (GroupField, KindField, ListField, PagesField, ScriptField)
            shapes = [shape for shape in shown_fields(record).values() if editor_for(shape) in nesting]
            waiting += [(shape.item or shape).base for shape in shapes]
    return found


def fields_without_help(*roots):
    return sorted(
        f"{record.__name__}.{name}"
        for record in classes_with_a_form(*roots)
        for name in shown_fields(record)
        if not record.model_fields[name].description
    )


def test_every_field_of_every_form_has_help():
    assert engine.commands.dialogue.Say in classes_with_a_form(*HEADINGS)
    assert fields_without_help(*HEADINGS, Recipe) == []


def test_no_field_that_may_be_unset_gets_a_control_that_cannot_be():
    fields = [field for record in classes_with_a_form(*HEADINGS) for field in shown_fields(record).items()]
    always_set = (FlagField, NumberField, PairField)
    assert [name for name, shape in fields if shape.optional and editor_for(shape) in always_set] == []


def test_a_nested_field_without_help_is_found():
    class Inner(Record):
        bare: int = 0

    class Outer(Record):
        inner: tuple[Inner, ...] = ()

    assert fields_without_help(Outer) == ["Inner.bare", "Outer.inner"]


def test_every_action_has_a_tooltip_with_its_keys_and_a_sentence_of_help(designer):
    assert [
        key for key, each in all_actions().items() if not each.help.endswith(".") or len(each.help) > 110
    ] == []
    for key, made in designer.window.menus.actions.items():
        shown = QTextDocumentFragment.fromHtml(made.toolTip()).toPlainText()
        assert all_actions()[key].help in shown
        assert made.shortcut().toString(QKeySequence.SequenceFormat.NativeText) in shown
    for menu in (*designer.window.menuBar().findChildren(QMenu), QMenu()):
        menu.ensurePolished()
        assert menu.toolTipsVisible()
