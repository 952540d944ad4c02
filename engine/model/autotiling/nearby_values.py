"""LDtk tries a rule only where each value that it needs is painted in a nearby square of 10 by 10 blocks.

That changes the picture only where the pattern finds such a value past the edge.
"""

from collections.abc import Callable

from engine.model.rule_sets import PatternCell, Rule

SQUARE = 10


def needed_nearby(rule: Rule, groups: dict[int, tuple[str, ...]]) -> set[PatternCell]:
    """What the rule may find past the edge, and must then find in a square as well."""
    if not (rule.nearby_reach and rule.outside == "value" and rule.outside_value):
        return set()
    tags = groups.get(rule.outside_value, ())
    wanted = [
        cell
        for cell in rule.pattern
        if not cell.negated and (cell.value == rule.outside_value if cell.value else cell.group in tags)
    ]
    in_the_middle = {cell for cell in wanted if not any(cell.at)}
    return {PatternCell(value=cell.value, group=cell.group) for cell in wanted} - in_the_middle


def reach_of(rule: Rule) -> int:
    """No less than its pattern's, which may have grown since the import."""
    return max([rule.nearby_reach, *(abs(each) for cell in rule.pattern for each in cell.at)])


def squares_near(at: int, reach: int) -> range:
    """Along one side."""
    return range(max(0, at - reach) // SQUARE, (at + reach) // SQUARE + 1)


def is_painted_nearby(
    rule: Rule, groups: dict[int, tuple[str, ...]], x: int, y: int, values_in: Callable[[int, int], set[int]]
) -> bool:
    """Whether the rule is tried at that block. `values_in` gives those of a square."""
    if not (needed := needed_nearby(rule, groups)):
        return True
    columns, rows = squares_near(x, reach_of(rule)), squares_near(y, reach_of(rule))
    found = {value for column in columns for row in rows for value in values_in(column, row)}
    tags = {tag for value in found for tag in groups.get(value, ())}
    return all(cell.value in found if cell.value else cell.group in tags for cell in needed)


def with_their_squares(cells: range, reach: int, span: int) -> range:
    """Along one side, all cells where a change of these may decide whether a rule is tried."""
    side = SQUARE * span
    return range(cells.start // side * side - reach * span, -(-cells.stop // side) * side + reach * span)
