"""The game's screen as the HUD's editor shows it, and what a drag on it does to an element. It has no Qt."""

from dataclasses import replace

from engine.model.frozen import FrozenMap
from engine.model.geometry import OrderedPair
from engine.model.hud import HudElement
from engine.model.project import Project
from engine.rules.entities.population import CannotStartError, new_game, parties_alone
from engine.rules.hud import HudReading, back_to_front, read_element
from engine.scene.compose import Scene, screen_size
from engine.scene.draw import Box, DrawList, Rect
from engine.scene.hud import HEIGHT, WIDTH, Hud
from engine.scene.hud_elements import ANCHORS, anchored_at, area_of, draw_element
from engine.scene.popups import hud_room, in_window
from engine.state.game import GameState
from engine.state.transaction import Transaction
from engine.state.voice import Passage, Voice

MARGIN = 4  # from the screen's edge, and between elements
_SNAPS_WITHIN = 3
_MEADOW = "#5d8a58"  # stands for the map while the party has no start


class MockScreen:
    """A new game, in which every element shows whatever its condition. Areas are in pixels of the layout."""

    def __init__(self, project: Project, scene: Scene) -> None:
        self.project = project
        self._state: GameState
        try:
            bare = project.swap(hud=FrozenMap())
            self._state = new_game(bare)
            size = screen_size(project, project.maps[self._state.party().map_id])
            self.backdrop = scene.compose(
                bare, self._state, OrderedPair(max(size.x, WIDTH), max(size.y, HEIGHT))
            )
        except CannotStartError:
            self._state, screen = parties_alone(project), Rect(0, 0, WIDTH, HEIGHT)
            self.backdrop = DrawList(screen, [Box(screen, _MEADOW)])
        hud = self._hud()
        self.room = hud_room(hud)
        self.readings = {each.id: self._reading(each) for each in back_to_front(project)}
        self.areas = {key: area_of(hud, reading) for key, reading in self.readings.items()}

    def _hud(self) -> Hud:
        return Hud(Transaction(self.project, self._state), 0, self.backdrop.screen)

    def _reading(self, element: HudElement) -> HudReading:
        """One that would not show has a stand-in, so that it can still be picked up."""
        transaction = Transaction(self.project, replace(self._state, faults=()))
        reading = read_element(transaction, 0, element.swap(condition=None))
        if reading and (
            element.shows != "text" or element.icon or (reading.text and any(reading.text.lines))
        ):
            return reading
        if element.shows != "current_quest":
            return HudReading(element.swap(shows="text"), Passage((f"({element.label})",), (), ()))
        quest = min(self.project.quests.values(), key=lambda each: each.name, default=None)
        text = quest.stages[0].text if quest and quest.stages else "What is to be done now."
        to_do = Voice(transaction, 0).passage("", text, element.width)
        return HudReading(element, to_do, quest.label if quest else "A quest")

    def drawn(self, moved: HudElement | None = None) -> DrawList:
        """With one element where a drag has taken it."""
        hud = self._hud()
        for key, reading in self.readings.items():
            if moved and moved.id == key:
                reading = reading._replace(
                    element=reading.element.swap(anchor=moved.anchor, offset=moved.offset)
                )
            draw_element(hud, reading)
        return DrawList(hud.screen, self.backdrop.items + hud.items)

    def in_window(self, area: Rect) -> Rect:
        """In the pixels of what is `drawn`."""
        return in_window(self._hud(), area)

    def element_at(self, point: OrderedPair, preferred: str | None = None) -> str | None:
        """The id of the one in front, unless the `preferred` one is there too and lies within that."""
        there = [key for key, area in self.areas.items() if area.holds(point)]
        if (
            preferred in there
            and self.areas[there[-1]].clipped(self.areas[preferred]) == self.areas[preferred]
        ):
            return preferred
        return there[-1] if there else None

    def moved_area(self, key: str, dx: int, dy: int, snaps: bool) -> Rect:
        """It stays on the screen, and snaps to the margins, the middle and the edges of the others."""
        area, others = self.areas[key], [area for other, area in self.areas.items() if other != key]
        x, y = area.x + dx, area.y + dy
        if snaps:
            x = _snapped(x, area.width, self.room.x, [(other.x, other.right) for other in others])
            y = _snapped(y, area.height, self.room.y, [(other.y, other.bottom) for other in others])
        x, y = max(0, min(x, self.room.x - area.width)), max(0, min(y, self.room.y - area.height))
        return area._replace(x=x, y=y)

    def placed(self, key: str, area: Rect, keeps_anchor: bool = False) -> HudElement:
        """The element at that area, anchored to the ninth of the screen that it is in."""
        element, size = self.project.hud[key], OrderedPair(area.width, area.height)
        anchor = element.anchor
        if not keeps_anchor:
            anchor = ANCHORS[3 * _third(area.y, self.room.y - size.y) + _third(area.x, self.room.x - size.x)]
        corner = anchored_at(anchor, size, self.room)
        return element.evolve(anchor=anchor, offset=(area.x - corner.x, area.y - corner.y))

    def clear_of_the_others(self, key: str) -> HudElement:
        """The element, moved down until it covers none, if there is room for that."""
        area = self.areas[key]
        for other in sorted(
            (each for name, each in self.areas.items() if name != key), key=lambda each: each.y
        ):
            if other.clipped(area):
                area = area._replace(y=other.bottom + MARGIN // 2)
        return (
            self.placed(key, area, keeps_anchor=True) if area.bottom <= self.room.y else self.project.hud[key]
        )


def _third(start: int, spare: int) -> int:
    return max(0, min(2, 3 * start // spare)) if spare > 0 else 1


def _snapped(start: int, length: int, room: int, others: list[tuple[int, int]]) -> int:
    lines = [MARGIN, (room - length) // 2, room - length - MARGIN]
    lines += [line for first, last in others for line in (first, last - length)]
    nearest = min(lines, key=lambda line: abs(line - start))
    return nearest if abs(nearest - start) <= _SNAPS_WITHIN else start
