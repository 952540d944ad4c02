"""What there is to do on the party's map, and how far away it is."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from editor.analysis.balance.workload import Workload
from engine.commands import effects
from engine.commands.base import Block
from engine.commands.graph import nodes_run
from engine.commands.members import FullHeal
from engine.commands.scenes import Inn
from engine.model.geometry import STRAIGHT
from engine.model.ground import is_counter
from engine.model.project import Project
from engine.model.recordings import SetOff
from engine.model.scripts import Trigger
from engine.rules.entities.pushes import PushPlanner
from engine.rules.events.lookahead import FROM_BESIDE, answer_of
from engine.rules.events.pages import active_page, event_origin
from engine.state.game import GameState
from engine.state.transaction import Transaction

Offer = Literal["door", "vehicle", "shop", "rest", "treasure", "story", "fight"]
_BY_THE_PARTY = (Trigger.ENTER, *FROM_BESIDE)


class NearbyEvent(NamedTuple):
    step: SetOff
    page: int
    offers: frozenset[Offer]  # none if it only talks
    leads_to: frozenset[str]  # maps

    @property
    def key(self) -> tuple[str, int]:
        return self.step.source, self.page


def _offer_of(effect: effects.CommandEffect) -> Offer | None:
    match effect:
        case effects.MovesParty():
            return "door"
        case effects.Boards():
            return "vehicle"
        case effects.Trades():
            return "shop"
        case effects.Fights():
            return "fight"
        case effects.ChangesItem() | effects.ChangesGold() | effects.ChangesLineUp():
            return "treasure"
        case (
            effects.SetsSwitch() | effects.SetsVariable() | effects.ChangesCell() | effects.SetsTravelPower()
        ):
            return "story"
    return None


def _site(project: Project, step: SetOff, page: int, script: Block) -> NearbyEvent:
    offers, maps = set[Offer](), set[str]()
    for _, node in nodes_run(script, project.events):
        offers.update(filter(None, map(_offer_of, node.effects)))
        if isinstance(node.command, Inn | FullHeal):
            offers.add("rest")
        for effect in node.effects:
            if isinstance(effect, effects.MovesParty) and (found := project.find_marker(effect.marker)):
                maps.add(found[0].id)
    return NearbyEvent(step, page, frozenset(offers), frozenset(maps))


def sites_of(project: Project, state: GameState) -> Iterator[NearbyEvent]:
    """The entities and cell events that the party could set off now, if it got there."""
    draft, party = Transaction(project, state), state.party()
    game_map = project.maps[party.map_id]
    for _, entity in sorted(state.entities.items()):
        ready = answer_of(draft, entity) if entity.map_id == party.map_id else None
        if ready and ready.trigger in _BY_THE_PARTY:
            step = SetOff(map=party.map_id, cell=entity.current_location, trigger=ready.trigger)
            yield _site(project, step.swap(entity=ready.source), ready.number, ready.script)
    for event in game_map.events:
        cells = game_map.firing_cells(event, [page.trigger for page in event.pages])
        cell = min(cells, key=party.current_location.distance)
        number = active_page(draft, 0, event_origin(event, party.map_id, cell), event.pages)
        if number is not None and (page := event.pages[number]).trigger in _BY_THE_PARTY and page.script:
            step = SetOff(map=party.map_id, cell=cell, trigger=page.trigger, cell_event=event.id)
            yield _site(project, step, number, page.script)


class Distances:
    """In steps from the party. It looks no further than it is asked to."""

    def __init__(self, project: Project, state: GameState, work: Workload) -> None:
        self._work = work
        self._planner, party = PushPlanner(Transaction(project, state), 0), state.party()
        self._rim = [(party.current_location, bool(party.ride))]
        self._project, self._seen, self._reached = project, set(self._rim), 0
        self._steps = {party.current_location: 0}

    def within(self, site: NearbyEvent, most: int) -> NearbyEvent | None:
        """It, with a cell from which it is set off. None if that is more than so many steps away."""
        world, step = self._planner.world, site.step
        if self._planner.party.current_location.distance(step.cell) > most + 2:
            return None
        near = [step.cell]
        for way in STRAIGHT:
            near.append(beside := world.map.beside(step.cell, way))
            if world.map.contains(beside) and is_counter(self._project, world.map, beside):
                near.append(world.map.beside(beside, way))
        while self._rim and self._reached < most and self._steps.keys().isdisjoint(near):
            self._widen()
        cell = min(near, key=lambda each: self._steps.get(each, most + 1))
        if self._steps.get(cell, most + 1) > most:
            return None
        last = (way for way in STRAIGHT if world.map.beside(cell, way) == step.cell)
        can_be_entered = any(not self._planner.push(cell, False, way).refusal for way in last)
        if cell == step.cell or (can_be_entered and step.trigger is not Trigger.ACTION):
            return site
        return site._replace(step=step.swap(standing=cell))

    def _widen(self) -> None:
        rim, self._rim, self._reached = self._rim, [], self._reached + 1
        world = self._planner.world
        self._work.effort += 2 * len(rim)
        for cell, aboard in rim:
            for way in world.directions:
                if (world.map.beside(cell, way), aboard) in self._seen:
                    continue
                push = self._planner.push(cell, aboard, way)
                if not push.refusal and (there := (push.cell, push.aboard)) not in self._seen:
                    self._seen.add(there)
                    self._rim.append(there)
                    self._steps.setdefault(push.cell, self._reached)
