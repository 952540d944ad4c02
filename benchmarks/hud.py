"""The HUD, autosaves and long lists of saved games: python -m benchmarks.hud"""

import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from benchmarks.measuring import Table
from editor.generators import hud_elements as ready_made
from editor.shipped_projects import sample_folders
from engine import OrderedPair, load, new_game, step
from engine.scene.compose import Scene
from engine.session.autosaving import Autosaver
from engine.session.saved_games import as_saved
from engine.session.slot_list import with_slots
from engine.storage.save_stores import FolderSaveStore, MemorySaveStore


def milliseconds(work: Callable[[], object], times: int) -> float:
    """The mean CPU time, after one run that fills the caches."""
    work()
    before = time.process_time()
    for _ in range(times):
        work()
    return (time.process_time() - before) * 1000 / times


def main() -> None:
    table, plain = Table(), load(sample_folders()[0])
    state = step(plain, new_game(plain))
    state = replace(state, seats=(replace(state.seats[0], threads=(), prompt=None),))
    makers = (ready_made.gold_counter, ready_made.health_gauge) * 5
    for name, project in (("no HUD", plain), ("10 elements", plain.put(*(make(plain) for make in makers)))):
        frame = partial(Scene().compose, project, state, OrderedPair(640, 480))
        table.add(f"composing a frame with {name}", milliseconds(frame, 200), None, "ms")
    follow = partial(Autosaver(MemorySaveStore()).follow, plain, state, state)
    table.add("a tick's look at whether to autosave", milliseconds(follow, 10_000), None, "ms")
    with tempfile.TemporaryDirectory() as folder:
        saves = FolderSaveStore(Path(folder))
        autosaver = Autosaver(saves)
        table.add("saving", milliseconds(lambda: autosaver.leave(plain, replace(state)), 20), None, "ms")
        for count in (10, 100):
            for slot in range(count):
                saves.write(slot, as_saved(plain, state, slot + 1))
            first, again = (partial(with_slots, each, saves) for each in (state, with_slots(state, saves)))
            table.add(f"listing {count} slots at launch", milliseconds(first, 1), None, "ms")
            table.add("looking at them again", milliseconds(again, 5), None, "ms")


if __name__ == "__main__":
    main()
