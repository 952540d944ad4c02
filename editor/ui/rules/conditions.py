"""What a cell of a pattern can ask for, as entries of a list."""

from collections.abc import Sequence

from editor.document.edits.value_edits import PaintValue
from editor.ui.rules.pictures import ANY_VALUE, NO_VALUE, condition_image, condition_name
from editor.ui.widgets.row_list import ListRow
from editor.ui.widgets.theme import picture_icon
from engine.model.rule_sets import PatternCell


def condition_rows(values: Sequence[PaintValue]) -> list[ListRow]:
    """Each value, each group of values, any value and none. The keys are `PatternCell`s."""
    groups = sorted({group for value in values for group in value.groups if 0 < len(group) <= 200})
    cells = [PatternCell(value=value.number) for value in values]
    cells += [*(PatternCell(group=group) for group in groups), ANY_VALUE, NO_VALUE]
    return [
        ListRow(c, condition_name(c, values), picture_icon(condition_image(c, values), 34)) for c in cells
    ]
