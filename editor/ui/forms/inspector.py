"""Shows the form of whatever is selected, and commits its edits."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from PyQt6.QtCore import QPoint
from PyQt6.QtWidgets import QWidget

from editor.document.edits.map_edits import Thing
from editor.document.edits.subjects import Subject, edit
from editor.document.edits.template_edits import OfTemplate
from editor.session.modes import Tool
from editor.session.notices import Change
from editor.session.session import Session
from editor.ui.forms.field import Edit
from editor.ui.forms.fighter_fields import disable_what_curves_replace
from editor.ui.forms.form import new_form, shown_fields
from editor.ui.forms.lines_field import LinesField
from editor.ui.widgets.controls import ElidedLabel, label, show_or_hide
from editor.ui.widgets.layouts import (
    STRETCH,
    after_layout,
    as_widget,
    column,
    discard,
    order_tabs,
    scroll_to_point,
    scrolling,
)
from editor.ui.widgets.pyqt import untyped
from engine.model.actors import Marker, PartySetup, Placement
from engine.model.battle_look import BattleLook
from engine.model.dialogue_style import DialogueSettings
from engine.model.fields import Kind
from engine.model.frozen import Record
from engine.model.layers import ImageLayer, LayerGroup, ObjectLayer
from engine.model.maps import Layer, Map
from engine.model.media import SystemSounds, WindowSkin
from engine.model.menu_entries import PartyMenu, TitleMenu
from engine.model.objects import MapObject
from engine.model.prefabs import Prefab
from engine.model.project import FOR_TESTING, TABLES
from engine.model.rule_sets import Rule, RuleGroup
from engine.model.scripts import CellEvent
from engine.model.settings import PassabilityLevel, Settings
from engine.model.terms import Terms
from engine.model.tiles import MapTile
from engine.storage.errors import explain

if TYPE_CHECKING:
    from editor.ui.forms.script_field import ScriptField
_ADVICE = "Click a map, a layer, a tile or an entity to see and change it here."
HEADINGS: dict[type, str] = {
    **{held: kind.noun.capitalize() for kind, (_, held) in TABLES.items()},
    Layer: "Layer",
    Rule: "Rule",
    RuleGroup: "Group of rules",
    MapTile: "Tile",
    Placement: "Entity",
    Marker: "Marker",
    MapObject: "Object",
    ObjectLayer: "Object layer",
    ImageLayer: "Image layer",
    LayerGroup: "Group",
    CellEvent: "Event",
    PartySetup: "The party",
    Settings: "Game settings",
    DialogueSettings: "Dialogue",
    SystemSounds: "System sounds",
    BattleLook: "Look of battles",
    TitleMenu: "Title screen",
    PartyMenu: "Party menu",
    Terms: "Terms",
    WindowSkin: "Window skin",
    PassabilityLevel: "Passability level",
}


def _heading(records: Sequence[Record]) -> str:
    if not records:
        return "Nothing is selected"
    if len(records) > 1:
        return f"{len(records):,} {HEADINGS[type(records[0])].lower()}s"
    record, noun = records[0], HEADINGS[type(records[0])]
    if isinstance(record, Layer) and (record.values or record.rules):
        return "Value layer" if record.values else "Rule layer"
    if isinstance(record, MapTile) and record.colour:
        return "Value"
    content = record.content if isinstance(record, Prefab) else record
    if isinstance(content, Map):
        return f"{noun}, {content.width} × {content.height} cells"
    if isinstance(record, Thing):
        return f"{noun} at {record.position.x}, {record.position.y}"
    return noun


class Inspector(QWidget):
    """By default it follows the session's subject."""

    def __init__(
        self,
        session: Session,
        subject: Callable[[], Subject | None] | None = None,
        roomy: Callable[[], bool] = bool,
    ) -> None:
        super().__init__()
        self._wanted = subject or (lambda: session.selection.subject)
        self._shown: object = None
        self._session = session
        self._roomy = roomy
        self._subject: Subject | None = None
        self.heading = ElidedLabel("heading")
        self.refusal = label(role="error", wrap=True)
        self._advice = label(_ADVICE, "muted", wrap=True)
        self.form = new_form(session)
        self._body = column(self.form, STRETCH, margin=6)
        self._scroller = scrolling(self._body)
        top = column(self.heading, self._advice, self.refusal, margin=6)
        self._own = as_widget(column(top, self._scroller, spacing=0))
        self._stand_in: QWidget | None = None
        self._layout = column(self._own)
        self.setLayout(self._layout)
        self.setMinimumWidth(290)
        self.form.edited.connect(self._commit)
        session.watch(self.follow, Change.PROJECT, Change.SUBJECT, Change.PAGE, Change.TOOL)

    def follow(self) -> None:
        """Shows the subject anew, if anything that its form can show has changed."""
        if self._stand_in:
            return
        before, self._shown = self._shown, self._inputs()
        if self._shown != before:
            self._refresh()

    def put_above_the_form(self, widget: QWidget) -> None:
        """It scrolls with the form, and shows and hides by itself."""
        self._body.insertWidget(0, widget)

    def give_way_to(self, editor: QWidget | None) -> None:
        """That shows in place of all its own, until it is given None."""
        if editor is self._stand_in:
            return
        (self._stand_in or self._own).hide()
        self._stand_in = editor
        if editor:
            self._layout.addWidget(editor)
        self.follow()
        (editor or self._own).show()

    def focus_script(self) -> None:
        """So that typing adds a command."""
        for script in self._scripts():
            script.setFocus()
        self.show_script()

    def focus_words(self) -> None:
        """So that typing replaces what a text object says."""
        self.follow()
        for words in self.form.findChildren(LinesField)[:1]:
            words.box.setFocus()
            words.box.selectAll()
            after_layout(words, partial(self._scroller.ensureWidgetVisible, words))

    def show_script(self) -> None:
        """Scrolls just far enough for its first lines to show."""
        for script in self._scripts()[-1:]:
            lines = min(script.sizeHint().height(), self._scroller.height() // 3)
            after_layout(script, partial(scroll_to_point, script, QPoint(0, lines // 2), lines // 2))

    def _scripts(self) -> list["ScriptField"]:
        from editor.ui.forms.script_field import ScriptField  # no launch need load it

        return [each for each in self.form.findChildren(ScriptField) if each.isVisibleTo(untyped(self.form))]

    def _records(self) -> Sequence[Record]:
        subject = self._wanted()
        return subject.read(self._session.project) if subject else []

    def _inputs(self) -> object:
        """All that a form can show. A map's cells are not among it, so painting costs nothing here."""
        session, project = self._session, self._session.project
        shown = [
            (_heading([record]), [getattr(record, name) for name in shown_fields(type(record))])
            for record in self._records()
        ]
        overrides = [getattr(record, "overridden", ()) for record in self._records()]
        named = [
            project.all_of(kind) for kind in TABLES if kind not in (Kind.MAP, Kind.TILESET, *FOR_TESTING)
        ]
        editing = (
            session.selection.page,
            session.tools.tool is Tool.ROUTE,
            session.document.history.undone[-1:],
        )
        return self._wanted(), editing, project.settings, project.assets, shown, overrides, named

    def _refresh(self) -> None:
        if self._wanted() != self._subject:
            if type(self._wanted()) is not type(self._subject):
                self._scroller.ensureVisible(0, 0)
            # A fresh form, so that nothing half typed or selected carries over to another record.
            self._subject = self._wanted()
            old = self.form
            self.form = new_form(self._session, self._roomy(), source=getattr(self._subject, "id", ""))
            old.edited.disconnect(self._commit)
            self.form.edited.connect(self._commit)
            self._body.replaceWidget(old, self.form)
            discard(old)
        records = self._records()
        self.heading.setText("Template" if isinstance(self._subject, OfTemplate) else _heading(records))
        self._advice.setVisible(not records and not self.heading.isHidden())
        self.refusal.hide()
        self.form.show_values(records)
        disable_what_curves_replace(self.form.editors, records)
        order_tabs(self.form)

    def _commit(self, change: Edit, gesture: object) -> None:
        assert self._subject
        try:
            project = edit(self._session.project, self._subject, change)
        except ValueError as error:
            self._refresh()
            show_or_hide(self.refusal, f"{self.form.last_edited} was not changed: {explain(error)[1]}.")
        else:
            self._session.commit(f"Change {self.form.last_edited.lower()}", project, gesture)
