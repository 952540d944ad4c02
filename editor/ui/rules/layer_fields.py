"""What the inspector shows of a rule layer above its form: its rules, their values, and its luck."""

from functools import partial

from PyQt6.QtWidgets import QComboBox, QFormLayout, QWidget

from editor.document.edits.map_edits import put_part
from editor.document.edits.rule_layers import layers_using, usable_rule_sets
from editor.document.edits.rule_set_edits import InRuleSet
from editor.document.edits.subjects import OnMap
from editor.painting.value_planes import layer_for_values
from editor.session.asserts import not_none
from editor.session.navigation import go_to_rules
from editor.session.notices import Change
from editor.session.session import Session
from editor.ui.widgets.combo_box import ListOption, choice_box, fill_box, index_of, options_for
from editor.ui.widgets.controls import icon_button, label, number_box
from editor.ui.widgets.layouts import Grow, row
from editor.ui.widgets.pyqt import signals_blocked
from editor.ui.widgets.watching import watch_while_shown
from engine.model.layers import Layer, LayerRules
from engine.model.wording import counted
from engine.storage.errors import explain


def inspected_rule_layer(session: Session) -> Layer | None:
    """The subject, if it is one."""
    subject = session.selection.subject
    layer = session.map.layer(subject.id) if session.map and isinstance(subject, OnMap) else None
    return layer if layer and layer.rules else None


class RuleLayerFields(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._options: dict[str, list[ListOption]] = {}
        self.boxes: dict[str, QComboBox] = {
            "rule_set": choice_box("Rule set", "The rules that draw on this layer."),
            "source": choice_box("Values from", "The value layer that they read."),
            "blocked_by": choice_box("Keeps off", "No rule fits where this layer has a tile."),
        }
        self.seed = number_box("Seed", -(1 << 31), (1 << 31) - 1, 0, "Another number gives other luck.")
        self.seed.setKeyboardTracking(False)
        self.span = number_box("Block size", 1, 32, 1, LayerRules.model_fields["span"].description or "")
        self.span.setKeyboardTracking(False)
        self._shared = label(role="muted")
        edit = icon_button("mdi6.pencil-outline", "Edit the rule set", self._edit)
        form = QFormLayout(self)
        form.setContentsMargins(0, 0, 0, 6)
        form.addRow("Rule set", row(Grow(self.boxes["rule_set"]), edit))
        form.addRow("", self._shared)
        for field, box in self.boxes.items():
            box.activated.connect(partial(self._choose, field))
            if field != "rule_set":
                form.addRow(box.accessibleName(), box)
        form.addRow("Seed", self.seed)
        form.addRow("Block size", self.span)
        self.span.valueChanged.connect(lambda span: self._change("block size", {"span": span}, self.span))
        self.seed.valueChanged.connect(lambda seed: self._change("seed", {"seed": seed}, self.seed))
        watch_while_shown(self, session, self._refresh, Change.SUBJECT, Change.LAYERS, Change.RECORDS)

    def _refresh(self) -> None:
        layer, project = inspected_rule_layer(self._session), self._session.project
        if layer is None:
            return
        use, layers = not_none(layer.rules), self._session.current_map.tiles
        others = (each for each in layers if not each.values and each.id != layer.id)
        self._options = {
            "rule_set": options_for(usable_rule_sets(project)),
            "source": options_for(each for each in layers if each.values),
            "blocked_by": [ListOption("Nothing", None), *options_for(others)],
        }
        for field, box in self.boxes.items():
            fill_box(box, self._options[field], index_of(self._options[field], getattr(use, field)))
        self._shared.setText(f"Used by {counted(len(list(layers_using(project, use.rule_set))), 'layer')}.")
        with signals_blocked(self.seed), signals_blocked(self.span):
            self.span.setValue(use.span)
            self.seed.setValue(use.seed)

    def _choose(self, field: str, index: int) -> None:
        if field == "rule_set":
            self._use_rule_set(self._options[field][index].value)
            return
        self._change(self.boxes[field].accessibleName().lower(), {field: self._options[field][index].value})

    def _use_rule_set(self, rule_set_id: str) -> None:
        """It then reads a layer of that set's values, which is added if the map has none."""
        project, layer = self._session.project, not_none(inspected_rule_layer(self._session))
        use, values = not_none(layer.rules), project.rule_sets[rule_set_id].values
        game_map = self._session.current_map
        if use.rule_set == rule_set_id:
            return
        try:
            game_map, source = layer_for_values(project, game_map, values, [use.source], with_rules=False)
        except ValueError as error:
            self._session.notify(f"A layer for its values cannot be added: {explain(error)[1]}.")
            self._refresh()
            return
        changed = layer.evolve(rules=use.evolve(rule_set=rule_set_id, source=source.id))
        self._session.put("Change rule set", put_part(game_map, changed))

    def _change(self, title: str, changes: dict[str, object], gesture: object = None) -> None:
        layer = inspected_rule_layer(self._session)
        use: LayerRules | None = layer.rules if layer else None
        if layer and use and use.evolve(**changes) != use:
            changed = put_part(self._session.current_map, layer.evolve(rules=use.evolve(**changes)))
            self._session.put(f"Change {title}", changed, gesture and (gesture, layer.id))

    def _edit(self) -> None:
        if (layer := inspected_rule_layer(self._session)) and layer.rules:
            go_to_rules(self._session, InRuleSet(layer.rules.rule_set, ""))
