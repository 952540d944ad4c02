"""Finds a way through the game, has each player take it several times, and sums up."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from statistics import fmean

from editor.analysis.balance.errands import ErrandPlanner
from editor.analysis.balance.odds import arrival_at, chance_of_defeat
from editor.analysis.balance.playthrough import MOST_DEFEATS, Playthrough, PointKey, Visit
from editor.analysis.balance.report import BalancePoint, BalanceReport, PlayerReading, Spread
from editor.analysis.balance.route import PlannedRoute
from editor.analysis.balance.routing import route_of
from editor.analysis.balance.styles import STYLES
from editor.analysis.balance.workload import Workload
from editor.analysis.prover.proof import SECONDS, Proof, prove
from engine.commands.scenes import Fight
from engine.model.fields import Kind
from engine.model.played import played
from engine.model.project import Project
from engine.model.recordings import Recording
from engine.model.wording import counted
from engine.rules.entities.movement import is_played_in_turns
from engine.rules.entities.population import CannotStartError, new_game
from engine.storage.collector import collector_slowed
from engine.storage.progress import Progress, no_progress

RUNS = 8
_FIGHTS_A_RUN = 30
_HARD, _EASY = 0.5, 0.05  # chances of defeat
_TALLIES = ("random_battles", "fled", "errands", "rests", "defeats")
_ORDER = {"start": 0, "optional": 1, "battle": 2, "map": 3, "end": 4}


def _spread(values: Sequence[float]) -> Spread:
    return Spread(fmean(values), min(values), max(values))


def _reading(visits: Sequence[Visit]) -> PlayerReading:
    return PlayerReading(
        runs=len(visits),
        level=_spread([each.level for each in visits]),
        gold=_spread([each.gold for each in visits]),
        minutes=_spread([each.seconds / 60 for each in visits]),
        health=_spread([each.health for each in visits]),
        defeats=fmean(each.defeats for each in visits),
        gave_up=sum(each.gave_up for each in visits),
        arrivals=tuple(each.arrival for each in visits if each.arrival),
    )


def _point(
    project: Project, route: PlannedRoute, key: PointKey, runs: dict[str, list[Playthrough]]
) -> BalancePoint:
    visits = {name: [run.visits[key] for run in own if key in run.visits] for name, own in runs.items()}
    readings = {name: _reading(own) for name, own in visits.items() if own}
    first = next(visit for own in visits.values() for visit in own)
    if first.arrival:
        fight, map_id = first.arrival.fight, first.arrival.state.party().map_id
        remark = " (optional)" if key.kind == "optional" else " (may be lost)" * first.can_lose
        title = f"Battle: {project.name_of(Kind.TROOP, fight.troop)}{remark}"
        return BalancePoint(key.kind, title, readings, map_id, fight.troop, first.address, first.can_lose)
    if key.kind == "map":
        return BalancePoint("map", project.name_of(Kind.MAP, key.subject), readings, key.subject)
    if key.kind == "start":
        return BalancePoint("start", "Start", readings, route.start.party().map_id)
    title = "Ending" if route.has_ending else "As far as they get"
    return BalancePoint("end", title, readings, route.states[-1].party().map_id)


def _add_chances(project: Project, report: BalanceReport, fights: int, progress: Progress) -> None:
    battles = [point for point in report.points if point.troop]
    for number, point in enumerate(battles):
        spend = _telling(progress, point.title, number, len(battles))
        for name, reading in point.readings.items():
            stream = f"odds/{number}/{name}"
            defeat = chance_of_defeat(project, reading.arrivals, fights, report.seed, stream, spend)
            point.readings[name] = replace(reading, defeat=defeat)


def _telling(progress: Progress, doing: str, done: int, total: int) -> Callable[[], None]:
    return lambda: progress(doing, done, total)


def _findings(points: Sequence[BalancePoint]) -> Iterator[str]:
    for point in points:
        ordinary = point.readings.get("ordinary")
        if beaten := [name for name, each in point.readings.items() if each.gave_up]:
            where = point.title if point.troop else f"On the way to {point.title}"
            who = " and ".join(filter(None, (", ".join(beaten[:-1]), beaten[-1])))
            yield f"{where}: {who} players gave up after {MOST_DEFEATS} defeats."
        elif ordinary and ordinary.defeat and ordinary.defeat.chance > _HARD and not point.can_lose:
            yield f"{point.title}: an ordinary player loses the first try, {ordinary.defeat} of the time."
        elif ordinary and not point.troop and ordinary.defeats >= 1:
            yield f"On the way to {point.title}: an ordinary player is beaten {ordinary.defeats:.1f} times."
    forced = [point for point in points if point.kind == "battle"]
    chances = [each.defeat.chance for point in forced for each in point.readings.values() if each.defeat]
    if chances and max(chances) <= _EASY:
        yield "No forced battle is a danger, even to a hasty player."


def _summary(report: BalanceReport, route: PlannedRoute) -> str:
    minutes = [math.ceil(total["minutes"]) for total in report.totals.values()]
    least, most = min(minutes), max(minutes)
    length = counted(most, "minute") if least == most else f"{least} to {most} minutes"
    goal = "The game takes" if route.has_ending else "As far as they get, players take"
    time = f"{goal} {'under a minute' if most <= 1 else length}"
    forced = [point for point in report.points if point.kind == "battle"]
    if not forced:
        has_random = any(total["random_battles"] for total in report.totals.values())
        return f"{time}, with {'no forced battle' if has_random else 'no battle on the way'}."
    chances = [(each.defeat, point) for point in forced if (each := point.readings.get("ordinary"))]
    risky = [(defeat, point) for defeat, point in chances if defeat and defeat.chance and not point.can_lose]
    summary = f"{time}, with {counted(len(forced), 'forced battle')}."
    if risky:
        defeat, point = max(risky, key=lambda each: each[0].chance)
        summary += f" The hardest for an ordinary player is {point.name}, lost {defeat} of the time."
    return summary


def measure(
    project: Project,
    recording: Recording | None,
    runs: int = RUNS,
    seed: int = 0,
    progress: Progress = no_progress,
) -> BalanceReport:
    """Along a recording that begins with a new game. With none, the players find their own way."""
    project, report = played(project), BalanceReport("measured", "", seed)
    work = Workload(_telling(progress, "Trying the way", 0, 1))
    route = route_of(project, recording, work)
    if not route.legs:
        return _troops_alone(project, f"Players do not get past the start. {route.stuck}.", seed, progress)
    played_by: dict[str, list[Playthrough]] = {}
    for number, style in enumerate(STYLES):
        doing, done, total = f"Playing as the {style.name} player", number * (runs + 1), 3 * (runs + 1)
        work.spend = _telling(progress, doing, done, total)
        planner = ErrandPlanner(project, route, style, work)
        errands = planner.plan()
        if planner.was_cut_short:
            report.notes.append(f"There was too much on the side for the {style.name} player to try it all.")
        own = played_by[style.name] = []
        for run in range(runs):
            work.spend = _telling(progress, doing, done + run + 1, total)
            own.append(Playthrough(project, route, style, seed * 10_000 + run, work))
            own[-1].play(errands)
        report.totals[style.name] = {"minutes": fmean(each.seconds for each in own) / 60}
        report.totals[style.name] |= {name: fmean(each.tally[name] for each in own) for name in _TALLIES}
        if stuck := [each.stuck for each in own if each.stuck]:
            report.notes.append(f"{len(stuck)} of {runs} {style.name} runs stopped early: {stuck[0]}.")
    keys = dict.fromkeys(key for own in played_by.values() for run in own for key in run.visits)
    ordered = sorted(keys, key=lambda key: (key.leg, _ORDER[key.kind]))
    report.points = [_point(project, route, key, played_by) for key in ordered]
    _add_chances(project, report, runs * _FIGHTS_A_RUN, progress)
    report.summary, report.findings = _summary(report, route), list(_findings(report.points))
    if route.leaps:
        places = counted(route.leaps, "place")
        report.notes.append(f"Players are put past {places} that they find barred, perhaps for the moment.")
    if route.stuck:
        report.notes.append(f"The walkthrough could not be followed to its end. {route.stuck}.")
    if is_guessed := any(leg.is_guessed for leg in route.legs):
        report.notes.append("Where the walkthrough stops, the players go on with whatever they find to do.")
    if not route.has_ending:
        maps = {state.party().map_id for state in (route.start, *route.states)}
        report.notes.append(f"Their way leads over {len(maps)} of {counted(len(project.maps), 'map')}.")
    readings = [point.readings["ordinary"] for point in report.points if "ordinary" in point.readings]
    if any(2 * each.gave_up > each.runs for each in readings):
        report.verdict = "unknown" if is_guessed else "problems"
    elif not (route.has_ending and report.points[-1].kind == "end"):
        report.verdict = "unknown"
    return report


def _troops_alone(project: Project, why: str, seed: int, progress: Progress) -> BalanceReport:
    """For a game that cannot be walked through."""
    state, report = new_game(project), BalanceReport("unknown", why, seed)
    levels = [each.level for each in state.party().members]
    for troop in sorted(project.troops.values(), key=lambda each: each.label) if levels else ():
        visit = Visit(fmean(levels), state.party().gold, 0, 1, arrival_at(state, Fight(troop=troop.id)))
        readings = {"ordinary": _reading([visit])}
        report.points.append(BalancePoint("optional", f"Battle: {troop.label}", readings, troop=troop.id))
    _add_chances(project, report, RUNS * _FIGHTS_A_RUN, progress)
    report.summary += " Each troop was fought by the starting party." if report.points else ""
    return report


def _own_recording(project: Project) -> Recording | None:
    """The designer's longest that goes from a new game to an ending."""
    whole = [
        each
        for each in project.playtests.values()
        if each.ending is not None and not (each.opening.state or each.opening.place or each.opening.title)
    ]
    return max(whole, key=lambda each: (len(each.steps), each.id), default=None)


def balance(
    project: Project,
    seconds: float = SECONDS,
    runs: int = RUNS,
    seed: int = 0,
    progress: Progress = no_progress,
) -> BalanceReport:
    """Along the prover's walkthrough, which it has so many `seconds` to find."""
    return balance_again(project, None, seconds, runs, seed, progress)[0]


def balance_again(
    project: Project, proof: Proof | None, seconds: float, runs: int, seed: int, progress: Progress
) -> tuple[BalanceReport, Proof | None]:
    """As `balance`, with a proof that still holds, if there is one. It also gives the one that it went by."""
    project = played(project)
    try:
        new_game(project)
    except CannotStartError as error:
        return BalanceReport("problems", f"The game cannot start. {error}", seed), None
    if is_played_in_turns(project):
        why = "The game is played in turns, so it has no walkthrough to measure."
        return _troops_alone(project, why, seed, progress), None
    proof = proof or prove(project, seconds, progress, softlocks=False)
    own = None if proof.walkthrough or proof.verdict == "unfinishable" else _own_recording(project)
    found = proof.walkthrough or proof.furthest
    with collector_slowed():
        report = measure(project, own or (found.recording if found else None), runs, seed, progress)
    if not proof.walkthrough:
        report.notes.insert(0, f"The prover has no walkthrough. {proof.summary}")
    if own:
        report.notes.insert(1, f"The players follow the recorded playtest “{own.label}”.")
    if proof.verdict == "unfinishable":
        report.verdict = "problems"
    return report, proof
