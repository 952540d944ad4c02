"""Which rule is being edited or pointed at, and which rules drew a cell."""

from dataclasses import replace

from editor.document.edits.rule_set_edits import InRuleSet, RulePart, find_rule_part
from editor.document.edits.value_edits import PaintValue, values_of
from editor.session.requests import WindowArea
from editor.session.session import FeatureState, Session
from editor.session.state import PalettePage
from engine.model.geometry import OrderedPair
from engine.model.maps import Layer, Map
from engine.model.project import Project
from engine.model.rule_sets import Rule, RuleSet, value_number


class PointedRules(FeatureState):
    """Joins the list of rules to the map. It is announced apart from `FeatureState`, as the pointer moves."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.in_list: tuple[str, ...] = ()  # the ids of those whose cells the map shows
        self.on_map: tuple[str, ...] = ()  # of those that drew the cell under the pointer

    def point(self, in_list: tuple[str, ...] = (), on_map: tuple[str, ...] = ()) -> None:
        if (in_list, on_map) != (self.in_list, self.on_map):
            self.in_list, self.on_map = in_list, on_map
            self.session.notices.announce(PointedRules)


def listed_rule_set(session: Session) -> RuleSet | None:
    """That of the current rule layer."""
    layer = session.rule_layer
    return session.project.rule_sets.get(layer.rules.rule_set) if layer and layer.rules else None


def selected_part(session: Session) -> RulePart | None:
    """The rule or group of the listed set that the inspector shows."""
    rule_set, subject = listed_rule_set(session), session.selection.subject
    if rule_set and isinstance(subject, InRuleSet) and subject.rule_set_id == rule_set.id:
        return find_rule_part(rule_set, subject.id)
    return None


def go_to_rule(session: Session, layer: Layer, part_id: str) -> None:
    """Makes its layer current, lists it in the palette and opens it in the inspector."""
    assert layer.rules
    selection = session.selection.of(InRuleSet(layer.rules.rule_set, part_id))
    session.update(
        selection=replace(selection, layer_id=layer.id, layer_chosen=True),
        brush=replace(session.brush, page=PalettePage.RULES),
    )
    session.requests.show_panel.emit(WindowArea.INSPECTOR)


def rules_seen_at(project: Project, game_map: Map, cell: OrderedPair) -> list[tuple[Layer, Rule]]:
    """Those that drew there on the layers that are shown, the topmost first."""
    layers = [layer for layer in reversed(game_map.layers_as_drawn()) if layer.rules]
    if not layers:
        return []
    from editor.document.autotiling.explaining import rules_at  # a game with no rules need not load it

    found = {
        (layer.id, each.rule.id): (layer, each.rule)
        for layer in layers
        for each in rules_at(project, game_map, game_map.layer(layer.id) or layer, cell)
    }
    return list(found.values())


def rule_title(project: Project, layer: Layer, rule: Rule) -> str:
    """Its name, after that of its group."""
    rule_set = project.rule_sets.get(layer.rules.rule_set if layer.rules else "")
    for group in rule_set.groups if rule_set else ():
        for number, each in enumerate(group.rules, 1):
            if each.id == rule.id:
                name = rule.name or f"Rule {number}"
                return name if name == group.name else f"{group.label} › {name}"
    return rule.label


def held_value(session: Session) -> PaintValue | None:
    """Of a stamp with several, the first."""
    value_set, stamp = session.value_set, session.stamp
    places = stamp.places_in(value_set.id) if value_set and stamp else ()
    values = values_of(value_set) if value_set and places else []
    return next((value for value in values if value.number == value_number(places[0])), None)
