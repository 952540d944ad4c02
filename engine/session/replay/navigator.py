"""Takes the party to a cell, or to an event and sets it off."""

from collections.abc import Callable, Generator
from itertools import takewhile

from engine.commands.conditions import why_not
from engine.commands.context import ScriptContext
from engine.model.actors import Placement
from engine.model.fields import Kind
from engine.model.geometry import OrderedPair
from engine.model.recordings import SetOff, Walk
from engine.model.scripts import CellEvent, Trigger
from engine.model.troops import Troop
from engine.rules.entities.crossing import walkable_world
from engine.rules.entities.movement import MoveStage
from engine.rules.entities.pushes import Push
from engine.rules.events.addresses import find_holder
from engine.rules.events.lookahead import FROM_BESIDE, by_action, by_stepping
from engine.rules.events.pages import active_page, entity_origin, event_origin, placement_of
from engine.session.playtesting.playtest import Playtest
from engine.session.replay.menu_driver import ACTION, NOTHING, Keys, StuckError
from engine.session.replay.routes import Route, RouteFinder
from engine.state.entities import TICKS_PER_SECOND, MapEntity
from engine.state.game import Input
from engine.state.policy import PlaytestMarks
from engine.state.rides import ridden

_TO_A_WAYPOINT, _TO_AN_EVENT = 6000, 150_000  # cells that a search looks at
_WAIT_FOR_WALKERS = 5 * TICKS_PER_SECOND
_WAIT_FOR_SCRIPTS = 10 * TICKS_PER_SECOND
_NEAR_ENOUGH = 2


class Navigator:
    """Each method returns as soon as a script starts, since that may change everything."""

    def __init__(self, run: Playtest, leisurely: bool) -> None:
        self._run, self._running = run, not leisurely
        self._held_up = 0

    def _finder(self, step: Walk | SetOff) -> RouteFinder:
        project, party = self._run.project, self._run.state.party()
        if party.map_id != step.map:
            raise StuckError(f"the party is on {project.name_of(Kind.MAP, party.map_id)}")
        return RouteFinder(project, self._run.state)

    def _land(self, step: Walk | SetOff) -> Keys:
        vehicle = ridden(self._run.project, self._run.state.party())
        if vehicle and vehicle.leave_by == "action_key" and not step.aboard:
            yield ACTION
            yield from self._stand()

    def _stand(self) -> Keys:
        while self._run.state.party().ready_at > self._run.state.tick and not self._run.state.seats[0].busy:
            yield NOTHING

    def _seen_from_here(self, map_id: str, cell: OrderedPair) -> OrderedPair | None:
        """The cell as the party's map would count it. None unless it is on another one, joined to that."""
        project, here = self._run.project, self._run.state.party().map_id
        joined = walkable_world(project, project.maps[here])
        if not (joined and map_id != here and map_id in joined.areas):
            return None
        corner = joined.seen_from(here, map_id).corner
        return OrderedPair(cell.x + corner.x, cell.y + corner.y)

    def _cross(self, goal: OrderedPair, aboard: bool, budget: int) -> Generator[Input, None, Route]:
        """Towards a cell of another map, as far as the first step over a border. Returns the whole route."""
        finder = RouteFinder(self._run.project, self._run.state, crosses=True)
        route = finder.route(goal, lambda push: push.cell == goal, aboard, budget)
        own = tuple(takewhile(lambda push: finder.world.map.contains(push.cell), route.pushes))
        if len(own) == len(route.pushes):
            return route
        if (yield from self._follow(Route(own, False), lambda: True)):
            yield Input(direction=route.pushes[len(own)].direction, run=self._running)
            yield from self._stand()
        return route._replace(found=True)

    def walk(self, step: Walk, must_arrive: bool) -> Generator[Input, None, bool]:
        """Returns whether the step is done with. A waypoint that cannot be reached is passed by."""
        yield from self._land(step)
        route_began_on = self._run.state.party().map_id
        if goal := self._seen_from_here(step.map, step.cell):
            route = yield from self._cross(goal, step.aboard, _TO_AN_EVENT if must_arrive else _TO_A_WAYPOINT)
            if must_arrive and not route.found:
                raise StuckError(_no_way(route))
            party = self._run.state.party()
            # A script of the map that it has entered may have taken it on already.
            was_next = len(route.pushes) == 1 and party.map_id != route_began_on
            return not route.found or was_next
        if self._run.state.party().map_id != step.map and not must_arrive:
            return True
        finder = self._finder(step)
        if finder.party.current_location == step.cell:
            return True
        budget = _TO_AN_EVENT if must_arrive else _TO_A_WAYPOINT
        route = finder.route(step.cell, lambda push: push.cell == step.cell, step.aboard, budget)
        if not (route.found or must_arrive):
            return True
        if not (yield from self._follow(route, lambda: True)):
            return False
        sides = ((finder.world.map.beside(step.cell, way.opposite), way) for way in finder.world.directions)
        built_over = all(finder.push(cell, step.aboard, way).refusal for cell, way in sides)
        is_near = self._run.state.party().current_location.distance(step.cell) <= _NEAR_ENOUGH
        if route.found or (built_over and is_near):
            return True
        raise StuckError(_no_way(route))

    def approach(self, step: SetOff, patient: bool) -> Keys:
        """One try. The caller sees from the notes whether it was set off."""
        yield from self._land(step)
        if goal := self._seen_from_here(step.map, step.standing or step.cell):
            if not (route := (yield from self._cross(goal, step.aboard, _TO_AN_EVENT))).found:
                raise StuckError(_no_way(route))
        else:
            yield from self._approach_here(step, patient)

    def _approach_here(self, step: SetOff, patient: bool) -> Keys:
        finder = self._finder(step)
        transaction, party = finder.transaction, finder.party
        cell, trigger = self._whereabouts(finder, step)
        is_a_cell_event = bool(self._run.project.find_cell_event(step.source))  # any of its cells will do

        by_depth = self._run.project.settings.event_rules.fire_by_depth
        takes_the_key = trigger is Trigger.ACTION or (by_depth and trigger in FROM_BESIDE)

        def sets_off(push: Push, anywhere: bool) -> bool:
            refusal = push.direction.diagonal and finder.world.check(party, push.direction, push.source)
            if refusal and refusal.stage is MoveStage.DIAGONAL:
                return False  # the party neither turns nor bumps
            fired = []
            if takes_the_key and (
                push.refusal or not by_stepping(transaction, party, push.source, push.cell)
            ):
                fired = by_action(transaction, party, push.cell, finder.facing_after(push))
            if trigger is not Trigger.ACTION and not any(ready.source == step.source for ready in fired):
                target = finder.world.map.beside(push.source, push.direction)
                fired = by_stepping(transaction, party, push.source, target, refused=bool(push.refusal))
            places = (ready.origin.position for ready in fired if ready.source == step.source)
            return any(place == cell or anywhere for place in places)

        def stopped(push: Push) -> Push:
            # Whoever roams is no obstacle to a search, but the party stops short of them.
            blocked = transaction.population.blocker_at(party.map_id, push.cell, party)
            return push._replace(cell=push.source, refusal="it is blocked") if blocked else push

        def facing_it(push: Push) -> bool:
            return sets_off(stopped(push), anywhere=is_a_cell_event)

        def stays() -> bool:
            return not step.entity or any(e.current_location == cell for e in self._copies(step))

        def as_before(push: Push) -> bool:
            return (step.standing or cell) == stopped(push).cell and sets_off(stopped(push), anywhere=False)

        here = party.current_location
        standing = Push(here, party.facing, here, step.aboard, "it stands still")
        at_hand = by_action(transaction, party, here, party.facing) if takes_the_key else []
        tries = [(as_before, _TO_A_WAYPOINT), (facing_it, _TO_AN_EVENT)]
        for ends, budget in tries if cell == step.cell else tries[1:]:
            if any(ready.source == step.source for ready in at_hand) and ends(standing):
                yield ACTION
                return
            if (route := finder.route(cell, ends, step.aboard, budget)).found:
                break
        if (yield from self._follow(route, stays)) and not route.found:
            if not (patient and self._run.state.seats[0].parallel):
                raise StuckError(_no_way(route))
            yield from self._wait_for_news()

    def _wait_for_news(self) -> Keys:
        """A script in the background may yet open the way."""
        before = self._run.state
        for _ in range(_WAIT_FOR_SCRIPTS):
            now = self._run.state
            if now.seats[0].busy or (now.switches, now.alterations) != (before.switches, before.alterations):
                return
            yield NOTHING

    def _copies(self, step: SetOff) -> list[MapEntity]:
        entities = self._run.state.entities.values()
        return [e for e in entities if e.placement == step.entity and e.map_id == step.map and not e.removed]

    def _whereabouts(self, finder: RouteFinder, step: SetOff) -> tuple[OrderedPair, Trigger]:
        """Where it is now, and what it now fires on."""
        transaction, found = finder.transaction, find_holder(self._run.project, step.source)
        if found is None:
            raise StuckError("it no longer exists")
        holder = found[1]
        if step.entity:
            copies = self._copies(step)
            copies.sort(key=lambda e: (e.page is None, e.current_location.distance(step.cell)))
            placement = placement_of(transaction.project, copies[0]) if copies else None
            if not placement or copies[0].hidden:
                raise StuckError("it is not on this map now")
            origin = entity_origin(copies[0], placement)
        else:
            assert not isinstance(holder, Placement | Troop)
            cell = step.cell
            if isinstance(holder, CellEvent):
                cells = finder.world.map.firing_cells(holder, [page.trigger for page in holder.pages])
                cell = min(cells, key=step.cell.distance)
            origin = event_origin(holder, step.map, cell)
        number = active_page(transaction, 0, origin, holder.pages)
        if number is None:
            lacking = why_not(holder.pages[0].condition, ScriptContext(transaction, 0, origin))
            raise StuckError(f"none of its pages is active; the first needs {lacking}")
        page = holder.pages[number]
        if not page.script or page.trigger not in (Trigger.ENTER, *FROM_BESIDE):
            raise StuckError(f"its active page, {number + 1}, has nothing for the party to set off")
        return origin.position, page.trigger

    def _follow(self, route: Route, holds: Callable[[], bool]) -> Generator[Input, None, bool]:
        """Returns whether it got to the end."""
        for number, push in enumerate(route.pushes, 1):
            last = route.found and number == len(route.pushes)
            if self._run.state.seats[0].busy or not holds():
                return False
            marks = PlaytestMarks(past_walkers=self._held_up > _WAIT_FOR_WALKERS and not last)
            yield Input(direction=push.direction, run=self._running, marks=marks)
            if self._run.state.party().current_location != push.cell and not self._run.state.seats[0].busy:
                self._held_up += 10
                if not last:
                    yield from [NOTHING] * 10
                return False
            self._held_up = 0
            yield from self._stand()
        return not self._run.state.seats[0].busy or route.found


def _no_way(route: Route) -> str:
    if not route.barred:
        return "there is no way there"
    (x, y), cause = route.barred.source, route.barred.refusal or "a door leads elsewhere"
    return f"there is no way there. The party gets to {x}, {y}; going {route.barred.direction}, {cause}"
