"""The checks, in full and after one edit: python -m benchmarks.checks"""

import gc
import time
import zlib
from collections.abc import Callable
from statistics import median

from benchmarks.measuring import Table
from benchmarks.projects import many_maps
from benchmarks.quests import dungeon
from editor.analysis.checks import find_problems
from editor.document.edits.map_edits import put_part
from editor.document.edits.tileset_edits import put_tiles
from editor.shipped_projects import starter_project
from engine.commands.dialogue import Say
from engine.commands.flow import Call
from engine.commands.party import Transfer
from engine.model.actors import Start
from engine.model.cells import pack_override
from engine.model.geometry import OrderedPair
from engine.model.languages import Language
from engine.model.limits import SOLID
from engine.model.maps import Map
from engine.model.project import Project, Switch
from engine.model.scripts import Page, SpecialEvent


def _scripted(project: Project, game_map: Map, page: Page) -> Project:
    return project.put(put_part(game_map, game_map.events[0].evolve(pages=(*game_map.events[0].pages, page))))


def _shared_edited(project: Project, game_map: Map) -> Project:
    if "shared" not in project.events:
        project = _scripted(project, game_map, Page(script=(Call(event="shared"),)))
    return project.put(SpecialEvent(id="shared", name="Shared", script=(Say(text=game_map.name),)))


def _tiles_edited(project: Project, count: int | None = None, **changes: object) -> Project:
    """The first so many of each tileset."""
    tilesets = project.tilesets.values()
    return project.put(
        *(put_tiles(t, [tile.evolve(**changes) for tile in t.tiles[:count]]) for t in tilesets)
    )


_EDITS: dict[str, Callable[[Project, Map], Project]] = {
    "painting a wall": lambda p, m: p.put(
        m.swap(overrides=m.overrides.with_cells({(9, 9): pack_override(SOLID)}))
    ),
    "a new page of dialogue": lambda p, m: _scripted(p, m, Page(script=(Say(text="Hello."),))),
    "a new transfer": lambda p, m: _scripted(p, m, Page(script=(Transfer(marker=m.markers[0].id),))),
    "a new switch": lambda p, m: p.put(Switch(id=f"switch-{m.id}", name="Switch")),
    "a change to an item": lambda p, m: p.put((item := p.items[min(p.items)]).evolve(price=item.price + 1)),
    "a change to the settings": lambda p, m: p.with_settings(name=m.name),
    "a change to a shared event that one map calls": _shared_edited,
    "a new name for a tileset": lambda p, m: p.put(*(t.evolve(name=m.name) for t in p.tilesets.values())),
    "a new tag for the tiles that all maps have": lambda p, m: _tiles_edited(p, tags=(m.id,)),
    "a new passability for a tile that all maps have": lambda p, m: _tiles_edited(
        p, 1, passability=2 + zlib.crc32(m.id.encode()) % 250
    ),
}


def _seconds(project: Project) -> float:
    before = time.process_time()
    find_problems(project)
    return time.process_time() - before


def _towns() -> Project:
    """With the ground opened, so that every map is reached and all its events are looked at."""
    project = many_maps(500)
    maps = [game_map for game_map in project.maps.values() if game_map.width == 64]
    lanes = {(x, y): pack_override(0) for x in range(64) for y in range(64) if x % 4 == 1 or y % 3 == 0}
    project = project.put(*(m.swap(overrides=m.overrides.with_cells(lanes)) for m in maps))
    project = project.with_settings(start=Start(map=maps[0].id, position=OrderedPair(1, 1)))
    return project.put(Language(id="french", name="Français"))


def main() -> None:
    table = Table()
    table.add("the starter, with all imports", _seconds(starter_project("First")), None, "s")
    for name, project in {"towns": _towns(), "dungeon": dungeon(500, 150, 3000)}.items():
        gc.collect()
        gc.freeze()  # as the editor does with a large project
        table.add(f"{name}: all 500 maps", _seconds(project), None, "s")
        maps = [game_map for game_map in project.maps.values() if game_map.events and game_map.markers]
        for number, (words, edit) in enumerate(_EDITS.items()):
            times = []
            for game_map in maps[10 + number :: 50][:9]:
                project = edit(project, game_map)
                times.append(_seconds(project))
            table.add(f"{name}: after {words}", median(times) * 1000, None, "ms")


if __name__ == "__main__":
    main()
