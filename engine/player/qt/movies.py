"""Decodes the picture of a movie. Its sound goes through the mixer, as any other does."""

import sys
from collections.abc import Callable

from PyQt6.QtCore import QBuffer, QByteArray, QObject, QRect, QTimer
from PyQt6.QtGui import QPainter
from PyQt6.QtMultimedia import QMediaPlayer, QVideoSink

from engine.scene.draw import MovieFrame

# All in milliseconds.
_MOST_DRIFT = 400
_STILL_AFTER = 250  # with no new moment asked for, the game has been paused


class MovieScreen(QObject):
    """It plays by its own clock while the game's goes on, and is put right when the two part."""

    def __init__(self, path: str, content: bytes, show_again: Callable[[], object]) -> None:
        """`show_again` is called when a frame comes while the game stands still."""
        super().__init__()
        self.content, self._path, self._show_again = content, path, show_again
        self._moment = -1
        self._player, self._sink, self._stillness = QMediaPlayer(self), QVideoSink(self), QTimer(self)
        self._stillness.setSingleShot(True)
        self._stillness.timeout.connect(self._stand_still)
        self._sink.videoFrameChanged.connect(self._frame_came)
        self._player.errorOccurred.connect(self._failed)
        self._player.setVideoSink(self._sink)
        source = QBuffer(self)
        source.setData(QByteArray(content))
        source.open(QBuffer.OpenModeFlag.ReadOnly)
        self._player.setSourceDevice(source)

    def paint(self, painter: QPainter, frame: MovieFrame) -> None:
        """The newest frame that is decoded, if there is one."""
        moment, player = round(frame.seconds * 1000), self._player
        if moment != self._moment:
            self._moment = moment
            self._stillness.start(_STILL_AFTER)
            if abs(player.position() - moment) > _MOST_DRIFT:
                player.setPosition(moment)
            if not player.isPlaying() and moment < max(player.duration() - _MOST_DRIFT, _MOST_DRIFT):
                player.play()
        image = self._sink.videoFrame().toImage()
        if not image.isNull():
            painter.save()
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(QRect(*frame.target), image)
            painter.restore()

    def close(self) -> None:
        """It cannot be used again."""
        self._stillness.stop()
        self._sink.videoFrameChanged.disconnect()
        self._player.stop()

    def _stand_still(self) -> None:
        self._player.pause()
        self._player.setPosition(self._moment)

    def _frame_came(self) -> None:
        if not self._stillness.isActive():
            self._show_again()

    def _failed(self) -> None:
        print(f"{self._path} cannot be played: {self._player.errorString()}", file=sys.stderr)
