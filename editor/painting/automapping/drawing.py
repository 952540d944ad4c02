"""Automapping while drawing.

Tiled runs the rules around each move of the brush, so what they leave depends on the brush's way. Here they
run over a wider area, both after and before the move, and the map takes what that changes. All moves of a
stroke start from what the hand has painted, so a stroke comes out the same however it was drawn.
"""

import operator
from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from itertools import compress, count
from typing import NamedTuple

from editor.document.blocks import Mask, read_block, read_blocks, whole, window, write_block
from editor.painting.automapping.applying import box_for, wraps_in
from editor.painting.automapping.in_force import RulesInForce, SeededRules, rules_in_force
from editor.painting.automapping.places import bits_of
from editor.painting.automapping.reading import cells_under
from editor.painting.automapping.results import (
    placed_ids,
    with_objects_placed,
    with_properties_copied,
    with_tiles_written,
)
from editor.painting.automapping.running import AutomappingRun
from editor.painting.automapping.workspace import RuleWorkspace
from editor.painting.regions import Region
from engine.model.frozen import FrozenMap
from engine.model.grid import CHUNK, Grid
from engine.model.maps import Map
from engine.model.project import Project
from engine.scene.draw import Rect

FARTHEST_EFFECT = 12  # cells that a change is followed from rule to rule, unless one rule is larger


class StrokeSoFar(NamedTuple):
    """What the rules have done since a stroke began."""

    by_hand: Mapping[str, Grid] = FrozenMap()  # the layers that they changed, as those would be without them
    placed: frozenset[str] = frozenset()  # the objects that they added


class AutomappedMove(NamedTuple):
    map: Map
    so_far: StrokeSoFar


def automapped_move(project: Project, before: Map, after: Map, so_far: StrokeSoFar) -> AutomappedMove:
    """`after` is the map as one move of a tool has left it. Raises ValueError, as `automapped` does."""
    if after.size != before.size or after.id in project.rule_maps:
        return AutomappedMove(after, so_far)
    rules, changes = rules_in_force(project, after), dict(_changes(before, after))
    by_hand = dict(so_far.by_hand)
    for layer in (layer for layer in after.tiles if layer.id in changes and layer.id in by_hand):
        area, mask = changes[layer.id].area, changes[layer.id].mask
        by_hand[layer.id] = write_block(by_hand[layer.id], area, read_block(layer.cells, area), mask)
    steps = _concerned(rules.steps, {layer.name for layer in after.tiles if layer.id in changes})
    if not steps:
        return AutomappedMove(after, so_far._replace(by_hand=by_hand))
    touched, effect = reduce(Region.plus, changes.values()), _effect(steps)
    inner = touched.area.widened(effect + max(step.rules.options.radius for step in steps))
    needed = inner.widened(effect + max(step.rules.overhang for step in steps))
    if wraps_in(after, steps, needed):
        inner = whole(after.overrides)
    box = box_for(after, steps, needed)
    scope = box.places_of(box.area) if after.infinite else box.on_map
    run = AutomappingRun(
        RuleWorkspace(_with_grids(after, by_hand), box), bits_of(touched.over(box.area)), scope
    )
    earlier, allowed = run.run(steps), box.places_of(inner)
    # Mostly the move has reached all that it could change, and then how it was before does not matter.
    if allowed & ~(run.reached or 0) or any(step.rules.object_layers_written for step in steps):
        earlier = AutomappingRun(RuleWorkspace(_with_grids(before, so_far.by_hand), box), None, scope).run(
            steps
        )
        allowed &= _taken(earlier, run)
    taken = box.mask_of(allowed)
    # What the rules drew earlier in the stroke, and no longer do, is taken back.
    drawn_on = {layer.name for layer in after.tiles if layer.id in by_hand}
    run.space.written.update(*(drawn_on & step.rules.layers_written for step in steps))
    result, placed = with_tiles_written(after, rules, run, taken), so_far.placed
    if earlier.object_matches or run.object_matches or run.doomed:
        result = _with_objects_following(result, rules, earlier, run, taken, placed)
        placed |= {each.id for each in result.objects} - {each.id for each in after.objects}
    painted = after.grids()
    for layer in result.tiles:
        if layer.id not in by_hand and layer.cells is not painted.get(layer.id):
            by_hand[layer.id] = painted.get(layer.id) or Grid.empty(*after.size)
    return AutomappedMove(with_properties_copied(result, run), StrokeSoFar(by_hand, placed))


def _taken(earlier: AutomappingRun, run: AutomappingRun) -> int:
    """The places that the move has reached, and those for which the rules now give something else."""
    taken = run.reached or 0
    for name in run.space.written | earlier.space.written:
        taken |= bits_of(run.space.cells(name) != earlier.space.cells(name))
    return taken


def _with_objects_following(
    game_map: Map,
    rules: RulesInForce,
    earlier: AutomappingRun,
    run: AutomappingRun,
    taken: Mask,
    own: frozenset[str],
) -> Map:
    """The stroke's `own` objects go once their rules no longer fit. Others go only by DeleteTiles."""
    known, area = {match.key for match in earlier.object_matches}, run.space.box.area
    matches = [each._replace(is_near=each.is_near or each.key not in known) for each in run.object_matches]
    doomed = placed_ids(game_map, earlier.object_matches) - placed_ids(game_map, matches) & own
    for key, thing in run.doomed.items():
        under = cells_under(thing, game_map.cell_size).clipped(area)
        if under and taken[window(under, area)].any():
            doomed.add(key)
    return with_objects_placed(game_map, rules, matches, doomed)


def _with_grids(game_map: Map, grids: Mapping[str, Grid]) -> Map:
    layers = (each.swap(cells=grids[each.id]) if each.id in grids else each for each in game_map.tiles)
    return game_map.swap(tiles=tuple(layers)) if grids else game_map


def _changes(before: Map, after: Map) -> Iterator[tuple[str, Region]]:
    """The cells that differ, for each layer that has any."""
    grids = before.grids()
    for layer in after.tiles:
        old, new = grids.get(layer.id) or Grid.empty(*after.size), layer.cells
        chunks = [
            Rect(column * CHUNK, row * CHUNK, CHUNK, CHUNK)
            for row in (_not_shared(old.bands, new.bands) if old is not new else ())
            for column in _not_shared(old.bands[row], new.bands[row])
        ]
        if chunks:
            area = reduce(Rect.united, chunks)
            was, now = read_blocks((old, new), area)
            if region := Region.around(area, was != now):
                yield layer.id, region


def _not_shared(old: Sequence[object], new: Sequence[object]) -> Iterator[int]:
    return compress(count(), map(operator.is_not, old, new))


def _concerned(steps: Sequence[SeededRules], touched: set[str]) -> list[SeededRules]:
    """Those that read a touched layer or what such a one writes, and those that write to the same layers.

    One that would only paint over the designer's stroke is left out.
    """
    changed, reading, written = set(touched), set[int](), set[str]()
    for number, (rules, _) in enumerate(steps):
        if not changed.isdisjoint(rules.layers_read):
            reading.add(number)
            changed |= rules.layers_written
            written |= rules.layers_written | rules.object_layers_written
    return [
        step
        for number, step in enumerate(steps)
        if number in reading
        or (
            touched.isdisjoint(step.rules.layers_written)
            and not written.isdisjoint(step.rules.layers_written | step.rules.object_layers_written)
        )
    ]


def _effect(steps: Sequence[SeededRules]) -> int:
    """How far from a changed cell the rules' results may change."""
    distances, farthest = dict[str, int](), 0
    for rules, _ in steps:
        distance = max((distances.get(name, 0) for name in rules.layers_read), default=0) + rules.span
        if rules.feeds_itself:
            distance += rules.span * len(rules.rules)
        distances |= {name: max(distance, distances.get(name, 0)) for name in rules.layers_written}
        farthest = max(farthest, min(distance, FARTHEST_EFFECT), rules.span)
    return farthest
