"""Gives the inspector the rule editor for a rule, and more fields for a rule layer."""

from typing import TYPE_CHECKING

from PyQt6.QtWidgets import QWidget

from editor.document.edits.rule_set_edits import InRuleSet
from editor.document.edits.subjects import OnMap
from editor.session.notices import Change
from editor.session.session import Session
from editor.ui.forms.inspector import Inspector
from engine.model.layers import Layer
from engine.model.rule_sets import Rule

if TYPE_CHECKING:
    from editor.ui.rules.rule_editor import RuleEditor


class RuleInspection:
    def __init__(self, session: Session, inspector: Inspector) -> None:
        self._session, self._inspector = session, inspector
        self.editor: RuleEditor | None = None
        self.layer_fields: QWidget | None = None
        session.watch(self._follow, Change.SUBJECT, Change.LAYERS)

    def focus(self) -> None:
        """Gives the keyboard to the pattern of a rule, or to the form of anything else."""
        (self.editor.grid if self.editor and self.editor.isVisible() else self._inspector.form).setFocus()

    def _follow(self) -> None:
        session, subject = self._session, self._session.selection.subject
        shown = subject.read(session.project) if isinstance(subject, InRuleSet | OnMap) else ()
        is_rule = any(isinstance(record, Rule) for record in shown)
        has_rules = any(isinstance(record, Layer) and record.rules for record in shown)
        if is_rule and self.editor is None:
            from editor.ui.rules.rule_editor import RuleEditor

            self.editor = RuleEditor(session)
        if has_rules and self.layer_fields is None:
            from editor.ui.rules.layer_fields import RuleLayerFields

            self.layer_fields = RuleLayerFields(session)
            self._inspector.put_above_the_form(self.layer_fields)
        if self.layer_fields:
            self.layer_fields.setVisible(has_rules)
        self._inspector.give_way_to(self.editor if is_rule else None)
