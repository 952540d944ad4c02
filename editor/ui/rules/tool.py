"""What the pointer does with the Which rule tool. It also takes the before and the after for a new rule."""

from editor.document.blocks import whole
from editor.document.edits.rule_set_edits import on_top_in
from editor.painting.regions import Region
from editor.painting.shapes import span
from editor.painting.surfaces import refusal
from editor.session.asserts import not_none
from editor.session.modes import Tool
from editor.session.notices import Change
from editor.session.session import Session
from editor.session.tool import PointerTool
from editor.ui.rules.state import (
    PointedRules,
    go_to_rule,
    listed_rule_set,
    rule_title,
    rules_seen_at,
    selected_part,
)
from engine.model.geometry import OrderedPair
from engine.scene.draw import Rect

_BEFORE = "Drag over the before: values as the rule should find them. Esc cancels."
_AFTER = "Now drag over the after: tiles that you have painted by hand, there or elsewhere. Esc cancels."


class RuleTool(PointerTool):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.question = ""  # while it takes an example
        self.caption = ""  # for the cell under the pointer
        self._before: Region | None = None
        self._origin: OrderedPair | None = None
        session.notices.subscribe(self.stop_asking, Change.TOOL, Change.MAP, Change.LAYER, Change.DOCUMENT)
        self._edits = session.notices.subscribe(self.move, Change.PROJECT, Change.MAP)
        session.watch(self._follow_tool, Change.TOOL)

    def _follow_tool(self) -> None:
        self._edits.active = self.session.tools.tool is Tool.RULE
        self.move()

    def ask_for_example(self, before: Region | None) -> None:
        """The next drags give the before, unless that is known, and the after."""
        self._before = None
        self._ask(_BEFORE)
        if before:
            self._take(before)

    def stop_asking(self) -> bool:
        """Returns whether it was."""
        was_asking, self._before = bool(self.question), None
        if was_asking:
            self._ask("")
        return was_asking

    def _ask(self, question: str) -> None:
        self.question, self.caption = question, ""
        self.changed()

    def move(self) -> None:
        session, cell, found = self.session, self.session.pointer.cell, []
        if session.tools.tool is Tool.RULE and session.map and cell and not self.question:
            found = rules_seen_at(session.project, session.map, cell)
        self.caption = rule_title(session.project, *found[0]) if found else ""
        if found[1:]:
            self.caption += f", over {len(found) - 1} more"
        pointed = PointedRules.of(session)
        pointed.point(pointed.in_list, tuple(rule.id for _, rule in found))

    def press(self, cell: OrderedPair, secondary: bool) -> None:
        session = self.session
        if secondary:
            self.stop_asking()
        elif self.question:
            self._origin = cell
            session.set_drag(self)
        elif found := rules_seen_at(session.project, session.current_map, cell):
            part = selected_part(session)
            after = next((number for number, (_, rule) in enumerate(found, 1) if rule is part), 0)
            layer, rule = found[after % len(found)]
            go_to_rule(session, layer, rule.id)
        else:
            session.notify("No rule has drawn here.")

    def release(self) -> None:
        dragged = self._dragged()
        self.session.cancel_drag()
        if dragged:
            self._take(Region.of(dragged))

    def cancel(self) -> None:
        self._origin = None

    def has_committed(self) -> bool:
        return False

    def marked(self) -> list[Rect]:
        cell = self.session.pointer.cell
        if not self.question:
            return [Rect(*cell, 1, 1)] if cell and self.session.current_map.contains(cell) else []
        return [area for area in (self._before and self._before.area, self._dragged()) if area]

    def _dragged(self) -> Rect | None:
        if self._origin is None:
            return None
        area = span(self._origin, self.session.pointer.cell or self._origin)
        return area.clipped(whole(self.session.current_map.overrides))

    def _take(self, region: Region) -> None:
        from editor.painting import rule_from_example as examples  # no launch need load it

        session, rule_set = self.session, listed_rule_set(self.session)
        if rule_set is None:
            self.stop_asking()
            return
        layer, values = not_none(session.rule_layer), not_none(session.value_layer)
        try:
            if self._before is None:
                examples.check_before(layer, region)
                self._before = region
                self._ask(_AFTER)
                return
            rule = examples.rule_from_example(
                session.project, session.current_map, layer, values, self._before, region
            )
            with_rule = on_top_in(rule_set, rule, "From examples")
        except ValueError as error:
            session.notify(refusal(error))
            return
        self.stop_asking()
        session.put("Add a rule from before and after", with_rule)
        go_to_rule(session, layer, rule.id)
        session.notify(
            "Right-click the cells of its grid that do not matter, and it will fit in more places."
        )
