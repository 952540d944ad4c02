"""Cuts a walkthrough into legs, tries them out, and notes what each of them needs."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from editor.analysis.balance.exploring import explore
from editor.analysis.balance.route import PlannedRoute, Rehearsal, RouteLeg
from editor.analysis.balance.workload import Workload
from editor.analysis.scripts import own_parts
from engine.commands.conditions import HasGold
from engine.commands.graph import nodes_run
from engine.model import recordings
from engine.model.fields import Kind
from engine.model.frozen import FrozenMap
from engine.model.geometry import STRAIGHT
from engine.model.project import Project
from engine.model.recordings import RecordedStep, Recording
from engine.model.references import uses
from engine.model.scripts import Condition
from engine.rules.entities.population import new_game
from engine.rules.events.addresses import find_holder
from engine.session.playtesting.step_words import step_words
from engine.session.replay.menu_driver import StuckError
from engine.session.replay.replayer import replay
from engine.state.copying import changed
from engine.state.game import GameState
from engine.state.policy import Assumptions

_ANSWERS = (recordings.Pick, recordings.TypeIn, recordings.PressKeys)
_ON_THE_WAY = (recordings.Walk, recordings.Luck)
_MOST_FALLBACKS = 12  # battles whose other end is tried out


def _legs_of(steps: Sequence[RecordedStep]) -> list[RouteLeg]:
    """Without what only a playtest grants, but for luck outside battles."""
    legs, is_done = [RouteLeg()], True
    for step in steps:
        if isinstance(step, recordings.Combat) and not step.random:
            legs[-1].outcomes[step.troop] = step.outcome or "won"
        elif isinstance(step, recordings.Luck) and step.stream.startswith("battle/"):
            continue
        elif isinstance(step, _ANSWERS):
            legs[-1].steps += (step,)
        elif not isinstance(step, recordings.Assume | recordings.Train | recordings.Earn):
            if is_done:
                legs.append(RouteLeg())
            legs[-1].steps += (step,)
            is_done = not isinstance(step, _ON_THE_WAY)
    return legs


def _meant_steps(project: Project, recording: Recording, work: Workload) -> Sequence[RecordedStep]:
    """Keys that are held for so many ticks would go astray at the first random battle."""
    if not any(isinstance(step, recordings.HoldKeys) for step in recording.steps):
        return recording.steps
    run = replay(project, recording, lambda *_: work.spend(), past_faults=True).run
    return run.recorder.steps(run.frame, run.state) if run else ()


def _ways_past(project: Project, leg: RouteLeg, state: GameState) -> Iterator[RouteLeg]:
    """The leg with the party put down at its end, for a walk that works only at the right moment."""
    goal = next((s for s in reversed(leg.steps) if isinstance(s, recordings.SetOff | recordings.Walk)), None)
    if goal is None or goal.map != state.party().map_id or leg.may_be_left_out:
        return
    game_map, cells = project.maps[goal.map], [goal.cell]
    if isinstance(goal, recordings.SetOff):
        beside = (game_map.beside(goal.cell, way) for way in STRAIGHT)
        cells = (
            [goal.standing] if goal.standing else sorted(beside, key=state.party().current_location.distance)
        )
    rest = tuple(step for step in leg.steps if not isinstance(step, recordings.Walk))
    for cell in filter(game_map.contains, cells):
        yield replace(leg, steps=(recordings.Teleport(map=goal.map, cell=cell), *rest))


def _rehearsed(
    project: Project, legs: list[RouteLeg], movers: tuple[str, ...], work: Workload
) -> PlannedRoute:
    route = PlannedRoute(changed(new_game(project), policy=Assumptions(movers=movers)))
    game = Rehearsal(project, route.start, work)
    for leg in legs:
        before, failures = game.state, []
        for version in (leg, *_ways_past(project, leg, before)):
            try:
                game.walk(version)
            except StuckError as error:
                game.state = before
                failures.append(error)
                continue
            route.legs.append(version)
            route.states.append(game.state)
            route.leaps += version is not leg
            break
        else:
            if not leg.may_be_left_out:
                last = next((each for each in reversed(leg.steps) if not isinstance(each, _ANSWERS)), None)
                route.stuck = f"{step_words(project, last) if last else 'The opening'}: {failures[0]}"
        if game.has_ended or route.stuck:
            break
    return route


def _gets_as_far(project: Project, route: PlannedRoute, first: int, work: Workload) -> bool:
    """From that leg on, with its battles as it now has them."""
    game, goal = Rehearsal(project, (route.start, *route.states)[first], work), route.states[-1]
    for leg in route.legs[first:]:
        before = game.state
        try:
            game.walk(leg)
        except StuckError:
            game.state = before
            if not leg.may_be_left_out:
                return False
    return (game.state.ending, game.state.party().map_id) == (goal.ending, goal.party().map_id)


def _note_fallbacks(project: Project, route: PlannedRoute, work: Workload) -> None:
    """A walkthrough may flee or lose only because that is easier, or win where losing would do."""
    battles = [
        (number, leg, troop)
        for number, leg in enumerate(route.legs)
        for troop in sorted(leg.losable | {key for key, end in leg.outcomes.items() if end != "won"})
    ]
    for number, leg, troop in battles[:_MOST_FALLBACKS]:
        outcome = leg.outcomes.get(troop, "won")
        leg.outcomes[troop] = "lost" if outcome == "won" else "won"
        if _gets_as_far(project, route, number, work):
            leg.outcomes[troop], leg.fallbacks[troop] = "won", "lost" if outcome == "won" else outcome
        else:
            leg.outcomes[troop] = outcome
    for _, leg, troop in battles[_MOST_FALLBACKS:]:
        leg.fallbacks.update({troop: "lost"} if troop in leg.losable else {})


def _gold_asked_for(project: Project, leg: RouteLeg, gold: int) -> int:
    """The most, up to `gold`, that its events ask whether the party has."""
    sources = (step.source for step in leg.steps if isinstance(step, recordings.SetOff))
    pages = [page for key in sources if (found := find_holder(project, key)) for page in found[1].pages]
    commands = (node.command for page in pages for _, node in nodes_run(page.script, project.events))
    records = [*filter(None, (page.condition for page in pages)), *commands]
    asked = (part.at_least for record in records for part in own_parts(record) if isinstance(part, HasGold))
    return max((each for each in asked if each <= gold), default=0)


def _note_needs(project: Project, route: PlannedRoute) -> None:
    """The gold and the items that a player must not spend on anything else."""
    parties, reserve = [state.party() for state in (route.start, *route.states)], 0
    for leg, before, after in reversed(list(zip(route.legs, parties, parties[1:], strict=False))):
        spent = before.gold - after.gold
        leg.costs = 0 if leg.is_guessed else max(spent, _gold_asked_for(project, leg, before.gold))
        leg.reserve = reserve = max(leg.costs, reserve + (min(0, spent) if leg.is_guessed else spent))
        if not leg.may_be_left_out:
            route.kept.update(key for key in before.items if after.count_of(key) < before.count_of(key))
    for found in filter(None, (find_holder(project, source) for source in route.sources)):
        asked = (use for use in uses(found[1]) if isinstance(use.trail[-1], Condition))
        route.kept.update(use.target for use in asked if use.kind is Kind.ITEM)


def route_of(project: Project, recording: Recording | None, work: Workload) -> PlannedRoute:
    """Along the recording. Unless that reaches an ending, it goes on with whatever it finds to do."""
    steps = recording.steps if recording else ()
    movers = next((step.movers for step in steps if isinstance(step, recordings.Assume)), ())
    legs = _legs_of(_meant_steps(project, recording, work) if recording else ())
    route = _rehearsed(project, legs, (), work)
    if movers and (route.leaps or not route.has_ending):
        route = max(
            route,
            _rehearsed(project, legs, movers, work),
            key=lambda r: (r.has_ending, len(r.legs), -r.leaps),
        )
    if route.states and not route.has_ending:
        explore(project, route, work)
    _note_fallbacks(project, route, work)
    _note_needs(project, route)
    route.start = changed(route.start, random=FrozenMap())
    return route
