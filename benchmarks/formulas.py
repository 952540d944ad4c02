"""What pages that watch a position cost a tick: python -m benchmarks.formulas"""

from statistics import fmean

from benchmarks.game import crowd, tick_times
from benchmarks.measuring import Table
from engine import Project
from engine.commands.formulas import FormulaHolds

_ENTITIES = 200


def with_watchers(count: int) -> Project:
    """Of a crowd, so many are there only while the party is within 100 steps."""
    project, near = crowd(_ENTITIES, 1.0), FormulaHolds(formula="distance(party, this) < 100")
    field = project.maps["field"]
    watchers = (each.evolve(pages=(each.pages[0].evolve(condition=near),)) for each in field.actors[:count])
    return project.put(field.evolve(actors=(*watchers, *field.actors[count:])))


def main() -> None:
    table, counts = Table(), (0, 30, _ENTITIES)
    for count, times in zip(counts, tick_times([with_watchers(n) for n in counts]), strict=True):
        table.add(
            f"a tick with {_ENTITIES} wanderers, of whom {count} watch the party", fmean(times), None, "ms"
        )


if __name__ == "__main__":
    main()
