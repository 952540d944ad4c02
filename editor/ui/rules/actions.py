"""Adding value layers and rule layers, values, and rules."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from editor.document.edits import rule_set_edits as edits
from editor.document.edits.map_edits import name_not_among, put_part, unused_name
from editor.document.edits.record_edits import by_name
from editor.document.edits.rule_copying import copy_rules
from editor.document.edits.rule_layers import (
    layers_using,
    usable_rule_sets,
    with_rule_layer,
    with_value_layer,
)
from editor.document.edits.value_edits import PaintValue, new_value_set, put_values, unused_number, values_of
from editor.document.edits.value_removal import delete_value
from editor.document.edits.value_tags import rename_tag, tags_of
from editor.painting.layer_roles import is_ground
from editor.session.actions import Action, map_open
from editor.session.asserts import not_none
from editor.session.deleting import confirm_and_delete
from editor.session.holding import hold_value, turn_palette
from editor.session.modes import Mode, Tool
from editor.session.navigation import enter_mode
from editor.session.prompts import WHICH, DialogRef
from editor.session.requests import WindowArea
from editor.session.session import Session
from editor.session.state import PalettePage
from editor.session.wording import some_of
from editor.shipped_scenery import SCENERY_NAMES, is_scenery, scenery_rule_sets, with_scenery
from editor.ui.layers.actions import choose_layer
from editor.ui.rules.state import go_to_rule, listed_rule_set, selected_part
from editor.ui.rules.tool import RuleTool
from engine.model.fields import Kind
from engine.model.ids import new_id
from engine.model.limits import SOLID
from engine.model.maps import Layer, Map
from engine.model.project import Project
from engine.model.rule_sets import PatternCell, Rule, RuleGroup, RuleSet, value_number
from engine.model.tiles import Tileset
from engine.model.wording import counted
from engine.storage.errors import explain

_PRESET = DialogRef[[Session], tuple[Project, RuleGroup]]("rules.preset_dialog:PresetDialog.ask")
_COLOURS = ("#7bc96f", "#5a5470", "#3d8fe0", "#f0d264", "#d95f3b", "#c77dff", "#1f6f54", "#f2f2f2")
_FIRST_VALUES = (PaintValue(1, "Floor", _COLOURS[0]), PaintValue(2, "Wall", _COLOURS[1], passability=SOLID))


def _add_layer(session: Session, label: str, project: Project, make: Callable[[], tuple[Map, Layer]]) -> None:
    try:
        game_map, layer = make()
    except ValueError as error:
        session.prompts.show_error("The layer cannot be added.", f"With it, {explain(error)[1]}.")
    else:
        session.commit(label, project.put(game_map))
        choose_layer(session, layer.id)
        enter_mode(session, Mode.TILES)


def _with_new_values(project: Project) -> tuple[Project, Tileset]:
    value_set = new_value_set(unused_name("Values", project.tilesets.values()))
    project = put_values(project, value_set, *_FIRST_VALUES)
    return project, project.tilesets[value_set.id]


@Action("layer.new_values", "New value layer", "mdi6.palette-swatch-outline", enabled=map_open)
def add_value_layer(session: Session) -> None:
    """Adds a layer on which you paint what cells mean, such as wall or water, for rules to draw."""
    project, value_sets = (
        session.project,
        [each for each in session.project.tilesets.values() if each.holds_values],
    )
    entries = [(each.label, some_of([value.name for value in values_of(each)], 3)) for each in value_sets]
    chosen: int | None = 0
    if entries:
        advice = "Maps that share their values can share their rules."
        chosen = session.prompts.open(WHICH, "New value layer", advice, [*entries, ("New values", "")], "Add")
    if chosen is None:
        return
    project, value_set = (project, value_sets[chosen]) if chosen < len(entries) else _with_new_values(project)
    _add_layer(
        session, "Add a value layer", project, partial(with_value_layer, session.current_map, value_set)
    )


@Action("layer.new_rules", "New rule layer", "mdi6.puzzle-plus-outline", enabled=map_open)
def add_rule_layer(session: Session) -> None:
    """Adds a layer that rules draw from painted values: the project's rules, new ones, or the starter's."""
    project, game_map = session.project, session.current_map
    own = [each for each in usable_rule_sets(project) if not is_scenery(each)]
    entries = [(each.label, counted(len(each.rules), "rule")) for each in own]
    entries += [("New rules", ""), *((name, "the starter's") for name in SCENERY_NAMES)]
    advice = "Which rules should draw on it? A layer for their values is added if the map has none."
    chosen = session.prompts.open(WHICH, "New rule layer", advice, entries, "Add")
    if chosen is None:
        return
    if chosen < len(own):
        rule_sets = [own[chosen]]
    elif chosen == len(own):
        project, new = _with_new_rules(session)
        rule_sets = [new]
    else:
        shipped = scenery_rule_sets(SCENERY_NAMES[chosen - len(own) - 1])
        project = with_scenery(project, shipped)
        there = {layer.rules.rule_set for layer in game_map.tiles if layer.rules}
        lacking = [each for each in shipped if each.id not in there]
        rule_sets = [project.rule_sets[each.id] for each in lacking or shipped]
    _add_layer(session, "Add a rule layer", project, partial(_with_layers_for, session, project, rule_sets))


def _with_layers_for(session: Session, project: Project, rule_sets: list[RuleSet]) -> tuple[Map, Layer]:
    """The map, and the lowest of its new rule layers."""
    game_map, source = session.current_map, session.value_layer
    if source and source.values != rule_sets[0].values:
        source = None
    # Under a ground that is painted already, nothing of it would be seen.
    painted = [
        each for each in game_map.tiles if is_ground(each) and not (each.values or each.cells.is_empty())
    ]
    over = painted[0] if painted and not any(each.rules for each in game_map.tiles) else None
    game_map, lowest = with_rule_layer(project, game_map, rule_sets[0], source, over)
    for rule_set in rule_sets[1:]:
        game_map, _ = with_rule_layer(project, game_map, rule_set, source)
    return game_map, lowest


def _with_new_rules(session: Session) -> tuple[Project, RuleSet]:
    """They read the values that are being painted, or else any that the map has, or else new ones."""
    project = session.project
    on_the_map = (project.tilesets.get(layer.values or "") for layer in session.current_map.tiles)
    value_set = session.value_set or next(filter(None, on_the_map), None)
    if value_set is None:
        project, value_set = _with_new_values(project)
    name = unused_name("Rules", project.rule_sets.values())
    rule_set = RuleSet(id=new_id(name), name=name, values=value_set.id)
    return project.put(rule_set), rule_set


def _has_values(session: Session) -> bool:
    return session.layer_for_values() is not None


@Action(
    "value.paint", "Paint values", "mdi6.palette-swatch-outline", "Shift+B", _has_values, focuses_map=True
)
def paint_values(session: Session) -> None:
    """Turns the palette to this map's values."""
    enter_mode(session, Mode.TILES)
    turn_palette(session, PalettePage.VALUES)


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


@Action(
    "value.show",
    "Show values over the tiles",
    "mdi6.eye-outline",
    "Shift+V",
    lambda s: s.value_layer,
    lambda s: s.overlays.values,
)
def toggle_values(session: Session) -> None:
    """Tints each cell with the colour of its value, while values are painted."""
    session.update(overlays=replace(session.overlays, values=not session.overlays.values))


def held_value(session: Session) -> PaintValue | None:
    """Of a stamp with several, the first."""
    value_set, stamp = session.value_set, session.stamp
    places = stamp.places_in(value_set.id) if value_set and stamp else ()
    values = values_of(value_set) if value_set and places else []
    return next((value for value in values if value.number == value_number(places[0])), None)


@Action("value.new", "New value…", "mdi6.plus", enabled=lambda s: s.value_set)
def add_value(session: Session) -> None:
    """Adds something to paint, such as water or forest."""
    value_set = not_none(session.value_set)
    offered = name_not_among("Value", {value.name for value in values_of(value_set)})
    if name := session.prompts.ask_name("New value", offered):
        try:
            number = unused_number(value_set, name)
        except ValueError as error:
            session.prompts.show_error("The value cannot be added.", error)
            return
        taken = {value.colour for value in values_of(value_set)}
        colour = next((each for each in _COLOURS if each not in taken), _COLOURS[number % len(_COLOURS)])
        session.commit(
            f"Add {name}", put_values(session.project, value_set, PaintValue(number, name, colour))
        )
        hold_value(session, value_set.id, number)


@Action("value.delete", "Delete value…", "mdi6.delete-outline", enabled=held_value)
def remove_value(session: Session) -> None:
    """Removes the value in hand, and erases it from every map."""
    project, value_set, value = session.project, not_none(session.value_set), not_none(held_value(session))
    outcome = "It is erased from every map, and the rules that need it are turned off."
    if not session.prompts.ask(f"Delete “{value.name}”?", outcome, "Delete"):
        return
    if edited := session.prompts.run("Deleting", lambda _: delete_value(project, value_set, value.number)):
        session.commit(f"Delete {value.name}", edited)


@Action("value.rename_tag", "Rename a tag…", "mdi6.tag-edit-outline", enabled=lambda s: s.value_set)
def ask_to_rename_tag(session: Session) -> None:
    """Renames it on all these values, and in the rules that ask for it."""
    value_set = not_none(session.value_set)
    tags, values = sorted(tags_of(value_set)), values_of(value_set)
    if not tags:
        session.notify("These values have no tags. The Inspector gives them some.")
        return
    entries = [(tag, some_of([value.name for value in values if tag in value.groups], 3)) for tag in tags]
    chosen = session.prompts.open(
        WHICH, "Rename a tag", "Each is listed with its values.", entries, "Rename…"
    )
    if chosen is not None and (name := session.prompts.ask_name("Rename a tag", tags[chosen][:200])):
        name = " ".join(name.replace(",", " ").split()) or tags[chosen]  # commas part one tag from the next
        session.commit("Rename a tag", rename_tag(session.project, value_set, tags[chosen], name[:200]))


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
