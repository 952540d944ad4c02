"""The engine alone, with no window: python -m benchmarks.game"""

import gc
import math
import time
from statistics import fmean, quantiles

from benchmarks.measuring import Table
from editor.shipped_projects import sample_folders
from engine import Compass, Input, OrderedPair, Project, load, new_game, step
from engine.model.actors import EntityPage, Placement, Start
from engine.model.board_game import BOARD_GAME
from engine.model.cells import pack_override
from engine.model.grid import Grid
from engine.model.maps import Map
from engine.model.settings import Settings
from engine.rules.entities.intelligences import Wander
from engine.session.battles import simulate
from engine.state.pointer import PointedCell

_TICKS, _WARM_UP, _TURN, _FIGHTS = 1200, 120, 60, 1000
_CROWDS, _MINUTE = (500, 5000), 3600


def crowd(count: int, pause: float) -> Project:
    """An open field, with one wanderer to nine cells."""
    across = math.isqrt(count) + 1
    side, page = across * 3, EntityPage(control=Wander(pause=pause))
    ground = Grid.empty(side, side).with_cells(
        {(x, y): pack_override(0) for x in range(side) for y in range(side)}
    )
    actors = tuple(
        Placement(
            id=f"n{n}", name="", position=OrderedPair(n % across * 3 + 1, n // across * 3 + 1), pages=(page,)
        )
        for n in range(count)
    )
    project = Project(settings=Settings(name="Crowd", start=Start(map="field", position=OrderedPair(0, 0))))
    return project.put(Map(id="field", name="", width=side, height=side, overrides=ground, actors=actors))


def tick_times(projects: list[Project]) -> list[list[float]]:
    """They take turns of a second's ticks, so that a busy spell of the machine falls on all."""
    states = [new_game(project) for project in projects]
    times: list[list[float]] = [[] for _ in projects]
    for _ in range((_WARM_UP + _TICKS) // _TURN):
        for number, project in enumerate(projects):
            for _ in range(_TURN):
                before = time.process_time()
                states[number] = step(project, states[number])
                times[number].append((time.process_time() - before) * 1000)
    return [each[_WARM_UP:] for each in times]


def computer_times(project: Project) -> list[float]:
    """Every tick of a board game that the computer plays alone, for a minute at most."""
    board = project.settings.board
    pieces = tuple(piece.evolve(played_by="the_computer") for piece in board.pieces)
    project = project.with_settings(move_rules=BOARD_GAME, board=board.evolve(pieces=pieces))
    state, times = step(project, new_game(project)), list[float]()
    while len(times) < _MINUTE and not (state.turn and state.turn.over):
        before = time.process_time()
        state = step(project, state)
        times.append((time.process_time() - before) * 1000)
    return times


def fruitless_tap_time() -> float:
    """The tick in which a tap sends the party to a walled-in cell of a large field, which is the dearest."""
    project = crowd(500, 1.0)
    field, goal = project.maps["field"], OrderedPair(10, 7)
    walls = {(goal.x + way.offset.x, goal.y + way.offset.y): pack_override(255) for way in Compass}
    project = project.put(field.evolve(actors=(), overrides=field.overrides.with_cells({**walls})))
    state, before = new_game(project), time.process_time()
    step(project, state, [Input(goal=PointedCell(goal))])
    return (time.process_time() - before) * 1000


def main() -> None:
    table = Table()
    race = next(p for p in map(load, sample_folders()) if p.settings.move_rules == BOARD_GAME)
    field = crowd(500, 1.0)
    field = field.put(field.maps["field"].evolve(actors=())).with_settings(board=race.settings.board)
    gc.freeze()  # as the player does
    for name, board in (("Tomb Race", race), ("an empty field", field)):
        table.add(f"the computer's worst tick in {name}", max(computer_times(board)), None, "ms")
    table.add("the tick of a tap on a walled-in cell", fruitless_tap_time(), None, "ms")
    for pause, manner in ((1.0, "wanderers"), (0.0, "wanderers who never pause")):
        for count, times in zip(_CROWDS, tick_times([crowd(n, pause) for n in _CROWDS]), strict=True):
            table.add(f"a tick with {count} {manner}, mean", fmean(times), None, "ms")
            table.add("95th percentile", quantiles(times, n=20)[-1], None, "ms")
    project = load(sample_folders()[0])
    for troop in sorted(project.troops.values(), key=lambda troop: troop.name):
        before = time.process_time()
        rounds = fmean(result.rounds for result in simulate(project, troop.id, _FIGHTS))
        table.add(
            f"{_FIGHTS} fights of {rounds:.0f} rounds: {troop.name}", time.process_time() - before, None, "s"
        )


if __name__ == "__main__":
    main()
