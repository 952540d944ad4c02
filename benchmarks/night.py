"""A crowd on a rainy night, on the desktop and in Chromium: python -m benchmarks.night [desktop] [web]

Where frames fall short of 60 a second, each takes several ticks, and its CPU time includes them all.
The screen is 816 by 624 pixels of 48 px tiles. 200 entities walk on it, and 30 lights flicker.
"""

import gc
import random
import sys
import tempfile
import time
from contextlib import closing
from itertools import pairwise
from pathlib import Path
from statistics import fmean, quantiles

from playwright.sync_api import Browser
from PyQt6.QtCore import QEvent, QObject, QTimer
from PyQt6.QtWidgets import QApplication

from benchmarks.browser import chromium, in_python, wait_for_title
from benchmarks.measuring import Table
from editor.document.edits.map_edits import new_map
from editor.formats.exporting import ship
from editor.formats.shipping.preview import PreviewServer
from editor.shipped_projects import starter_project
from engine import OrderedPair, Project, new_game
from engine.model.actors import EntityPage, Placement, Start
from engine.model.atmosphere import Atmosphere
from engine.model.cells import pack_tile
from engine.model.lights import Light
from engine.player.qt.widget import GameWidget
from engine.rules.entities.intelligences import Wander
from engine.session.game_session import GameSession
from engine.session.runs import PlainRun
from engine.storage.save_stores import MemorySaveStore

_SCREEN, _CELL = OrderedPair(17, 13), 48
_WIDTH, _HEIGHT = 19, 15  # so that nearly everyone is in sight
_ENTITIES, _TORCHES, _LANTERNS = 200, 15, 14  # and the party has a light
_WARM_UP_MS, _MEASURED_MS = 1500, 6000
_WATCH = """() => {
  const plain = frame;
  window.times = [];
  frame = (now) => (times.push(now), plain(now));
}"""


def rainy_night() -> Project:
    """The starter's art, on a map where the game begins."""
    project, chance = starter_project("Night"), random.Random(1)
    (tileset,) = project.tilesets.values()
    torch, lantern = Light(radius=4, flicker=35), Light(radius=3, flicker=15)
    tiles = {tile.description: tile for tile in tileset.tiles}
    lit = (tile.evolve(light=torch) if tile is tiles["torch"] else tile for tile in tileset.tiles)
    cells = [OrderedPair(x, y) for y in range(_HEIGHT) for x in range(_WIDTH)]
    chance.shuffle(cells)
    start, torches, places = cells[0], cells[1 : 1 + _TORCHES], cells[-_ENTITIES:]
    field = new_map("Field", _WIDTH, _HEIGHT)
    ground, objects, _ = field.tiles
    grass = ground.cells.with_cells({cell: pack_tile(1, tiles["grass"].place) for cell in cells})
    standing = objects.cells.with_cells({cell: pack_tile(1, tiles["torch"].place) for cell in torches})
    sprites = sorted(key for key, each in project.sprites.items() if each.name.startswith("Villager"))
    actors = []
    for number, cell in enumerate(places):
        page = EntityPage(control=Wander(), sprite=chance.choice(sprites), solid=False)
        page = page.evolve(light=lantern) if number < _LANTERNS else page
        actors.append(Placement(id=f"n{number}", name="", position=cell, pages=(page,)))
    field = field.evolve(
        cell_size=OrderedPair(_CELL, _CELL),
        tilesets=(tileset.id,),
        tiles=(ground.swap(cells=grass), objects.swap(cells=standing)),
        actors=tuple(actors),
        atmosphere=Atmosphere(darkness=75, weather="rain", weather_strength=100),
    )
    return project.put(tileset.evolve(fit_to_cell=True, tiles=tuple(lit)), field).with_settings(
        screen_cells=_SCREEN,
        start=Start(map=field.id, position=start),
        party=project.settings.party.evolve(light=lantern),
    )


def _report(table: Table, where: str, times: list[float], cpu_seconds: dict[str, float]) -> None:
    """`times` are those of the frames, in milliseconds."""
    gaps = [after - before for before, after in pairwise(times)]
    table.add(f"frames a second {where}", 1000 / fmean(gaps), None, "")
    table.add("99th percentile between them", quantiles(gaps, n=100)[-1], None, "ms")
    for whose, seconds in cpu_seconds.items():
        table.add(f"CPU time of {whose} in a frame", 1000 * seconds / len(times), None, "ms")


class _Frames(QObject):
    """Notes when a widget is painted with a new tick."""

    def __init__(self, session: GameSession) -> None:
        super().__init__()
        self._session = session
        self.times: dict[int, float] = {}

    def eventFilter(self, watched: QObject | None, event: QEvent | None) -> bool:
        if event and event.type() is QEvent.Type.Paint:
            self.times.setdefault(self._session.state.tick, time.perf_counter() * 1000)
        return False


def _on_the_desktop(application: QApplication, project: Project, table: Table) -> None:
    session = GameSession(PlainRun(project, new_game(project), MemorySaveStore()))
    widget, frames = GameWidget(), _Frames(session)
    widget.installEventFilter(frames)
    widget.resize(_SCREEN.x * _CELL, _SCREEN.y * _CELL)
    widget.show()
    widget.play(session)
    gc.freeze()  # as the player does
    for milliseconds in (_WARM_UP_MS, _MEASURED_MS):
        frames.times.clear()
        before = time.process_time()
        QTimer.singleShot(milliseconds, application.exit)
        application.exec()
    _report(
        table, "on the desktop", list(frames.times.values()), {"the process": time.process_time() - before}
    )
    widget.stop()
    widget.hide()


def _browser_seconds(browser: Browser) -> float:
    """The CPU time of all its processes so far."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    return float(sum(process["cpuTime"] for process in processes))


def _in_chromium(project: Project, table: Table) -> None:
    with tempfile.TemporaryDirectory() as work:
        folder = ship(project, "web", Path(work, "web"))
        with closing(PreviewServer(folder)) as preview, chromium() as browser:
            page = browser.new_page(viewport={"width": _SCREEN.x * _CELL, "height": _SCREEN.y * _CELL})
            tools = page.context.new_cdp_session(page)
            tools.send("Performance.enable")
            page.goto(preview.url)
            wait_for_title(page)
            page.keyboard.press("Enter")
            page.wait_for_timeout(_WARM_UP_MS)
            if in_python(page, "bool(game.session.state.seats[0].menus)"):
                raise RuntimeError("the game has not left its title")

            def seconds() -> tuple[float, float]:
                metrics = {m["name"]: m["value"] for m in tools.send("Performance.getMetrics")["metrics"]}
                return metrics["ThreadTime"], _browser_seconds(browser)

            before = seconds()
            page.evaluate(_WATCH)
            page.wait_for_timeout(_MEASURED_MS)
            times, after = page.evaluate("times"), seconds()
    spent = {"the page's thread": after[0] - before[0], "the whole browser": after[1] - before[1]}
    _report(table, "in Chromium", times, spent)


def main() -> None:
    wanted, application = sys.argv[1:] or ["desktop", "web"], QApplication([])
    table, project = Table(), rainy_night()
    if "desktop" in wanted:
        _on_the_desktop(application, project, table)
    if "web" in wanted:
        _in_chromium(project, table)


if __name__ == "__main__":
    main()
