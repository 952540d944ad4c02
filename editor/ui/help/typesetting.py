"""Gives a page of Markdown the spacing, tables and anchors that Qt's own reading leaves out."""

from PyQt6 import QtGui

from editor.session.asserts import not_none
from editor.ui.help.manual import anchor_of
from editor.ui.widgets.theme import colour


def typeset(document: QtGui.QTextDocument) -> None:
    change = QtGui.QTextCursor(document)
    change.beginEditBlock()  # or the page would be laid out anew for each paragraph
    for block in map(document.findBlockByNumber, range(document.blockCount())):
        _space(block)
        if block.blockFormat().headingLevel():
            _anchor(block)
    for frame in not_none(document.rootFrame()).childFrames():
        if isinstance(frame, QtGui.QTextTable):
            _rule(frame)
    change.endEditBlock()


def _space(block: QtGui.QTextBlock) -> None:
    cursor, shape = QtGui.QTextCursor(block), QtGui.QTextBlockFormat()
    if block.blockFormat().hasProperty(QtGui.QTextFormat.Property.BlockCodeFence):
        shape.setBackground(colour("window"))
        shape.setNonBreakableLines(False)
    elif cursor.currentTable():
        shape.setTopMargin(0)
        shape.setBottomMargin(0)
    else:
        shape.setTopMargin(22 if block.blockFormat().headingLevel() > 1 else 4)
        shape.setBottomMargin(4 if block.textList() else 10)
    cursor.mergeBlockFormat(shape)


def _anchor(heading: QtGui.QTextBlock) -> None:
    cursor, named = QtGui.QTextCursor(heading), QtGui.QTextCharFormat()
    named.setAnchor(True)
    named.setAnchorNames([anchor_of(heading.text())])
    cursor.movePosition(QtGui.QTextCursor.MoveOperation.NextCharacter, QtGui.QTextCursor.MoveMode.KeepAnchor)
    cursor.mergeCharFormat(named)


def _rule(table: QtGui.QTextTable) -> None:
    shape = table.format()
    shape.setBorder(1)
    shape.setBorderBrush(colour("line"))
    shape.setBorderStyle(QtGui.QTextFrameFormat.BorderStyle.BorderStyle_Solid)
    shape.setBorderCollapse(True)
    shape.setCellSpacing(0)
    shape.setCellPadding(6)
    shape.setTopMargin(4)
    shape.setBottomMargin(14)
    shape.setWidth(QtGui.QTextLength(QtGui.QTextLength.Type.PercentageLength, 100))
    table.setFormat(shape)
    for cell in (table.cellAt(0, number) for number in range(table.columns())):
        heading = cell.format()
        heading.setBackground(colour("window"))
        cell.setFormat(heading)
