"""Small pictures of a rule: its pattern, and the tiles that it draws."""

from collections import defaultdict
from collections.abc import Sequence

from PyQt6.QtCore import QRect, QRectF, Qt
from PyQt6.QtGui import QColor, QImage, QPainter, QPen, QTransform

from editor.document.edits.value_edits import PaintValue
from editor.render.thumbnails import tile_image
from editor.ui.widgets.theme import colour, icon
from engine.model.geometry import ORIGIN, Flip, OrderedPair
from engine.model.project import Project
from engine.model.rule_sets import PatternCell, Rule, RuleOutput
from engine.player.qt.art import ArtCache, blank_image

ANY_VALUE, NO_VALUE = PatternCell(), PatternCell(negated=True)
_LIGHT, _DARK, _ANY, _GONE = QColor("#ffffff"), QColor("#16141f"), QColor("#b9bcc8"), QColor("#ff3df0")
_SMALLEST_LETTERED = 18
_MOST_STRIPES = 4


def condition_name(cell: PatternCell, values: Sequence[PaintValue]) -> str:
    """As in "Wall", "not Wall" or "empty"."""
    if not (cell.value or cell.group):
        return "Empty" if cell.negated else "Any value"
    name = f"Any {cell.group}"
    if cell.value:
        name = next((each.name for each in values if each.number == cell.value), "") or f"Value {cell.value}"
    return f"Not {name}" if cell.negated else name


def paint_condition(painter: QPainter, rect: QRectF, cell: PatternCell, values: Sequence[PaintValue]) -> None:
    """In the colours of the values that it means, and crossed out if they must not be there."""
    meant = [
        each for each in values if (each.number == cell.value if cell.value else cell.group in each.groups)
    ]
    colours = [QColor(each.colour) for each in meant[:_MOST_STRIPES]] or [
        _GONE if cell.value or cell.group else _ANY
    ]
    painter.save()
    if cell.swap(at=ORIGIN) == NO_VALUE:
        painter.setPen(QPen(colour("text"), max(1, rect.width() / 14)))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        inset = rect.width() / 4
        painter.drawEllipse(rect.adjusted(inset, inset, -inset, -inset))
        painter.restore()
        return
    painter.fillRect(rect, _DARK)
    painter.setOpacity(0.55 if cell.negated else 1)
    for number, fill in enumerate(colours):
        painter.fillRect(rect.adjusted(rect.width() * number / len(colours), 0, 0, 0), fill)
    painter.setOpacity(1)
    if cell.negated:
        _cross_out(painter, rect)
    elif min(rect.width(), rect.height()) >= _SMALLEST_LETTERED:
        painter.setPen(_DARK if colours[0].lightness() > 120 else _LIGHT)
        letters = cell.group or (meant[0].name if meant else "?") if cell.value or cell.group else "∗"
        painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, letters[: 1 + int(rect.width() >= 30)])
    painter.restore()


def _cross_out(painter: QPainter, rect: QRectF) -> None:
    side = min(rect.width(), rect.height())
    cross = QRectF(0, 0, side * 0.5, side * 0.5)
    cross.moveCenter(rect.center())
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for ink, width in ((_DARK, side / 6 + 0.5), (_LIGHT, max(1, side / 12))):
        painter.setPen(QPen(ink, width, cap=Qt.PenCapStyle.RoundCap))
        painter.drawLine(cross.topLeft(), cross.bottomRight())
        painter.drawLine(cross.topRight(), cross.bottomLeft())


def reach_of(pattern: Sequence[PatternCell]) -> int:
    """How many cells a grid needs on each side of its middle. At least one."""
    return max((1, *(abs(step) for cell in pattern for step in cell.at)))


def paint_pattern(
    painter: QPainter, area: QRect, pattern: Sequence[PatternCell], reach: int, values: Sequence[PaintValue]
) -> None:
    """A cell with several conditions is split among them."""
    side = area.width() // (2 * reach + 1)
    by_cell = defaultdict(list)
    for cell in pattern:
        by_cell[cell.at].append(cell)
    for y in range(-reach, reach + 1):
        for x in range(-reach, reach + 1):
            rect = QRectF(area.x() + (x + reach) * side, area.y() + (y + reach) * side, side - 1, side - 1)
            painter.fillRect(rect, colour("faint" if (x, y) == ORIGIN else "line"))
            conditions = by_cell[OrderedPair(x, y)]
            for number, cell in enumerate(conditions):
                width = rect.width() / len(conditions)
                paint_condition(
                    painter, QRectF(rect.x() + number * width, rect.y(), width, rect.height()), cell, values
                )


def condition_image(cell: PatternCell, values: Sequence[PaintValue], side: int = 17) -> QImage:
    image = blank_image(side, side)
    with QPainter(image) as painter:
        paint_condition(painter, QRectF(image.rect()), cell, values)
    return image


def output_image(art: ArtCache, project: Project, output: RuleOutput, side: int) -> QImage:
    """Its tiles as they lie, in the middle of a square. One that draws nothing is a sign for that."""
    image = blank_image(side, side)
    art.use(project.assets)
    with QPainter(image) as painter:
        if not output.tiles:
            icon("mdi6.cancel", "muted").paint(
                painter, image.rect().adjusted(side // 4, side // 4, -side // 4, -side // 4)
            )
            return image
        columns, rows = zip(*(tile.at for tile in output.tiles), strict=True)
        across, down = max(columns) - min(columns) + 1, max(rows) - min(rows) + 1
        cell = side / max(across, down)
        left, top = (
            (side - across * cell) / 2 - min(columns) * cell,
            (side - down * cell) / 2 - min(rows) * cell,
        )
        for tile in output.tiles:
            target = QRectF(left + tile.at.x * cell, top + tile.at.y * cell, cell, cell)
            if tileset := project.tilesets.get(tile.tile.tileset):
                painter.drawImage(
                    target, _flipped(tile_image(art, tileset, tile.tile.place), Flip(tile.flip))
                )
            else:
                painter.fillRect(target, _GONE)
    return image


def _flipped(image: QImage, flip: Flip) -> QImage:
    if flip & Flip.DIAGONAL:
        image = image.transformed(QTransform(0, 1, 1, 0, 0, 0))
    return image.mirrored(bool(flip & Flip.HORIZONTAL), bool(flip & Flip.VERTICAL))


def rule_image(
    art: ArtCache, project: Project, rule: Rule, values: Sequence[PaintValue], side: int
) -> QImage:
    """Its pattern, and beside that the first thing that it draws."""
    image, reach = blank_image(2 * side + 6, side), reach_of(rule.pattern)
    margin = side % (2 * reach + 1) // 2
    with QPainter(image) as painter:
        paint_pattern(painter, QRect(margin, margin, side, side), rule.pattern, reach, values)
        shown = next((output for output in rule.outputs if output.tiles), RuleOutput())
        painter.fillRect(side + 6, 0, side, side, colour("line"))  # dark tiles would be lost without it
        painter.drawImage(side + 6, 0, output_image(art, project, shown, side))
    return image
