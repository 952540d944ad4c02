"""Shows one page of the manual, and follows its links."""

from functools import cache
from typing import Any

from PyQt6.QtCore import QEvent, QPoint, Qt, QUrl
from PyQt6.QtGui import QHideEvent, QImage, QResizeEvent, QTextDocument
from PyQt6.QtWidgets import QTextBrowser, QTextEdit

from editor.session.asserts import not_none
from editor.ui.help.typesetting import typeset
from editor.ui.widgets.theme import colour

_MARGIN, _SCROLL_BAR = 24, 16
_PICTURE = QTextDocument.ResourceType.ImageResource.value


class PageView(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self._pictures: dict[QUrl, bytes] = {}  # the files of this page's
        self._decoded = cache(QImage.fromData)  # each fills megabytes
        self.setAccessibleName("Page")
        self.setFrameShape(QTextBrowser.Shape.NoFrame)
        self.zoomIn(1)
        not_none(self.document()).setDocumentMargin(_MARGIN)
        self.sourceChanged.connect(self._typeset)

    def mark(self, words: str) -> None:
        """Lights up these words, and goes to the first that is found."""
        marks, document = [], not_none(self.document())
        for word in words.split():
            found = document.find(word)
            while not found.isNull():
                mark = QTextEdit.ExtraSelection()
                mark.cursor = found
                mark.format.setBackground(colour("wash"))
                marks.append(mark)
                found = document.find(word, found)
        self.setExtraSelections(marks)
        if marks:
            first = marks[0].cursor
            first.clearSelection()
            self.setTextCursor(first)

    def loadResource(self, kind: int, name: QUrl) -> Any:
        content = super().loadResource(kind, name)
        if not content:
            return content
        if kind != _PICTURE:
            self._pictures.clear()
            self._decoded.cache_clear()
            return content
        self._pictures[name] = bytes(content)
        return self._fitted(self._pictures[name])

    def hideEvent(self, event: QHideEvent | None) -> None:
        super().hideEvent(event)
        self._decoded.cache_clear()

    def _fitted(self, content: bytes) -> QImage:
        """Smoothly, which Qt's own scaling is not."""
        picture = self._decoded(content)
        room, ratio = self.width() - 2 * _MARGIN - _SCROLL_BAR, self.devicePixelRatioF()
        if picture.width() > room > 0:
            picture = picture.scaledToWidth(int(room * ratio), Qt.TransformationMode.SmoothTransformation)
            picture.setDevicePixelRatio(ratio)
        return picture

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        place = self._place()
        super().resizeEvent(event)  # first, or the scroll bars would go by the old width
        document = not_none(self.document())
        for name, content in self._pictures.items():
            document.addResource(_PICTURE, name, self._fitted(content))
        document.markContentsDirty(0, document.characterCount())
        self._return_to(place)

    def _place(self) -> int:
        """The first character in sight."""
        is_scrolled = not_none(self.verticalScrollBar()).value()
        return self.cursorForPosition(QPoint()).position() if is_scrolled else 0

    def _return_to(self, place: int) -> None:
        if place:
            bar, cursor = not_none(self.verticalScrollBar()), self.textCursor()
            not_none(self.document()).size()  # lays all of it out, which gives the bar its range
            cursor.setPosition(place)
            bar.setValue(bar.value() + self.cursorRect(cursor).top())

    def changeEvent(self, event: QEvent | None) -> None:
        super().changeEvent(event)
        if event and event.type() is QEvent.Type.PaletteChange and self.source().isValid():
            place = self._place()
            self.reload()  # links and tables have the theme's colours written in
            self._return_to(place)

    def _typeset(self, source: QUrl) -> None:
        typeset(not_none(self.document()))
        if source.hasFragment():
            self.scrollToAnchor(source.fragment())
