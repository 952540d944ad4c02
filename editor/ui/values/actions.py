"""Adds value layers and the rule layers that draw them, and edits their values."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from editor.document.edits.map_edits import name_not_among, unused_name
from editor.document.edits.rule_layers import (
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
from editor.session.holding import hold_value, turn_palette
from editor.session.modes import Mode
from editor.session.navigation import enter_mode
from editor.session.prompts import WHICH
from editor.session.session import Session
from editor.session.state import PalettePage
from editor.session.wording import some_of
from editor.shipped_scenery import SCENERY_NAMES, is_scenery, scenery_rule_sets, with_scenery
from editor.ui.layers.actions import choose_layer
from editor.ui.rules.state import held_value
from engine.model.ids import new_id
from engine.model.limits import SOLID
from engine.model.maps import Layer, Map
from engine.model.project import Project
from engine.model.rule_sets import RuleSet
from engine.model.tiles import Tileset
from engine.model.wording import counted
from engine.storage.errors import explain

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
