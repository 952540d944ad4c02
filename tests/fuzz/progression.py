"""Holds the answers about progression against brute force: python -m tests.fuzz.progression FIRST LAST

Brute force plays a copy of the game in which each line that is asked about turns a switch on.
"""

import random
import sys
from collections import Counter

from editor.analysis.progression.chart import charts
from editor.analysis.progression.goals import line_goal
from editor.analysis.progression.questions import can_be_missed, can_be_skipped, can_come_before, way_to
from editor.analysis.progression.unseen import unseen_dialogue
from editor.document.edits.script_edits import ScriptLine, command_at, places_in, splice
from engine.commands.conditions import SwitchIs
from engine.commands.dialogue import Say
from engine.commands.flow import If
from engine.commands.switches import SetSwitch
from engine.model.project import Switch
from engine.rules.events.addresses import every_holder, find_holder
from engine.state.threads import Address
from tests.fuzz.proofs.brute_force import ENDING, BruteForce, _end_of
from tests.fuzz.proofs.dice import TooLargeError
from tests.fuzz.proofs.games import larger_game, small_game

_SECONDS, _MOST_TICKS = 10, 1500
_FIRST = "mark-first"
_MAY_BE_OPEN = ("seen", True), ("chart: skip", False)  # the last in a game that cannot be finished


class _MarkedPlays(BruteForce):
    """`marks` has the marks of each state, and ends with other marks are other states."""

    def __init__(self, project, enough):
        self.marks = {}
        super().__init__(project, enough, _MOST_TICKS)

    def _judged(self):
        return ()

    def _noted(self, states):
        keys = []
        for state in map(self._at_the_next_choice, states):
            marks = frozenset(key for key in state.switches if key.startswith("mark-"))
            key = (end, marks) if (end := _end_of(state)) else self._keys.of(state)
            if key not in self.marks and not end:
                self._waiting.append((key, state))
            self.marks[key] = marks
            keys.append(key)
        return keys

    def happens(self, mark, without=None):
        return any(mark in marks and without not in marks for marks in self.marks.values())

    def can_be_skipped(self, mark):
        return any(key[0] == ENDING and mark not in marks for key, marks in self.marks.items())

    def can_be_missed(self, mark):
        hopeful = self._leading_to({key for key, marks in self.marks.items() if mark in marks})
        return self.happens(mark) and bool(self._free - hopeful)


def _with(project, additions):
    """Each is a line, and the commands to put before it."""
    for line in sorted(additions, key=lambda line: (*line.path, (line.number, "")), reverse=True):
        home, holder = find_holder(project, line.source)
        page = holder.pages[line.page]
        new = page.evolve(script=splice(page.script, ScriptLine(line.path, line.number), 0, *additions[line]))
        if page is not holder:
            new = holder.evolve(pages=(*holder.pages[: line.page], new, *holder.pages[line.page + 1 :]))
        if home:
            kind = "actors" if holder in home.actors else "events"
            new = home.evolve(
                **{kind: tuple(new if each is holder else each for each in getattr(home, kind))}
            )
        project = project.put(new)
    return project


def _plays(game, project, goals, first=None):
    """The lines of goal n have the mark "mark-n". _FIRST is set if goal 0 happens before the mark `first`."""
    marks = {line: [SetSwitch(switch=f"mark-{n}")] for n, lines in enumerate(goals) for line in lines}
    if first:
        marks[goals[0][0]].append(
            If(condition=SwitchIs(switch=first, on=False), then=(SetSwitch(switch=_FIRST),))
        )
    switches = (Switch(id=key, name=key) for key in (_FIRST, *(f"mark-{n}" for n in range(len(goals)))))
    return _MarkedPlays(_with(project, marks).put(*switches), game.enough)


def _lines(project):
    for holder in every_holder(project):
        for number, page in enumerate(holder.pages):
            for line in places_in(page.script):
                if (command := command_at(page.script, line)) and command.jump_label is None:
                    yield Address(holder.id, number, *line), command, page.trigger


def _is_timeless(project):
    """Else a state can be lost and yet no softlock, or be one though the party is never free in it."""
    lines = list(_lines(project))
    roams = any(page.control.roams for each in project.maps.values() for a in each.actors for page in a.pages)
    return not roams and not any(
        t in ("parallel", "autorun") or "timer" in c.kind or c.kind == "wait_until" for _, c, t in lines
    )


def _questions(game, dice):
    project = game.project
    lines = dice.sample([line for line, _, _ in _lines(project)], 2)
    plays, (one, other) = (
        _plays(game, project, [(line,) for line in lines], "mark-1"),
        (line_goal(project, each) for each in lines),
    )
    yield "reach", way_to(project, one, _SECONDS).verdict, plays.happens("mark-0")
    yield "skip", can_be_skipped(project, one, _SECONDS).verdict, plays.can_be_skipped("mark-0")
    yield "before", can_come_before(project, one, other, _SECONDS).verdict, plays.happens(_FIRST)
    if _is_timeless(project):
        yield "miss", can_be_missed(project, one, _SECONDS).verdict, plays.can_be_missed("mark-0")


def _chart(game, _):
    *_, chart = charts(game.project, _SECONDS)
    numbers = [n for n, step in enumerate(chart.steps) if step.goal.lines and chart.is_proved]
    plays = _plays(game, game.project, [chart.steps[n].goal.lines for n in numbers])
    words = {True: "yes", False: "no", None: "unknown"}
    if chart.has_easy_battles:
        words[True] = "yes, if battles are won"
    for number in numbers:
        step, mark = chart.steps[number], f"mark-{number}"
        if step.never:
            yield "chart: happens", "no", plays.happens(mark)
            continue
        for need in set(step.needs).intersection(numbers):
            yield "chart: without its need", "no", plays.happens(mark, without=f"mark-{need}")
        yield "chart: skip", words[step.optional], plays.can_be_skipped(mark)
        if _is_timeless(game.project) and step.optional is not False:
            yield "chart: miss", words[step.missable], plays.can_be_missed(mark)


def _follows(line, first):
    """Then one warning stands for both, in a script without labels."""
    way, depth = (*line.path, (line.number, "")), len(first.path)
    is_below = (line.source, line.page, line.path[:depth]) == (first.source, first.page, first.path)
    return is_below and way[depth][0] > first.number


def _dialogue(game, dice):
    heard = [line for line, _, _ in _lines(game.project)]
    project = _with(
        game.project, {line: [Say(text="Asked")] for line in dice.sample(heard, min(4, len(heard)))}
    )
    lines = [line for line, command, _ in _lines(project) if getattr(command, "text", "") == "Asked"]
    plays, unseen = (
        _plays(game, project, [(line,) for line in lines]),
        unseen_dialogue(project, _SECONDS).found,
    )
    for number, line in enumerate(lines):
        is_told = any(
            line == each.first or (each.lines > 1 and _follows(line, each.first)) for each in unseen
        )
        yield "seen", "no" if is_told else "unknown", plays.happens(f"mark-{number}")


def answers(seed):
    """For one game: what was asked, the answer, and whether brute force says yes."""
    game, found = (larger_game if seed % 2 else small_game)(seed), []
    if len(list(_lines(game.project))) < 2:
        return found
    for ask in (_questions, _chart, _dialogue):
        try:
            found += ask(game, random.Random(seed))
        except TooLargeError:
            break
    return found


def is_wrong(answer, truth):
    return answer == ("no" if truth else "yes")


if __name__ == "__main__":
    counts = Counter()
    for seed in range(*map(int, sys.argv[1:3])):
        for each in answers(seed):
            counts[each] += 1
            if is_wrong(*each[1:]) or (each[1] == "unknown" and (each[0], each[2]) not in _MAY_BE_OPEN):
                print(seed, *each, flush=True)
    for each, count in sorted(counts.items()):
        print(*each, count)
