"""Carries a host's and a guest's messages over WebSockets."""

import time
from functools import partial
from typing import Any

from PyQt6.QtCore import QObject, QTimer, QUrl
from PyQt6.QtNetwork import QAbstractSocket, QHostAddress, QNetworkInterface, QNetworkProxy
from PyQt6.QtWebSockets import QWebSocket, QWebSocketServer

from engine.player.qt.signals import Signal
from engine.player.system import SystemLacksError
from engine.session.game_session import GameSession
from engine.session.network.guest import Guest
from engine.session.network.host import Host
from engine.session.network.protocol import LARGEST_FROM_A_GUEST, LOOPBACK, TRIES_FOR, Invitation
from engine.session.runs import Run
from engine.session.snapshots import MOST_BYTES

_LOOK_MS, _PARTING_MS, _RETRY_MS, _ANSWER_MS = 200, 1000, 500, 10_000
_MOST_UNSENT = 16 << 20  # besides the largest message


class _SocketLine:
    def __init__(self, socket: QWebSocket) -> None:
        self._socket, self._largest, self.open = socket, 0, True

    def send(self, text: str) -> None:
        self._largest = max(self._largest, len(text))
        if self.open and self._socket.bytesToWrite() > self._largest + _MOST_UNSENT:
            self._socket.abort()  # it has stopped reading
        elif self.open:
            self._socket.sendTextMessage(text)

    def close(self) -> None:
        if self.open:
            self.open = False
            parent: Any = self._socket
            parting = QTimer(parent)  # for one that does not answer the closing
            parting.timeout.connect(self._socket.abort)
            parting.start(_PARTING_MS)
            self._socket.flush()
            self._socket.close()


def _own_address(listening_on: QHostAddress) -> str:
    """One that a guest can use, where the host listens on all of them."""
    if listening_on.toString() not in ("0.0.0.0", "::"):
        return listening_on.toString()
    every = QNetworkInterface.allAddresses()
    ipv4 = QAbstractSocket.NetworkLayerProtocol.IPv4Protocol
    outer = (address for address in every if not address.isLoopback() and address.protocol() is ipv4)
    return next((address.toString() for address in outer), LOOPBACK)


class Hosting(QObject):
    told = Signal(str)

    def __init__(self, run: Run, address: str = LOOPBACK, port: int = 0) -> None:
        """Port 0 is any free one. Raises SystemLacksError."""
        super().__init__()
        own: Any = self  # some releases' stubs want a parent of the child's own class
        self._server = server = QWebSocketServer("Tilewright", QWebSocketServer.SslMode.NonSecureMode, own)
        server.setProxy(QNetworkProxy(QNetworkProxy.ProxyType.NoProxy))
        server.setHandshakeTimeout(5000)
        wanted = QHostAddress(LOOPBACK if address == "localhost" else address)
        if wanted.isNull() or not server.listen(wanted, port):
            cause = "it is no IP address" if wanted.isNull() else server.errorString().lower()
            raise SystemLacksError(f"No game can be hosted on {address}, port {port}: {cause}.")
        self.host = Host(run, self.told.emit)
        self.invitation = Invitation(_own_address(wanted), server.serverPort(), self.host.code)
        self._timer = QTimer(own)
        self._timer.timeout.connect(lambda: self.host.look_after(time.monotonic()))
        self._timer.start(_LOOK_MS)
        server.newConnection.connect(self._accept)

    def _accept(self) -> None:
        while socket := self._server.nextPendingConnection():
            socket.setMaxAllowedIncomingFrameSize(4 * LARGEST_FROM_A_GUEST)
            socket.setMaxAllowedIncomingMessageSize(4 * LARGEST_FROM_A_GUEST)
            line = _SocketLine(socket)
            socket.textMessageReceived.connect(partial(self._received, line))
            socket.binaryMessageReceived.connect(lambda _, line=line: self._received(line, ""))
            socket.disconnected.connect(partial(self._closed, line))
            socket.disconnected.connect(socket.deleteLater)
            self.host.opened(line, time.monotonic(), socket.peerAddress().toString())

    def _received(self, line: _SocketLine, text: str) -> None:
        self.host.received(line, text, time.monotonic())

    def _closed(self, line: _SocketLine) -> None:
        line.open = False
        self.host.closed(line)

    def end(self) -> None:
        self._timer.stop()
        self.host.end()
        self._server.close()


class Joining(QObject):
    """It tries again by itself when the connection is lost."""

    joined = Signal(object)  # a GameSession
    interrupted = Signal()
    ended = Signal(str)

    def __init__(self, invitation: Invitation) -> None:
        super().__init__()
        own: Any = self
        self._invitation, self._guest = invitation, Guest(invitation.code, self._sit_down)
        self._give_up_at: float | None = 0.0  # None while it is in the game; a first try is the only one
        self._line: _SocketLine | None = None
        self._timer = QTimer(own)
        self._timer.timeout.connect(lambda: self._guest.look_after(time.monotonic()))
        self._timer.start(_LOOK_MS)
        QTimer.singleShot(0, self._call)

    def _call(self) -> None:
        own: Any = self
        socket, url = QWebSocket(parent=own), QUrl("ws://")
        url.setHost(self._invitation.host)
        url.setPort(self._invitation.port)
        self._line = line = _SocketLine(socket)
        socket.setProxy(QNetworkProxy(QNetworkProxy.ProxyType.NoProxy))
        socket.setMaxAllowedIncomingMessageSize(MOST_BYTES)
        socket.connected.connect(lambda: self._guest.opened(line, time.monotonic()))
        socket.textMessageReceived.connect(lambda text: self._guest.received(text, time.monotonic()))
        socket.disconnected.connect(partial(self._lost, line, socket))
        socket.errorOccurred.connect(lambda _: self._lost(line, socket))
        QTimer.singleShot(_ANSWER_MS, partial(self._time_out, line, socket))
        socket.open(url)

    def _time_out(self, line: _SocketLine, socket: QWebSocket) -> None:
        if line is self._line and not socket.isValid():
            self._lost(line, socket)

    def _sit_down(self, session: GameSession) -> None:
        self._give_up_at = None
        self.joined.emit(session)

    def _lost(self, line: _SocketLine, socket: QWebSocket) -> None:
        if line is not self._line:
            return
        self._line, line.open = None, False
        self._guest.closed()
        socket.deleteLater()
        if self._give_up_at is None and not self._guest.refusal:
            self._give_up_at = time.monotonic() + TRIES_FOR
            self.interrupted.emit()
        if self._guest.refusal or time.monotonic() > (self._give_up_at or 0):
            self._timer.stop()
            host, port, _ = self._invitation
            silence = f"no game answers at {host}, port {port} ({socket.errorString().lower()})"
            self.ended.emit(self._guest.refusal or silence)
        else:
            QTimer.singleShot(_RETRY_MS, self._call)
