"""Lists, adds and edits the rules of the current layer."""

from collections.abc import Callable
from functools import partial

from editor.document.edits import rule_set_edits as edits
from editor.document.edits.map_edits import put_part, unused_name
from editor.document.edits.record_edits import by_name
from editor.document.edits.rule_copying import copy_rules
from editor.document.edits.rule_layers import (
    layers_using,
    usable_rule_sets,
)
from editor.session.actions import Action
from editor.session.asserts import not_none
from editor.session.deleting import confirm_and_delete
from editor.session.holding import turn_palette
from editor.session.modes import Mode, Tool
from editor.session.navigation import enter_mode
from editor.session.prompts import WHICH, DialogRef
from editor.session.requests import WindowArea
from editor.session.session import Session
from editor.session.state import PalettePage
from editor.ui.rules.state import go_to_rule, held_value, listed_rule_set, selected_part
from editor.ui.rules.tool import RuleTool
from engine.model.fields import Kind
from engine.model.ids import new_id
from engine.model.project import Project
from engine.model.rule_sets import PatternCell, Rule, RuleGroup, RuleSet
from engine.model.wording import counted
from engine.storage.errors import explain

_PRESET = DialogRef[[Session], tuple[Project, RuleGroup]]("rules.preset_dialog:PresetDialog.ask")


def _has_values(session: Session) -> bool:
    return session.layer_for_values() is not None


@Action("rule.list", "Edit rules", "mdi6.puzzle-outline", "Shift+W", _has_values)
def list_rules(session: Session) -> None:
    """Lists the rules of this map's rule layer in the palette, and gives that list the keyboard."""
    enter_mode(session, Mode.TILES)
    turn_palette(session, PalettePage.RULES)
    session.requests.focus.emit(WindowArea.RULE_LIST)


@Action(
    Tool.RULE.action_id,
    Tool.RULE.info.title,
    Tool.RULE.info.icon,
    "",
    _has_values,
    lambda s: s.tools.tool is Tool.RULE,
)
def ask_which_rule(session: Session) -> None:
    """Point at a cell to see which rule drew it. A click goes to that rule."""
    enter_mode(session, Mode.TILES)
    turn_palette(session, PalettePage.RULES)


def change_rules(session: Session, label: str, change: Callable[[RuleSet], RuleSet]) -> bool:
    """Commits a change to the listed rule set, or says why it cannot be made. Returns whether it was."""
    try:
        changed = change(not_none(listed_rule_set(session)))
    except ValueError as error:
        session.notify(f"That cannot be done: {explain(error)[1]}.")
        return False
    return session.put(label, changed)


def _add_part(session: Session, label: str, part: edits.RulePart, after: bool = False) -> None:
    beside = selected_part(session)
    if change_rules(
        session, label, lambda rules: edits.placed(rules, part, beside.id if beside else None, after)
    ):
        go_to_rule(session, not_none(session.rule_layer), part.id)


@Action("rule.new", "New rule", "mdi6.plus", enabled=listed_rule_set)
def add_rule(session: Session) -> None:
    """Adds a rule for the value in hand, above the selected one. Click its grid, and choose its tiles."""
    value = held_value(session)
    pattern = (PatternCell(value=value.number),) if value else ()
    _add_part(session, "Add a rule", Rule(id=new_id("rule"), name="", pattern=pattern, stops=False))


@Action("rule.group", "New group of rules…", "mdi6.folder-plus-outline", enabled=listed_rule_set)
def add_group(session: Session) -> None:
    """Adds a group, whose rules are turned on and off together."""
    if name := session.prompts.ask_name("New group of rules"):
        _add_part(session, f"Add {name}", edits.new_group(name))


@Action("rule.preset", "Add ready-made rules…", "mdi6.puzzle-plus-outline", enabled=listed_rule_set)
def add_preset(session: Session) -> None:
    """Adds the rules for a ground, edges, a wall's face, shadows or scattered things."""
    if made := session.prompts.open(_PRESET, session):
        project, group = made
        session.commit(f"Add {group.name}", project)
        go_to_rule(session, not_none(session.rule_layer), (group if group.rules[1:] else group.rules[0]).id)


@Action(
    "rule.example", "Rule from before and after", "mdi6.compare", enabled=listed_rule_set, focuses_map=True
)
def add_from_example(session: Session) -> None:
    """Makes a rule of two pieces of the map: some values, and the tiles that they should get."""
    before = session.selection.region
    session.select_cells(None)
    turn_palette(session, PalettePage.RULES)
    RuleTool.of(session).ask_for_example(before)


@Action("rule.duplicate", "Duplicate rule or group", "mdi6.content-duplicate", enabled=selected_part)
def duplicate(session: Session) -> None:
    """Adds a copy under it, which has luck of its own."""
    _add_part(session, "Duplicate rules", edits.copy_of(not_none(selected_part(session))), after=True)


@Action("rule.copy_to", "Copy to another rule set…", "mdi6.content-copy", enabled=selected_part)
def copy_to_another_set(session: Session) -> None:
    """Adds a copy at the top of that set, and any value that it needs there."""
    project, part, source = (
        session.project,
        not_none(selected_part(session)),
        not_none(listed_rule_set(session)),
    )
    others = [each for each in usable_rule_sets(project) if each.id != source.id]
    if not others:
        session.notify("The project has no other rule set.")
        return
    entries = [(each.label, counted(len(each.rules), "rule")) for each in others]
    advice = "Values are matched by their names, and those that it lacks are added."
    chosen = session.prompts.open(WHICH, "Copy to another rule set", advice, entries, "Copy")
    if chosen is None:
        return
    try:
        copied = copy_rules(project, source, part, others[chosen])
    except ValueError as error:
        session.prompts.show_error("The rules cannot be copied.", explain(error)[1])
    else:
        session.commit(f"Copy rules to {others[chosen].name}", copied)
        session.notify(f"Copied to the top of “{others[chosen].label}”.")


@Action("rule.rename", "Rename rule or group…", "mdi6.form-textbox", enabled=selected_part)
def rename(session: Session) -> None:
    """Gives it another name."""
    part = not_none(selected_part(session))
    if name := session.prompts.ask_name("Rename", part.name):
        change_rules(
            session, "Rename rules", lambda rules: edits.put_rule_part(rules, part.evolve(name=name))
        )


def _step(down: bool, session: Session) -> None:
    part = not_none(selected_part(session))
    change_rules(session, "Move rules", lambda rules: edits.stepped(rules, part, down))


Action("rule.raise", "Raise rule or group", "mdi6.arrow-up", enabled=selected_part).declare(
    partial(_step, False), "It is tried sooner, and draws over the one that was above it."
)
Action("rule.lower", "Lower rule or group", "mdi6.arrow-down", enabled=selected_part).declare(
    partial(_step, True), "It is tried later, and draws under the one that was below it."
)


@Action("rule.delete", "Delete rule or group", "mdi6.delete-outline", enabled=selected_part)
def delete(session: Session) -> None:
    """Removes it from the rule set, and so from every map that uses that."""
    part, rule_set = not_none(selected_part(session)), not_none(listed_rule_set(session))
    group = not_none(edits.group_of(rule_set, part.id))
    siblings = [each.id for each in (group.rules if isinstance(part, Rule) else rule_set.groups)]
    at = siblings.index(part.id)
    others = [*siblings[at + 1 :], *reversed(siblings[:at]), *([group.id] if isinstance(part, Rule) else [])]
    label = f"Delete {part.name or 'a rule'}"
    if change_rules(session, label, lambda rules: edits.without_rule_part(rules, part)) and others:
        session.select(edits.InRuleSet(rule_set.id, others[0]))


def toggle_part(session: Session, part: edits.RulePart) -> None:
    """A group that maps turn on for themselves is turned on or off here. Anything else is, everywhere."""
    layer = not_none(session.rule_layer)
    if isinstance(part, RuleGroup) and part.optional:
        _turn_here(session, part, not edits.is_on(layer, part))
    else:
        label = f"Turn {part.name or 'a rule'} {'off' if part.active else 'on'}"
        change_rules(
            session, label, lambda rules: edits.put_rule_part(rules, part.evolve(active=not part.active))
        )


def _turn_here(session: Session, group: RuleGroup, on: bool) -> None:
    turned = edits.turned_here(session.project, session.current_map, not_none(session.rule_layer), group, on)
    session.commit(f"Turn {group.name} {'on' if on else 'off'} for this map", turned)


def _selected_group(session: Session) -> RuleGroup | None:
    part = selected_part(session)
    return edits.group_of(not_none(listed_rule_set(session)), part.id) if part else None


def _is_on_here(session: Session) -> bool:
    group = _selected_group(session)
    return group is not None and edits.is_on(not_none(session.rule_layer), group)


@Action("rule.here", "Group is on for this map", "", enabled=_selected_group, checked=_is_on_here)
def toggle_group_here(session: Session) -> None:
    """Turns the selected group on or off for this map alone."""
    _turn_here(session, not_none(_selected_group(session)), not _is_on_here(session))


@Action("rule.reroll", "Roll the rules again", "mdi6.dice-5-outline", enabled=lambda s: s.rule_layer)
def reroll(session: Session) -> None:
    """Gives all that goes by chance on this rule layer other luck."""
    layer = not_none(session.rule_layer)
    use = not_none(layer.rules)
    rolled = use.evolve(seed=(use.seed * 1103515245 + 12345) % 10_000_000)
    session.put("Roll the rules again", put_part(session.current_map, layer.evolve(rules=rolled)))


@Action("rule.own_copy", "Give this layer its own rules", "mdi6.source-fork", enabled=listed_rule_set)
def copy_rule_set(session: Session) -> None:
    """Copies the rule set for this layer, so that changing it changes no other map."""
    project, layer, shared = session.project, not_none(session.rule_layer), not_none(listed_rule_set(session))
    if len(list(layers_using(project, shared.id))) == 1:
        session.notify("No other layer uses these rules.")
        return
    name = unused_name(shared.name, project.rule_sets.values())
    own = shared.evolve(id=new_id(name), name=name)
    layer = layer.evolve(rules=not_none(layer.rules).evolve(rule_set=own.id))
    session.commit(f"Copy {shared.name}", project.put(own, put_part(session.current_map, layer)))


@Action("rule.delete_set", "Delete a rule set…", "mdi6.delete-outline", enabled=lambda s: s.project.rule_sets)
def delete_rule_set(session: Session) -> None:
    """Removes one of the project's rule sets, after asking which."""
    project = session.project
    rule_sets = sorted(project.rule_sets.values(), key=by_name)
    entries = [
        (each.label, counted(len(list(layers_using(project, each.id))), "layer")) for each in rule_sets
    ]
    advice = "Each is listed with the layers that it draws."
    chosen = session.prompts.open(WHICH, "Delete a rule set", advice, entries, "Delete…")
    if chosen is not None:
        confirm_and_delete(session, Kind.RULE_SET, rule_sets[chosen].id)
