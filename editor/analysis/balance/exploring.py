"""Goes on where no walkthrough is known, with whatever there is to do."""

from collections import Counter
from collections.abc import Iterator

from editor.analysis.balance.route import PlannedRoute, Rehearsal, RouteLeg
from editor.analysis.balance.sites import Distances, NearbyEvent, sites_of
from editor.analysis.balance.workload import Workload
from engine.model.project import Project
from engine.session.replay.menu_driver import StuckError
from engine.state.game import GameState

_MOST_EFFORT, _MOST_EXPLORING_TRIES, _FURTHEST_SITE = 500_000, 250, 300
_MOST_PASSAGES = 3  # through one door


def _worth_exploring(
    project: Project, state: GameState, tried: Counter[object], work: Workload
) -> Iterator[NearbyEvent]:
    """What may move the story on, the nearest first; then doors, the least used first."""
    distances, here = Distances(project, state, work), state.party().current_location

    def rank(site: NearbyEvent) -> tuple[bool, int, int, int]:
        visits = min((tried[each] for each in site.leads_to), default=0)
        return "door" in site.offers, tried[site.key], visits, here.distance(site.step.cell)

    for site in sorted(sites_of(project, state), key=rank):
        tries = _MOST_PASSAGES if "door" in site.offers else bool(site.offers & {"story", "fight"})
        is_for_sale = "shop" in site.offers or site.offers >= {"rest", "treasure"}
        if is_for_sale and not site.offers & {"door", "fight"}:
            continue  # each player decides that
        if tried[site.key] < tries and (near := distances.within(site, _FURTHEST_SITE)):
            yield near


def explore(project: Project, route: PlannedRoute, work: Workload) -> None:
    """Adds legs for as long as it finds something new. Doors that led to nothing more are left off."""
    game, tried = Rehearsal(project, route.states[-1], work), Counter[object]()
    tried.update({state.party().map_id for state in route.states})
    worthwhile, limit = len(route.legs), work.effort + _MOST_EFFORT
    for _ in range(_MOST_EXPLORING_TRIES):
        if game.has_ended or work.effort > limit:
            break
        before, site = game.state, next(_worth_exploring(project, game.state, tried, work), None)
        if site is None:
            break
        tried[site.key] += 1
        try:
            game.walk(leg := RouteLeg((site.step,), is_guessed=True))
        except StuckError:
            game.state, tried[site.key] = before, _MOST_PASSAGES
            continue
        now, map_id = game.state, game.state.party().map_id
        is_news = leg.has_battle or game.has_ended or not tried[map_id]
        is_news |= (now.switches, now.variables, now.alterations) != (
            before.switches,
            before.variables,
            before.alterations,
        )
        if not is_news and "door" not in site.offers:
            game.state = before
            continue
        tried[map_id] += map_id != before.party().map_id
        route.legs.append(leg)
        route.states.append(now)
        worthwhile = len(route.legs) if is_news else worthwhile
    del route.legs[worthwhile:], route.states[worthwhile:]
