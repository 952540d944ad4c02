"""`broken-rule` and `stored-tiles`: rules and rule layers that lack a tile, a value or a layer."""

from collections.abc import Iterator

from editor.analysis.checks.problem import Problem, Severity, warning
from editor.analysis.checks.survey import Survey
from editor.analysis.finding.places import Place
from editor.document.edits.subjects import OnMap
from editor.media.assets import size_of
from engine.model.autotiling.jobs import tiles_of
from engine.model.geometry import OrderedPair
from engine.model.maps import Layer, Map
from engine.model.project import Project
from engine.model.rule_sets import MAX_RULE_REACH, MAX_RULES, Rule, RuleSet, value_number
from engine.model.tiles import Tileset

# By a rule set's id: what it was last checked against, and what that found.
_known: dict[str, tuple[tuple[object, ...], list[Problem]]] = {}


def check(survey: Survey) -> Iterator[Problem]:
    project, last = survey.as_stored, _known.copy()
    _known.clear()
    for key, rule_set in sorted(project.rule_sets.items()):
        source = rule_set, project.tilesets, project.assets
        is_known = key in last and all(one is other for one, other in zip(last[key][0], source, strict=True))
        _known[key] = last[key] if is_known else (source, list(_of_rule_set(project, rule_set)))
        yield from _known[key][1]
    for game_map in project.maps.values():
        for layer in (layer for layer in game_map.tiles if layer.rules):
            place = Place(
                f"{game_map.label} › {layer.label}", game_map.id, None, OnMap(game_map.id, layer.id)
            )
            for code, severity, detail, cause in _of_layer(project, game_map, layer):
                about = f"{game_map.id}/{layer.id}/{detail}" if severity == "warning" else ""
                yield Problem(code, severity, cause, place, about)


def _of_layer(project: Project, game_map: Map, layer: Layer) -> Iterator[tuple[str, Severity, str, str]]:
    """A rule set that is gone is a broken reference like any other."""
    assert layer.rules
    source, rule_set = game_map.layer(layer.rules.source), project.rule_sets.get(layer.rules.rule_set)
    if not (source and source.values):
        yield "broken-rule", "error", "source", "the value layer that its rules read no longer exists"
    elif rule_set and rule_set.values != source.values:
        cause = f"its rules are meant for other values than those of “{source.label}”"
        yield "broken-rule", "warning", "values", cause
    if layer.rules.blocked_by and not game_map.layer(layer.rules.blocked_by):
        yield (
            "broken-rule",
            "warning",
            "blocker",
            "the layer whose tiles keep its rules away no longer exists",
        )
    for rule in rule_set.rules if rule_set else ():
        if rule.active and rule.reach(game_map.cell_size) * layer.rules.span > MAX_RULE_REACH:
            cause = (
                f"“{rule.label}” draws nothing here, as its tiles may land over {MAX_RULE_REACH} cells away"
            )
            yield "broken-rule", "warning", rule.id, cause
    if layer.drawn:
        cause = "until its values or rules are edited, it shows imported tiles that its rules do not give"
        yield "stored-tiles", "warning", "", cause


def _of_rule_set(project: Project, rule_set: RuleSet) -> Iterator[Problem]:
    if (count := len(rule_set.rules)) > MAX_RULES:
        yield warning(
            "broken-rule", (rule_set,), f"it has {count:,} rules, and only {MAX_RULES:,} draw at once"
        )
    values = project.tilesets.get(rule_set.values)
    tilesets = (project.tilesets[key] for key in rule_set.tilesets if key in project.tilesets)
    extents = {tileset.id: _extent(project, tileset) for tileset in tilesets}
    for group in rule_set.groups:
        for rule in (rule for rule in group.rules if rule.active and group.active):
            trail = rule_set, group, rule
            for detail, cause in (*_lacking_tiles(project, rule, extents), *_lacking_values(rule, values)):
                yield warning("broken-rule", trail, cause, rule_set.id, detail)


def _extent(project: Project, tileset: Tileset) -> OrderedPair | None:
    size = size_of(project.assets.get(tileset.sheet.art_path)) if tileset.sheet else None
    return tileset.sheet.extent(size) if tileset.sheet and size else None


def _lacking_tiles(
    project: Project, rule: Rule, extents: dict[str, OrderedPair | None]
) -> Iterator[tuple[str, str]]:
    """Only the first. A tileset or an image that is gone is reported as such."""
    for choice in (each.tile for each in tiles_of(rule) if each.tile.tileset in extents):
        tileset, extent, (x, y) = project.tilesets[choice.tileset], extents[choice.tileset], choice.place
        is_off_sheet = extent is not None and (x >= extent.x or y >= extent.y)
        if tileset.stored(choice.place).art_path is None and (is_off_sheet or not tileset.sheet):
            yield "tile", f"it draws the tile {x}, {y}, which “{tileset.label}” no longer has"
            return


def _lacking_values(rule: Rule, values: Tileset | None) -> Iterator[tuple[str, str]]:
    if values is None:
        return
    for number in sorted(rule.named_values - {value_number(tile.place) for tile in values.tiles}):
        yield str(number), f"it asks for the value number {number}, which “{values.label}” no longer has"
    groups = {cell.group for cell in rule.pattern if cell.group and not cell.value}
    if lacking := sorted(groups.difference(*(tile.tags for tile in values.tiles))):
        yield "group", f"it asks for the group “{lacking[0]}”, which no value of “{values.label}” is in"
