"""What a script may do to where the party is and how it travels, whichever way its branches go."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.commands import effects
from engine.commands.dataflow import Dataflow
from engine.commands.graph import End, Node, graph_of
from engine.model.actors import EntityPage
from engine.model.limits import SOLID
from engine.model.project import Project
from engine.model.scripts import Trigger
from engine.rules.events.pages import AnyPage

ON_FOOT = ""


class TravelChange(NamedTuple):
    """One way for a script to turn out. None leaves a thing as it was."""

    marker: str | None = None
    power: int | None = None  # on foot
    ride: str | None = None  # a vehicle, or ON_FOOT
    onto_entity: bool = False  # the vehicle is the script's entity
    settled: bool = False  # the ride changed after the transfer, which therefore puts nobody ashore
    passing: bool = False  # the script takes the party away from the marker again
    ends: bool = False


NOTHING = TravelChange()


class CellOpening(NamedTuple):
    """A script can bring a cell's passability down to this."""

    marker: str | None  # None for the script's own cell
    passability: int


class TravelOutcomes(NamedTuple):
    effects: frozenset[TravelChange]
    openings: frozenset[CellOpening]

    @property
    def matters(self) -> bool:
        return bool(self.openings or self.effects - {NOTHING})


_NO_TRAVEL = TravelOutcomes(frozenset([NOTHING]), frozenset())


def _may_matter(node: Node) -> bool:
    kinds = effects.Travels, effects.ChangesCell, effects.Spawns
    travels = any(isinstance(each, kinds) for each in node.effects)
    return travels or bool(node.calls) or node.ends_the_game


def outcomes_of(project: Project, page: AnyPage) -> TravelOutcomes:
    """Of the page's script, with what it calls and spawns, and of what the page makes of its cell."""
    outcomes = _of_the_script(project, page)
    if isinstance(page, EntityPage) and page.options.passability is not None:
        return outcomes._replace(openings=outcomes.openings | {CellOpening(None, page.options.passability)})
    return outcomes


def _of_the_script(project: Project, page: AnyPage) -> TravelOutcomes:
    if not any(map(_may_matter, graph_of(page.script).nodes)):
        return _NO_TRAVEL
    reader = _TravelReader(project)
    changes = reader.outcomes(page, NOTHING) | reader.aside
    return TravelOutcomes(frozenset(changes), frozenset(reader.openings))


class _TravelReader:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._spawned: dict[tuple[str, TravelChange], set[TravelChange]] = {}
        self._timed: set[str] = set()  # the timer's events that have been read
        self.aside: set[TravelChange] = set()  # what no later command adds to
        self.openings: set[CellOpening] = set()

    def outcomes(self, page: AnyPage, before: TravelChange) -> set[TravelChange]:
        parallel = page.trigger is Trigger.PARALLEL
        flow = Dataflow(page.script, self._project.events, [before], self._after, parallel=parallel)
        for last in flow.at_end[End.WIN] | flow.at_end[End.LOSE]:
            self._pass_by(last)
        if flow.at_end[End.WIN]:
            self.aside.add(TravelChange(ends=True))
        return flow.outcomes

    def _pass_by(self, so_far: TravelChange) -> None:
        if so_far.marker:
            self.aside.add(TravelChange(so_far.marker, passing=True))

    def _after(self, node: Node, so_far: TravelChange) -> Iterable[TravelChange]:
        now = {so_far}
        for effect in node.effects:
            now = {after for each in now for after in self._with(effect, each)}
        return now

    def _with(self, effect: effects.CommandEffect, so_far: TravelChange) -> Iterable[TravelChange]:
        settled = bool(so_far.marker)
        match effect:
            case effects.MovesParty() if effect.marker:
                self._pass_by(so_far)
                return [so_far._replace(marker=effect.marker, settled=False)]
            case effects.SetsTravelPower():
                return [so_far._replace(power=effect.power)]
            case effects.Boards() if effect.vehicle in self._project.vehicles:
                aboard = so_far._replace(ride=effect.vehicle, onto_entity=effect.is_own_entity)
                return [aboard._replace(settled=settled)]
            case effects.Disembarks():
                return [so_far._replace(ride=ON_FOOT, onto_entity=False, settled=settled)]
            case effects.Spawns(who=str(original)):
                return self._with_a_copy(original, so_far)
            case effects.ChangesTimer(event=str(key)) if key in self._project.events.keys() - self._timed:
                self._timed.add(key)  # it runs after the script, so no later command adds to it
                late = self.outcomes(self._project.events[key], NOTHING)
                self.aside |= late - {NOTHING}
            case effects.SetsPassability(passability=int(passability)):
                self.openings.add(CellOpening(effect.marker, passability))
            case effects.SetsTile():
                self.openings.add(CellOpening(effect.marker, _passability_after(self._project, effect)))
        return [so_far]

    def _with_a_copy(self, original: str, so_far: TravelChange) -> set[TravelChange]:
        """Any of its pages may run, or none."""
        if (original, so_far) not in self._spawned:
            self._spawned[original, so_far] = {so_far}  # for a copy that spawns its like
            found = self._project.find_placement(original)
            ways = [self.outcomes(page, so_far) for page in found[1].pages] if found else []
            self._spawned[original, so_far] = {so_far}.union(*ways)
        return self._spawned[original, so_far]


def _passability_after(project: Project, change: effects.SetsTile) -> int:
    """What lies under a tile that is taken away counts as open."""
    if change.change != "put":
        return 0 if change.change == "erase" else SOLID
    if not change.tile or not (tileset := project.tilesets.get(change.tile.tileset)):
        return SOLID
    stated = tileset.tile(change.tile.place).passability
    if stated is None:
        return SOLID if change.level == "over_the_tiles" else 0
    return stated
