"""Builds the form for any record from the types of its fields."""

from collections.abc import Callable, Sequence
from enum import Enum
from functools import cache, partial
from typing import Any, Literal, get_origin

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QResizeEvent
from PyQt6.QtWidgets import QBoxLayout, QFormLayout, QWidget

from editor.session.session import Session
from editor.ui.forms.behaviours_field import BehavioursField
from editor.ui.forms.choice_fields import ChoiceField, EndingField, LevelField, MoveRulesField
from editor.ui.forms.dialogue_field import DialogueField, LineField
from editor.ui.forms.edges_field import EdgesField
from editor.ui.forms.field import Edit, FieldEditor, FieldSpec, caption
from editor.ui.forms.fighter_fields import DrawnCurvesField, EnemyNumberField, OtherStatisticsField
from editor.ui.forms.folded_field import FoldedField
from editor.ui.forms.formula_field import FormulaField
from editor.ui.forms.icon_field import IconField
from editor.ui.forms.label_field import LabelField
from editor.ui.forms.lines_field import LinesField
from editor.ui.forms.list_field import ListField
from editor.ui.forms.nested_fields import GroupField, KindField
from editor.ui.forms.optional_field import OptionalField
from editor.ui.forms.pages_field import PagesField
from editor.ui.forms.plain_fields import ColourField, FlagField, NumberField, PairField, TextField, WordsField
from editor.ui.forms.properties import class_fields
from editor.ui.forms.properties.properties_field import PropertiesField
from editor.ui.forms.properties.template_field import TemplateField
from editor.ui.forms.rare_fields import RareFields
from editor.ui.forms.reference_fields import ReferenceField, ReferenceListField
from editor.ui.forms.route_field import RouteField
from editor.ui.forms.source_field import SourceField
from editor.ui.forms.sprite_field import SpriteField
from editor.ui.forms.stage_field import StageField, StageListField
from editor.ui.forms.statement_field import StatementField
from editor.ui.forms.tile_field import AnimationField, ShapesField, TileField
from editor.ui.forms.tint_field import TintField
from editor.ui.forms.troop_pages_field import TroopPagesField
from editor.ui.widgets.controls import label, tooltip
from editor.ui.widgets.layouts import column, discard, room_around, row
from engine.model.characters import LevelTable
from engine.model.fields import Hint, Kind, OnlyIf, Ref, StartsAs
from engine.model.free_shapes import FreeShape
from engine.model.frozen import Record
from engine.model.geometry import Edges, OrderedPair
from engine.model.layers import BaseLayer
from engine.model.quests import QuestStage
from engine.model.routes import RouteStep
from engine.model.scripts import Command
from engine.model.shapes import Shape, hinted_fields, shape_of, shapes, title_of
from engine.model.statistics import GrowingValue, StatisticValue
from engine.model.tagged import Tagged
from engine.model.troops import TroopPage

# The width from which a script stands beside the other fields; in a low form it does so sooner.
_TWO_COLUMNS, _TWO_LOW_COLUMNS, _LOW = 700, 550, 700
_FIELDS_WIDTH = 250
_MOST_IN_A_ROW = 4
_BY_HINT: dict[Hint, type[FieldEditor]] = {
    Hint.DIALOGUE: DialogueField,
    Hint.WORDS: LineField,
    Hint.LINES: LinesField,
    Hint.FORMULA: FormulaField,
    Hint.STAGE: StageField,
    Hint.LABEL: LabelField,
    Hint.ENDING: EndingField,
    Hint.TINT: TintField,
    Hint.COLOUR: ColourField,
    Hint.PASSABILITY: LevelField,
    Hint.TRAVEL_POWER: LevelField,
    Hint.ROUTE: RouteField,
    Hint.PAGES: PagesField,
    Hint.MOVE_RULES: MoveRulesField,
    Hint.BEHAVIOURS: BehavioursField,
    Hint.FOLDED: FoldedField,
    Hint.SOURCE: SourceField,
    Hint.STATEMENT: StatementField,
    Hint.ENEMY_NUMBER: EnemyNumberField,
    Hint.TILE: TileField,
    Hint.PROPERTIES: PropertiesField,
    Hint.CATEGORY: class_fields.CategoryField,
    Hint.FIELD_DEFAULT: class_fields.DefaultField,
    Hint.UNIQUE_NAME: class_fields.UniqueNameField,
    Hint.TYPE_PARTS: class_fields.PartListField,
    Hint.TICKS: class_fields.ServesField,
    Hint.TEMPLATE: TemplateField,
    Hint.ANIMATION: AnimationField,
    Hint.SHAPES: ShapesField,
}
_BY_ENTRY: dict[type, type[FieldEditor]] = {  # of a list
    TroopPage: TroopPagesField,
    QuestStage: StageListField,
    LevelTable: DrawnCurvesField,
    GrowingValue: OtherStatisticsField,
    StatisticValue: OtherStatisticsField,
}
_BY_TYPE: dict[type, type[FieldEditor]] = {
    Edges: EdgesField,
    Enum: ChoiceField,
    bool: FlagField,
    int: NumberField,
    float: NumberField,
    str: TextField,
    OrderedPair: PairField,
    Tagged: KindField,
    Record: GroupField,
}


def editor_for(shape: Shape) -> Callable[[FieldSpec], FieldEditor]:
    """Its class, by the field's hints or else by its type. Raises TypeError if there is none."""
    if shape.hinted(Hint.SCRIPT):
        from editor.ui.forms.script_field import ScriptField  # no launch need load it

        return ScriptField
    if shape.item and shape.item.base in _BY_ENTRY:
        return _BY_ENTRY[shape.item.base]
    if shape.note(StartsAs) and not shape.hinted(Hint.ENEMY_NUMBER):
        return OptionalField
    if shape.hinted(Hint.BY_LEVEL):
        from editor.ui.forms.curve_field import CurveField  # no launch need load it

        return CurveField
    for hint, editor in _BY_HINT.items():
        if shape.hinted(hint):
            return editor
    if ref := shape.note(Ref):
        if ref.roles == ("icon",):
            return IconField
        return SpriteField if ref.kind is Kind.SPRITE else ReferenceField
    if shape.item and shape.item.base is str:
        return ReferenceListField if shape.item.note(Ref) else WordsField
    if shape.item and shape.item.base is RouteStep:
        from editor.ui.forms.steps_field import StepsField  # no launch need load it

        return StepsField
    if shape.item and shape.item.is_a(Record):
        return ListField
    if get_origin(shape.base) is Literal:
        return ChoiceField
    for base, editor in _BY_TYPE.items():
        if shape.is_a(base):
            return editor
    raise TypeError(f"no form can show a field of type {shape.base}")


@cache
def shown_fields(record_class: type[Record]) -> dict[str, Shape]:
    """A command's own blocks are left to the script editor, which shows them as branches."""
    left_out = [Hint.HIDDEN]
    if issubclass(record_class, Command):
        left_out.append(Hint.SCRIPT)
    shown = [each for each in shapes(record_class).items() if not any(map(each[1].hinted, left_out))]
    if issubclass(record_class, BaseLayer | FreeShape):  # what their kinds add comes before the properties
        shown.sort(key=lambda each: each[1].hinted(Hint.PROPERTIES))
    return dict(shown)


def make_editor(spec: FieldSpec) -> FieldEditor:
    """A shape of plain `Record` gets a form for whatever record it is later shown."""
    if spec.shape.base is Record:
        return RecordForm(spec)
    return editor_for(spec.shape)(spec)


def new_form(session: Session, roomy: bool = False, draft: bool = False, source: str = "") -> "RecordForm":
    """It is empty until it is shown records. `FieldSpec` explains the options."""
    return RecordForm(
        FieldSpec(session, "", shape_of(Record), make_editor, roomy=roomy, draft=draft, source=source)
    )


class RecordForm(FieldEditor):
    """Its values are whole records, all of one class. It is rebuilt when that class changes."""

    wide = True
    titled = True

    def __init__(self, spec: FieldSpec) -> None:
        super().__init__(spec)
        self.editors: dict[str, FieldEditor] = {}
        self.last_edited = ""
        self._class: type | None = None
        self._captions: dict[str, QWidget] = {}
        self._rows = QFormLayout()
        self._line: QBoxLayout | None = None  # the last row, while it has room for another field
        self._script: QWidget | None = None
        self.rare: RareFields | None = None
        self._values: Sequence[Any] = ()
        self._body = self._fields = QWidget()
        self._layout = column(self._body)
        self.setLayout(self._layout)

    def show_values(self, values: Sequence[Any]) -> None:
        self._values = values
        record_class = type(values[0]) if values and values[0] is not None else Record
        if record_class is not self._class:
            self._class = record_class
            self._build(record_class)
        for name, editor in self.editors.items():
            shown = [getattr(record, name) for record in values]
            applies = any(map(editor.spec.shape.applies_to, values)) and editor.has_use_for(shown)
            if self.rare and editor.spec.shape.hinted(Hint.RARE):
                applies = self.rare.lets_show(name, shown, applies, editor.is_needed())
            if applies:
                editor.follow_records(values)
                editor.show_records(values)
                editor.show_values(shown)
            for widget in (self._captions.get(name), editor):
                if widget and widget is not self._script and widget.isHidden() == applies:
                    self._rows.setRowVisible(widget, applies)
        if self.rare:
            self._rows.setRowVisible(self.rare, self.rare.follow())

    def _build(self, record_class: type[Record]) -> None:
        fields = QWidget()
        self._rows = rows = QFormLayout(fields)
        rows.setContentsMargins(0, 0, 0, 0)
        rows.setSpacing(4 if self.spec.listed else 6)
        rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        rows.setLabelAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        self.editors, self._captions = {}, {}
        self._line = self._script = self.rare = None
        for name, shape in shown_fields(record_class).items():
            title, help_text = title_of(record_class, name), record_class.model_fields[name].description or ""
            spec = self.spec._replace(title=title, shape=shape, owner=record_class, help=help_text)
            editor = self.editors[name] = editor_for(shape)(spec)
            editor.edited.connect(partial(self._field_edited, name, title))
            if shape.hinted(Hint.SCRIPT):
                self._script = editor
            else:
                self._add_row(name, tooltip(help_text), editor)
        if hinted_fields(record_class, Hint.RARE):
            self.rare = RareFields(record_class)
            self.rare.button.toggled.connect(lambda: self.show_values(self._values))
            rows.addRow(self.rare)
        body = QWidget()
        body.setLayout(column(fields, *filter(None, [self._script]), spacing=10))
        self.focus_on(next(iter(self.editors.values()), None))
        self._layout.replaceWidget(self._body, body)
        discard(self._body)
        self._body, self._fields = body, fields
        self._arrange()
        body.show()

    def _add_row(self, name: str, tip: str, editor: FieldEditor) -> None:
        editor.setToolTip(tip)
        line, self._line = self._line, None
        for before in list(self.editors.values())[-2:-1]:
            if self.spec.roomy and isinstance(before, GroupField) and not isinstance(editor, GroupField):
                before.close_off()
        if not editor.titled:
            heading = label(editor.spec.title) if self.spec.listed else caption(editor.spec.title)
            heading.setToolTip(tip)
            if self._shares_a_row(editor):
                self._add_beside(line, heading, editor)
                return
            if not editor.wide or (self.spec.roomy and isinstance(editor, FormulaField)):
                self._rows.addRow(heading, editor)
                return
            self._captions[name] = heading
            self._rows.addRow(heading)
        self._rows.addRow(editor)

    def _shares_a_row(self, editor: FieldEditor) -> bool:
        """A field that comes and goes needs a row of its own to take with it."""
        short = isinstance(editor, NumberField) or (self.spec.listed and not editor.wide)
        shape = editor.spec.shape
        return self.spec.roomy and short and not (shape.note(OnlyIf) or shape.hinted(Hint.RARE))

    def _add_beside(self, line: QBoxLayout | None, heading: QWidget, editor: FieldEditor) -> None:
        """Numbers stand in pairs, and the fields of a list's entry in one row unless they are many."""
        first = line is None
        if line is None:
            line = row(spacing=6)
            self._rows.addRow(heading, line)
        else:
            heading.setContentsMargins(10, 0, 0, 0)
            heading.setMinimumWidth(heading.minimumWidth() * 5 // 4)
            line.addWidget(heading)

        line.addWidget(editor, 1 if isinstance(editor, NumberField) else 2)
        few = len(shown_fields(self._class)) <= _MOST_IN_A_ROW
        if first or (self.spec.listed and few):
            self._line = line

    def _arrange(self) -> None:
        least = _TWO_LOW_COLUMNS if room_around(self) < _LOW else _TWO_COLUMNS
        layout, beside = self._body.layout(), self.width() >= least
        if self._script and isinstance(layout, QBoxLayout):
            layout.setAlignment(self._fields, Qt.AlignmentFlag.AlignTop)
            layout.setStretch(1, int(beside))
            if beside:
                layout.setDirection(QBoxLayout.Direction.LeftToRight)
                self._fields.setFixedWidth(max(_FIELDS_WIDTH, self._fields.minimumSizeHint().width()))
            else:
                layout.setDirection(QBoxLayout.Direction.TopToBottom)
                self._fields.setMinimumWidth(0)
                self._fields.setMaximumWidth(1 << 20)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        self._arrange()

    def _field_edited(self, name: str, title: str, change: Edit, gesture: object) -> None:
        inner = getattr(self.editors[name], "form", None)
        self.last_edited = title
        if isinstance(inner, RecordForm):
            self.last_edited = inner.last_edited or title
            inner.last_edited = ""
        self.edited.emit(lambda record: record.evolve(**{name: change(getattr(record, name))}), gesture)
