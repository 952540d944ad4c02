"""Shows the form of whatever is selected, and commits its edits."""

from collections.abc import Callable, Sequence

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QFrame, QScrollArea, QWidget

from editor.document.edits.map_edits import Thing
from editor.document.edits.subjects import Subject, edit
from editor.ui.common.binding import loose
from editor.ui.common.layouts import STRETCH, column, discard, holding, order_tabs
from editor.ui.common.modes import Tool
from editor.ui.common.widgets import ElidedLabel, label
from editor.ui.forms.field import Change
from editor.ui.forms.form import new_form, shown_fields
from editor.ui.forms.script_field import ScriptField
from editor.ui.state.workspace import Workspace
from engine.model.actors import Marker, PartySetup, Placement
from engine.model.fields import Kind
from engine.model.frozen import Record
from engine.model.maps import Layer, Map
from engine.model.media import SystemSounds, WindowSkin
from engine.model.objects import MapObject
from engine.model.prefabs import Prefab
from engine.model.project import FOR_TESTING, TABLES, PassabilityLevel, Settings
from engine.model.scripts import CellEvent
from engine.model.terms import Terms
from engine.model.tiles import MapTile
from engine.storage.errors import explain

_ADVICE = "Click a map, a layer, a tile or an entity to see and change it here."
_HEADINGS: dict[type, str] = {
    **{held: kind.noun.capitalize() for kind, (_, held) in TABLES.items()},
    Layer: "Layer",
    MapTile: "Tile",
    Placement: "Entity",
    Marker: "Marker",
    MapObject: "Object",
    CellEvent: "Event",
    PartySetup: "The party",
    Settings: "Game settings",
    SystemSounds: "System sounds",
    Terms: "Terms",
    WindowSkin: "Window skin",
    PassabilityLevel: "Passability level",
}


def _heading(records: Sequence[Record]) -> str:
    if len(records) != 1:
        return f"{len(records)} tiles" if records else "Nothing is selected"
    record, noun = records[0], _HEADINGS[type(records[0])]
    if isinstance(content := record.content if isinstance(record, Prefab) else record, Map):
        return f"{noun}, {content.width} × {content.height} cells"
    if isinstance(record, Thing):
        return f"{noun} at {record.position.x}, {record.position.y}"
    return noun


class Inspector(QWidget):
    """By default it follows the workspace's subject."""

    def __init__(
        self,
        workspace: Workspace,
        subject: Callable[[], Subject | None] | None = None,
        roomy: Callable[[], bool] = bool,
    ) -> None:
        super().__init__()
        self._wanted = subject or (lambda: workspace.view.subject)
        self._workspace = workspace
        self._roomy = roomy
        self._subject: Subject | None = None
        self.heading = ElidedLabel("heading")
        self.refusal = label(role="error", wrap=True)
        self._advice = label(_ADVICE, "muted", wrap=True)
        self.form = new_form(workspace)
        self._body = column(self.form, STRETCH, margin=6)
        self._scroller = QScrollArea()
        self._scroller.setWidgetResizable(True)
        self._scroller.setFrameShape(QFrame.Shape.NoFrame)
        self._scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroller.setWidget(holding(self._body))
        self.setLayout(
            column(column(self.heading, self._advice, self.refusal, margin=6), self._scroller, spacing=0)
        )
        self.setMinimumWidth(290)
        self.form.edited.connect(self._commit)
        workspace.watch(self._inputs, self._refresh)

    def focus_script(self) -> None:
        """So that typing adds a command."""
        for script in self.form.findChildren(ScriptField):
            if script.isVisibleTo(loose(self.form)):
                script.setFocus()

    def _records(self) -> Sequence[Record]:
        subject = self._wanted()
        return subject.read(self._workspace.project) if subject else []

    def _inputs(self) -> object:
        """All that a form can show. A map's cells are not among it, so painting costs nothing here."""
        workspace, project = self._workspace, self._workspace.project
        shown = [
            (_heading([record]), [getattr(record, name) for name in shown_fields(type(record))])
            for record in self._records()
        ]
        named = [
            project.all_of(kind) for kind in TABLES if kind not in (Kind.MAP, Kind.TILESET, *FOR_TESTING)
        ]
        return (
            self._wanted(),
            workspace.view.page,
            project.settings,
            project.assets,
            workspace.view.tool is Tool.ROUTE,
            len(workspace.document.history.undone),
            shown,
            named,
        )

    def _refresh(self) -> None:
        if self._wanted() != self._subject:
            if type(self._wanted()) is not type(self._subject):
                self._scroller.ensureVisible(0, 0)
            # A fresh form, so that nothing half typed or selected carries over to another record.
            self._subject = self._wanted()
            old, self.form = (
                self.form,
                new_form(self._workspace, self._roomy(), source=getattr(self._subject, "id", "")),
            )
            old.edited.disconnect(self._commit)
            self.form.edited.connect(self._commit)
            self._body.replaceWidget(old, self.form)
            discard(old)
        records = self._records()
        self.heading.setText(_heading(records))
        self._advice.setVisible(not records and not self.heading.isHidden())
        self.refusal.hide()
        self.form.show_values(records)
        order_tabs(self.form)

    def _commit(self, change: Change, gesture: object) -> None:
        assert self._subject
        try:
            project = edit(self._workspace.project, self._subject, change)
        except ValueError as error:
            self._refresh()
            self.refusal.setText(f"{self.form.last_edited} was not changed: {explain(error)[1]}.")
            self.refusal.show()
        else:
            self._workspace.commit(f"Change {self.form.last_edited.lower()}", project, gesture)
