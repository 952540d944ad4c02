"""A player who has only a mouse's left button, or a finger, and goes by what is drawn."""

from engine import OrderedPair
from engine.model.font import LINE_HEIGHT, text_width
from engine.player.controls import Controls
from engine.scene.compose import Scene, framing_of
from engine.scene.draw import Rect, Text
from engine.session.game_session import GameSession
from engine.session.runs import PlainRun
from engine.storage.save_stores import MemorySaveStore

WINDOW = OrderedPair(640, 480)
CROSS = MENU_BUTTON = OrderedPair(624, 14)


class Clicker:
    def __init__(self, session, touch=False):
        self.session, self.touch = session, touch
        self.controls, self.scene = Controls(), Scene()
        self.controls.device = "touch" if touch else "mouse"
        self.wait()

    @classmethod
    def of(cls, game, touch=False):
        """Takes a `Game` over."""
        return cls(GameSession(PlainRun(game.project, game.state, MemorySaveStore())), touch)

    state = property(lambda self: self.session.state)
    seat = property(lambda self: self.state.seats[self.session.index])
    party = property(lambda self: self.state.party(self.session.index))

    def wait(self, ticks=1):
        for _ in range(ticks):
            self.controls.tick(self.session)
        session = self.session
        seats = session.index, session.seat
        self.drawn = self.scene.compose(
            session.project,
            self.state,
            WINDOW,
            *seats,
            hints=self.controls.hints(),
            has_autosaved=session.has_autosaved,
        )
        self.controls.pointer.show(WINDOW, self.drawn)
        return self

    def until(self, done):
        for _ in range(3000):
            if done():
                return self.wait()
            self.controls.tick(self.session)
        raise AssertionError(f"it never happened; faults: {self.state.faults}")

    def texts(self):
        """Each with its place. Of a text and its shadow, the text."""
        lines = (item for item in self.drawn.items if isinstance(item, Text))
        return {t.text: Rect(t.x, t.y, text_width(t.text) * t.scale, LINE_HEIGHT * t.scale) for t in lines}

    def pixel_of(self, target):
        """Of a text, or of a cell."""
        if isinstance(target, str):
            return self.texts()[target].middle_cell
        if isinstance(target, OrderedPair):
            return target
        framing = framing_of(self.session.project, self.state, WINDOW, self.session.index)
        side, corner = framing.map.cell_size.x * framing.scale, framing.corners()[0]
        return Rect(corner.x + target[0] * side, corner.y + target[1] * side, side, side).middle_cell

    def tell(self, event, target):
        self.controls.point(event, self.pixel_of(target), self.touch)
        return self.wait()

    def click(self, *targets):
        for target in targets:
            pixel = self.pixel_of(target)
            if not self.touch:
                self.tell("move", pixel)
            self.tell("press", pixel).tell("release", pixel).wait()
        return self

    def walk_to(self, cell):
        self.click(cell)
        return self.until(lambda: not self.seat.destination and self.party.ready_at <= self.state.tick)
