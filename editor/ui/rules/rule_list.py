"""The groups and rules of the current rule layer, each with a picture. The top one lies on top."""

from PyQt6.QtCore import QEvent, QModelIndex, QPoint, QSize, Qt
from PyQt6.QtGui import QDropEvent, QFocusEvent, QIcon, QKeyEvent, QKeySequence, QMouseEvent, QPainter
from PyQt6.QtWidgets import QAbstractItemView, QStyledItemDelegate, QStyleOptionViewItem

from editor.document.edits.rule_set_edits import InRuleSet, RulePart, group_of, is_on, placed
from editor.document.edits.value_edits import PaintValue, values_of
from editor.session.actions import ACTIONS
from editor.session.asserts import not_none
from editor.session.notices import Change
from editor.session.requests import WindowArea
from editor.session.session import Session
from editor.ui.rules.actions import change_rules, toggle_part
from editor.ui.rules.pictures import rule_image
from editor.ui.rules.state import PointedRules, listed_rule_set, selected_part
from editor.ui.viewers.renderer import renderer_of
from editor.ui.widgets.controls import bold
from editor.ui.widgets.row_list import ListRow, RowList, ignore_drop
from editor.ui.widgets.theme import colour, icon, picture_icon
from editor.ui.widgets.watching import watch_while_shown
from engine.model.autotiling.jobs import groups_in_force
from engine.model.rule_sets import Rule, RuleGroup, RuleSet
from engine.player.qt.signals import Signal

_SIDE, _INDENT, _TICK_WIDTH, _ARROW_WIDTH = 32, 12, 24, 24
_MOST_OPEN = 8  # a group with more rules starts folded
_KEYS = {
    "Ins": "rule.new",
    "Del": "rule.delete",
    "F2": "rule.rename",
    "Ctrl+D": "rule.duplicate",
    "Alt+Up": "rule.raise",
    "Alt+Down": "rule.lower",
}
_KEYS_HELP = (
    "By keyboard: Enter edits a rule, Space turns it on or off, Left and Right fold a group, "
    "Alt+Up and Alt+Down move, Ins adds, Ctrl+D copies, F2 renames and Del deletes."
)
_NO_RULES = (
    "No rules yet. The jigsaw piece above adds ready-made ones for ground, edges, walls, shadows and scatter."
)
_NO_LAYER = "No rules draw these values yet. Choose Layer › New rule layer."


def _remarks(rule: Rule) -> str:
    remarks = [f"{rule.chance:g}%"] if rule.chance < 100 else []
    if rule.flip_x or rule.flip_y:
        remarks.append("mirrored")
    if rule.noise:
        remarks.append("in patches")
    if rule.every != (1, 1):
        remarks.append(f"every {rule.every.x}×{rule.every.y}")
    if len(rule.outputs) != 1:
        remarks.append(f"{len(rule.outputs)} choices" if rule.outputs else "no tiles yet")
    return ", ".join(remarks)


class _WithPicture(QStyledItemDelegate):
    """Pictures are drawn only as their rows come into sight."""

    def __init__(self, rules: "RuleList") -> None:
        super().__init__(rules)
        self._rules = rules

    def initStyleOption(self, option: QStyleOptionViewItem | None, index: QModelIndex) -> None:
        super().initStyleOption(option, index)
        assert option
        part = self._rules.parts[index.row()]
        if isinstance(part, Rule):
            option.icon, option.decorationSize = self._rules.picture_of(part), QSize(2 * _SIDE + 6, _SIDE)
            option.features |= QStyleOptionViewItem.ViewItemFeature.HasDecoration
        else:
            option.font = bold(option.font)

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex) -> QSize:
        line = option.fontMetrics.height()
        is_rule = isinstance(self._rules.parts[index.row()], Rule)
        return QSize(100, max(_SIDE, 2 * line) + 6 if is_rule else line + 10)

    def paint(self, painter: QPainter | None, option: QStyleOptionViewItem, index: QModelIndex) -> None:
        assert painter
        part, shorter = self._rules.parts[index.row()], QStyleOptionViewItem(option)
        shorter.rect = option.rect.adjusted(_INDENT * isinstance(part, Rule), 0, 0, 0)
        painter.save()
        painter.setOpacity(0.5 if part.id in self._rules.resting else 1)
        super().paint(painter, shorter, index)
        painter.restore()
        if part.id in self._rules.under_pointer:
            painter.fillRect(
                option.rect.left(), option.rect.top(), 4, option.rect.height(), colour("caution")
            )


class RuleList(RowList):
    filter_dropped = Signal()  # to show a rule that was asked for

    def __init__(self, session: Session) -> None:
        super().__init__("Rules")
        self._session, self._pointed = session, PointedRules.of(session)
        self.parts: list[RulePart] = []
        self.resting: set[str] = set()  # the ids of those that draw nothing here, since they are off
        self.under_pointer: set[str] = set()
        self._open: dict[str, bool] = {}  # by a group's id, once the designer or a selection has decided
        self._selected: str | None = None
        self._values: list[PaintValue] = []
        self._pictures: dict[str, tuple[Rule, QIcon]] = {}
        self._art: object = None
        self._pressed_a_switch = False
        self._words: list[str] = []
        self.setAccessibleDescription(_KEYS_HELP)
        self.setUniformItemSizes(False)
        self.setMouseTracking(True)
        self.setItemDelegate(_WithPicture(self))
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setDragDropMode(QAbstractItemView.DragDropMode.InternalMove)
        self.chosen.connect(self._choose_part)
        self.toggled.connect(lambda key, _: toggle_part(session, self._part(key)))
        topics = Change.PROJECT, Change.LAYER, Change.MAP, Change.SUBJECT
        watch_while_shown(self, session, self._refresh, *topics)
        watch_while_shown(self, session, self._follow_pointer, PointedRules)

    def picture_of(self, rule: Rule) -> QIcon:
        """Kept for as long as the rule, the values and the art stay the same."""
        if rule.id not in self._pictures or self._pictures[rule.id][0] is not rule:
            art, project = renderer_of(self._session).art, self._session.project
            self._pictures[rule.id] = (
                rule,
                picture_icon(rule_image(art, project, rule, self._values, _SIDE), 140),
            )
        return self._pictures[rule.id][1]

    def set_filter(self, text: str) -> None:
        """Lists only rules that have each word in their name, their group's, or what they ask for."""
        if (words := text.casefold().split()) != self._words:
            self._words = words
            self._refresh()

    def _passes(self, group: RuleGroup, rule: Rule) -> bool:
        if not self._words:
            return True
        named = rule.named_values
        values = (value.name for value in self._values if value.number in named)
        text = " ".join((group.name, rule.name, *values, *(cell.group for cell in rule.pattern))).casefold()
        return all(word in text for word in self._words)

    def _part(self, key: str) -> RulePart:
        return next(part for part in self.parts if part.id == key)

    def _is_open(self, group: RuleGroup) -> bool:
        return self._open.get(group.id, bool(self._words) or len(group.rules) <= _MOST_OPEN)

    def _is_listed(self, rule_set: RuleSet, part: RulePart) -> bool:
        group = not_none(group_of(rule_set, part.id))
        return any(self._passes(group, rule) for rule in ([part] if isinstance(part, Rule) else part.rules))

    def _refresh(self) -> None:
        session, project = self._session, self._session.project
        rule_set, layer, selected = listed_rule_set(session), session.rule_layer, selected_part(session)
        value_set = project.tilesets.get(rule_set.values) if rule_set else None
        art = project.tilesets, project.assets, rule_set and rule_set.id, colour("raised").rgb()
        if art != self._art:
            self._art, self._pictures, self._values = art, {}, values_of(value_set) if value_set else []
        is_new = selected is not None and selected.id != self._selected
        if rule_set and is_new and isinstance(selected, Rule):
            self._open[not_none(group_of(rule_set, selected.id)).id] = True
        if rule_set and is_new and selected and not self._is_listed(rule_set, selected):
            self._words = []
            self.filter_dropped.emit()
        self._selected = selected.id if selected else None
        parts: list[RulePart] = []
        rows, self.resting = [], set()
        in_force: set[str] = set()
        if rule_set and layer and layer.rules:
            in_force = {
                each.id for each in groups_in_force(project, session.current_map, rule_set, layer.rules)
            }
        for group in rule_set.groups if rule_set and layer else ():
            passing = [each for each in enumerate(group.rules, 1) if self._passes(group, each[1])]
            if self._words and not passing:
                continue
            on, is_open = is_on(not_none(layer), group), self._is_open(group)
            decided = ", by biome" if group.biomes else ", by map" * group.optional
            title = f"{group.label}  ({len(group.rules)}{decided})"
            rows.append(ListRow(group.id, title, icon(f"mdi6.chevron-{'down' if is_open else 'right'}"), on))
            parts += group, *(rule for _, rule in passing if is_open)
            self.resting |= {each.id for each in group.rules if not (group.id in in_force and each.active)}
            if group.id not in in_force:
                self.resting.add(group.id)
            for number, rule in passing if is_open else ():
                lines = rule.name or f"Rule {number}", _remarks(rule)
                rows.append(ListRow(rule.id, "\n".join(filter(None, lines)), QIcon(), rule.active))
        self.placeholder = (
            _NO_LAYER if not rule_set else "No rule fits the filter." if self._words else _NO_RULES
        )
        # Qt may measure a row that is about to go.
        self.parts = parts + self.parts[len(parts) :]
        self.setAutoScroll(is_new)
        self.show_rows(rows, self._selected)
        self.setAutoScroll(True)
        self.parts = parts
        self.scheduleDelayedItemsLayout()
        if is_new:
            self.scrollTo(self.currentIndex())

    def _follow_pointer(self) -> None:
        """A folded group is marked for its rules."""
        rule_set, ids = listed_rule_set(self._session), self._pointed.on_map
        groups = [group_of(rule_set, key) for key in ids] if rule_set else []
        self.under_pointer = {*ids, *(group.id for group in groups if group)}
        not_none(self.viewport()).update()

    def _choose_part(self, key: str) -> None:
        if rule_set := listed_rule_set(self._session):
            self._session.select(InRuleSet(rule_set.id, key))
            self._point_at(self._part(key))

    def _point_at(self, part: RulePart | None) -> None:
        rules = part.rules if isinstance(part, RuleGroup) else [part] if part else []
        self._pointed.point(tuple(rule.id for rule in rules), self._pointed.on_map)

    def _fold(self, group: RuleGroup, folded: bool) -> None:
        self._open[group.id] = not folded
        self._refresh()

    def _part_at(self, point: QPoint) -> RulePart | None:
        index = self.indexAt(point)
        return self.parts[index.row()] if index.isValid() else None

    def mousePressEvent(self, event: QMouseEvent | None) -> None:
        assert event
        part, x = self._part_at(event.pos()), event.pos().x()
        left = event.button() is Qt.MouseButton.LeftButton
        self._pressed_a_switch = True
        if left and part and x < _TICK_WIDTH + _INDENT * isinstance(part, Rule):
            toggle_part(self._session, part)
        elif left and isinstance(part, RuleGroup) and x < _TICK_WIDTH + _ARROW_WIDTH:
            self._fold(part, self._is_open(part))
        else:
            self._pressed_a_switch = False
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent | None) -> None:
        assert event
        self._point_at(self._part_at(event.pos()))
        if not (self._pressed_a_switch and event.buttons()):
            super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent | None) -> None:
        if not self._pressed_a_switch:
            super().mouseReleaseEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent | None) -> None:
        """On a group's name it folds, and on a rule it edits. On a switch it is a second click."""
        assert event
        part = self._part_at(event.pos())
        if isinstance(part, RuleGroup) and event.pos().x() >= _TICK_WIDTH + _ARROW_WIDTH:
            self._fold(part, self._is_open(part))
        elif isinstance(part, Rule) and event.pos().x() >= _TICK_WIDTH + _INDENT:
            self._edit()
        else:
            self.mousePressEvent(event)

    def _edit(self) -> None:
        self._session.requests.show_panel.emit(WindowArea.INSPECTOR)
        self._session.requests.focus.emit(WindowArea.INSPECTOR)

    def leaveEvent(self, event: QEvent | None) -> None:
        self._point_at(None)
        super().leaveEvent(event)

    def focusOutEvent(self, event: QFocusEvent | None) -> None:
        self._point_at(None)
        super().focusOutEvent(event)

    def keyPressEvent(self, event: QKeyEvent | None) -> None:
        assert event
        session, key, part = self._session, event.key(), selected_part(self._session)
        action = ACTIONS.get(_KEYS.get(QKeySequence(event.keyCombination()).toString(), ""))
        if action and action.enabled(session):
            action.run(session)
        elif isinstance(part, RuleGroup) and key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self._fold(part, key == Qt.Key.Key_Left)
        elif part and key == Qt.Key.Key_Left:
            self._choose_part(not_none(group_of(not_none(listed_rule_set(session)), part.id)).id)
        elif part and key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._edit()
        else:
            super().keyPressEvent(event)

    def dropEvent(self, event: QDropEvent | None) -> None:
        assert event
        ignore_drop(self, event)
        self.drop_at(event.position().toPoint())
        not_none(self.viewport()).update()

    def drop_at(self, point: QPoint) -> None:
        """Moves the selected rule or group over or under the row there. A rule on a group goes into it."""
        part, index = selected_part(self._session), self.indexAt(point)
        if part is None or not self.parts:
            return
        target, after = self.parts[-1], True
        if index.isValid():
            target, after = self.parts[index.row()], point.y() > self.visualRect(index).center().y()
            after &= isinstance(part, RuleGroup) or isinstance(target, Rule)
        change_rules(self._session, "Move rules", lambda rules: placed(rules, part, target.id, after))
