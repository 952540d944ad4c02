"""The playtest as the rest of the window sees it."""

from collections.abc import Callable

from PyQt6.QtCore import QObject, QTimer

from engine.model.geometry import OrderedPair
from engine.player.qt.signals import Signal
from engine.session.playtesting.debugger import Breakpoints
from engine.session.playtesting.playtest import Playtest
from engine.state.threads import Address

_GLANCE_MS = 120
CellWanted = Callable[[str, OrderedPair], object]  # is given a map's id and a cell


class Live(QObject):
    moved = Signal()  # at every tick, seek and edit; for what is cheap to bring up to date
    glanced = Signal()  # a few times a second, and at once when the game stands still
    changed = Signal()  # one of the settings below
    pointed_out = Signal(object, bool)  # the address of a command that was jumped to, and whether to open it

    def __init__(self) -> None:
        super().__init__()
        self.run: Playtest | None = None
        self.paused = False
        self.speed = 1.0
        self.follow = False
        self.starting_state: str | None = None
        self.breakpoints = Breakpoints()
        self.asking: tuple[str, CellWanted] | None = None  # a prompt, and who gets the next click on a cell
        self._glance = QTimer(self)
        self._glance.setSingleShot(True)
        self._glance.timeout.connect(self.glanced)

    def set(self, **changes: object) -> None:
        for name, value in changes.items():
            setattr(self, name, value)
        if self.run:
            self.run.debugger.breakpoints = self.breakpoints
        self.changed.emit()
        self.announce()

    def announce(self) -> None:
        self.moved.emit()
        if self.paused or not self.run:
            self._glance.stop()
            self.glanced.emit()
        elif not self._glance.isActive():
            self._glance.start(_GLANCE_MS)

    def toggle_breakpoint(self, point: Address | str) -> None:
        self.set(breakpoints=self.breakpoints.toggled(point))

    def take_click(self, map_id: str, cell: OrderedPair | None) -> bool:
        """Returns whether a click was being waited for. With no cell, it is given up."""
        if asking := self.asking:
            self.set(asking=None)
            if cell:
                asking[1](map_id, cell)
        return bool(asking)
