"""The computer's search for a way, a few cells in each tick so that the game never stutters."""

from functools import cache

from engine.board_game.evaluation import Worth, evaluator
from engine.model.geometry import Compass, OrderedPair
from engine.model.ground import has_events
from engine.model.search import PriorityQueue
from engine.rules.entities.movement import MoveStage, RunningMap, climbs
from engine.rules.events.lookahead import by_action, by_stepping
from engine.state.board_game import WaySearch
from engine.state.entities import Party

_MOST_CELLS = 4000
_LOOKS_A_TICK = 64  # counted and not timed, so that every seat and every replay thinks alike
_LOOKS_AT_AN_EVENT = 3  # reading its script costs that many plain steps more


def searched_on(world: RunningMap, party: Party, steps: int, search: WaySearch | None) -> WaySearch:
    """One tick further towards the nearest of the worthiest events.

    A way has `steps` at most, and ends at its first event, which may change things. What opens when it is
    bumped is taken for a door that leads on.
    """
    transaction, game_map, start = world.transaction, world.map, party.current_location
    if search is None or search.start != start:
        search = WaySearch(start, leads=((0, 0, start.x, start.y, (), False),))
    leads, best = PriorityQueue(search.leads, search.found), search.best
    seen, looks = dict.fromkeys(search.seen), 0
    cheapest = {(x, y): cost for cost, _, x, y, _, _ in sorted(search.leads, reverse=True)}
    evaluate = evaluator(transaction, party.seat)

    @cache
    def eventful(cell: OrderedPair) -> bool:
        """Most cells are not, and need no closer look."""
        has_entities = bool(transaction.entities_at(game_map.id, cell))
        return has_entities or has_events(transaction.project, game_map, cell)

    for cost, _, x, y, way, complete in leads:
        if len(seen) >= _MOST_CELLS or (best[0] == Worth.WINS and cost >= best[1]):
            leads.entries.clear()
            break
        cell, number = OrderedPair(x, y), y * game_map.width + x
        if number in seen:
            continue
        seen[number] = None
        looks += 1
        for direction in world.directions:
            target = game_map.beside(cell, direction)
            if game_map.contains(target) and target.y * game_map.width + target.x in seen:
                continue
            usable = eventful(target) or eventful(game_map.beside(target, direction))
            if not usable and cheapest.get(target, cost + 2) <= cost + 1:
                continue
            looks += 1 + usable * _LOOKS_AT_AN_EVENT
            refusal = world.check(party, direction, cell)
            if refusal and refusal.stage is not MoveStage.CAN_ENTER:
                continue
            met = by_stepping(transaction, party, cell, target, bool(refusal)) if eventful(target) else []
            if usable:
                is_climbing = not refusal and climbs(transaction.project, game_map, party, target)
                facing = Compass.NORTH if is_climbing else direction
                met += by_action(transaction, party, cell if refusal else target, facing)
            worth, toll, leads_to = evaluate(met)
            onward, total = way if complete else (*way, direction), cost + 1 + toll
            if worth and (worth, -total) > (best[0], -best[1]):
                best = int(worth), total, onward
            reached = leads_to or target
            if (not refusal or worth is Worth.OPENS or leads_to) and total < cheapest.get(reached, total + 1):
                cheapest[reached] = total
                ends = complete or bool(met) or len(onward) >= steps
                leads.push(total, reached.x, reached.y, onward, ends)
        if looks >= _LOOKS_A_TICK:
            break
    return WaySearch(start, tuple(leads.entries), tuple(seen), leads.pushed, best)
