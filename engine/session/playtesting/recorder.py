"""Works out what the player meant to do, from the ticks of a playtest."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from engine.commands.conditions import HasItem, HasMember, HasTravelPower, IsOnMap, Not, SwitchIs
from engine.model import recordings, references
from engine.model.fields import Kind
from engine.model.project import Project
from engine.model.reframings import Reframings, steps_by_map, with_cells_moved
from engine.model.scripts import AUTOMATIC, Condition, Trigger
from engine.rules.menus.asking import TYPED_INTO
from engine.session.playtesting.heard_keys import heard_keys
from engine.state.entities import TICKS_PER_SECOND, Party
from engine.state.game import GameState
from engine.state.notes import Note, Ordered, OrderTakenBack, Picked, Started
from engine.state.policy import PlaytestMarks
from engine.state.screens import END_SCREENS
from engine.state.threads import Thread

# Far enough apart to leave the way open, and near enough to find it quickly on any map.
_WAYPOINT_STEPS = 40


class _Observation(NamedTuple):
    about: str
    condition: Condition


class _Fought(NamedTuple):
    outcome: str | None
    hesitation: int


class _Answered(NamedTuple):
    """To a battle's script."""

    step: recordings.RecordedStep


class _Ended(NamedTuple):
    state: GameState


_Item = (
    recordings.RecordedStep
    | recordings.GivenOrder
    | _Observation
    | _Fought
    | _Answered
    | OrderTakenBack
    | _Ended
)


def _here(party: Party) -> recordings.Walk:
    return recordings.Walk(map=party.map_id, cell=party.current_location, aboard=bool(party.ride))


def _has_crossed(old: Party, new: Party) -> bool:
    """Whether it has walked over a border."""
    return (
        old.map_id != new.map_id
        and old.transferred_at == new.transferred_at
        and old.steps_taken < new.steps_taken
    )


def _owned(party: Party) -> set[str]:
    return {*party.items, *(item for member in party.members for item in member.equipment)}


def _observations(project: Project, before: GameState, after: GameState) -> Iterator[_Observation]:
    old, new = before.party(), after.party()
    if old.map_id != new.map_id:
        yield _Observation("map", IsOnMap(map=new.map_id))
    if after.switches is not before.switches:
        for key in sorted((before.switches.keys() ^ after.switches.keys()) & project.switches.keys()):
            yield _Observation(key, SwitchIs(switch=key, on=key in after.switches))
    if old.items is not new.items or old.members is not new.members:
        for key in sorted(_owned(new) - _owned(old)):
            yield _Observation(key, HasItem(item=key))
        for key in sorted(_owned(old) - _owned(new)):
            yield _Observation(key, Not(condition=HasItem(item=key)))
        for key in sorted({m.id for m in new.members} - {m.id for m in old.members}):
            yield _Observation(key, HasMember(who=key))
    if new.travel_power > old.travel_power:
        yield _Observation("power", HasTravelPower(at_least=new.travel_power))


class Recorder:
    """It only ever adds, each item with its frame, so going back in time is cutting the list."""

    def __init__(self, reframings: Mapping[str, Reframings]) -> None:
        self._items: list[tuple[int, _Item]] = []
        self._reframings = reframings

    def follow_maps(self, reframings: Mapping[str, Reframings]) -> None:
        """Moves what was recorded along with maps that have been resized or shifted."""
        steps, self._reframings = steps_by_map(self._reframings, reframings), reframings
        for number, (frame, item) in enumerate(self._items):
            if isinstance(item, recordings.RecordedStep):
                self._items[number] = frame, with_cells_moved(item, steps)

    def add(self, frame: int, *items: _Item) -> None:
        self._items += ((frame, item) for item in items)

    def since(self, frame: int) -> list[_Item]:
        """What it has noted after that frame, as `add` takes it."""
        return [item for _, item in self._items[self._count_up_to(frame) :]]

    def cut(self, frame: int) -> None:
        del self._items[self._count_up_to(frame) :]

    def _count_up_to(self, frame: int) -> int:
        return bisect_right(self._items, frame, key=lambda entry: entry[0])

    def observe(
        self,
        frame: int,
        project: Project,
        before: GameState,
        after: GameState,
        notes: Sequence[Note],
        marks: PlaytestMarks,
    ) -> None:
        """Notes what the first seat did in the tick that led to that frame."""
        was, seat = before.seats[0], after.seats[0]
        started = [note.thread for note in notes if isinstance(note, Started)]
        if keys := heard_keys(before, after, notes):
            standing = () if was.busy else (_here(before.party()),)
            self.add(frame, *standing, recordings.PressKeys().swap(keys=keys))
        facts = list(_observations(project, before, after))
        if facts and not (was.busy or _has_crossed(before.party(), after.party())):
            self._add_from_the_background(frame, before, facts)  # those run before the party moves
            facts = []
        if not was.busy:
            self.add(frame, *_on_the_map(project, before, after, started, marks))
        for note in notes:
            if isinstance(note, Ordered):
                self.add(frame, _given(note))
            elif isinstance(note, OrderTakenBack):
                self.add(frame, note)
            elif isinstance(note, Picked) and was.in_battle_script:
                self.add(frame, _Answered(_picked(note)))
            elif isinstance(note, Picked) and not was.battle and note.menu not in END_SCREENS:
                self.add(frame, _picked(note))
        is_another = bool(was.battle and seat.battle and was.battle.settled and not seat.battle.settled)
        if was.battle and (is_another or not seat.battle):
            self.add(frame, _Fought(was.battle.outcome, was.battle.hesitation))
        if seat.battle and (is_another or not was.battle):
            thread = next(t for t in seat.all_threads if t.asking)
            random = not any(each.source for each in thread.frames)
            self.add(frame, recordings.Combat(troop=seat.battle.troop, random=random))
        if _is_out_of_time(before, after):
            self.add(frame, _here(after.party()), recordings.Linger(seconds=0, for_the_timer=True))
        self.add(frame, *facts)
        if after.ending is not None and before.ending is None:
            self.add(frame, _Ended(after))

    def _add_from_the_background(self, frame: int, before: GameState, facts: list[_Observation]) -> None:
        """Only the first time counts, or a blinking lamp would fill the recording."""
        if news := [fact for fact in facts if all(fact != item for _, item in self._items)]:
            waited = (frame - (self._items[-1][0] if self._items else 0)) / TICKS_PER_SECOND
            linger = recordings.Linger(seconds=min(600, round(waited, 1)))
            self.add(frame, _here(before.party()), linger, *news)

    def marked_steps(self) -> list[tuple[int, recordings.RecordedStep]]:
        """What was granted, each with the frame that it led to."""
        return [
            (at, item)
            for at, item in self._items
            if isinstance(item, recordings.RecordedStep) and item.marked
        ]

    def finale(self, frame: int) -> GameState | None:
        """The state at the first ending, where a recording stops."""
        items = self._items[: self._count_up_to(frame)]
        return next((item.state for _, item in items if isinstance(item, _Ended)), None)

    def steps(self, frame: int, state: GameState) -> tuple[recordings.RecordedStep, ...]:
        """Up to that frame, whose state it is given."""
        steps: list[recordings.RecordedStep] = []
        facts: list[dict[str, Condition]] = []
        here = with_cells_moved(_here(state.party()), steps_by_map(state.known_reframings, self._reframings))
        last: tuple[_Item, ...] = () if state.seats[0].busy else (here,)
        for item in (*(item for _, item in self._items[: self._count_up_to(frame)]), *last):
            if isinstance(item, _Ended):
                break
            if isinstance(item, recordings.RecordedStep):
                _append(steps, item)
                facts += [{} for _ in range(len(steps) - len(facts))]
            elif isinstance(item, _Observation) and steps:
                facts[-1][item.about] = item.condition
            elif steps and isinstance(fight := steps[-1], recordings.Combat):
                steps[-1] = _continued(fight, item)
        return tuple(step.swap(after=tuple(found.values())) for step, found in zip(steps, facts, strict=True))


def _continued(fight: recordings.Combat, item: _Item) -> recordings.Combat:
    match item:
        case _Fought():
            return fight.swap(outcome=item.outcome, hesitation=item.hesitation)
        case OrderTakenBack():
            return fight.swap(orders=fight.orders[:-1])
        case _Answered(recordings.TypeIn(text=text)):
            return fight.swap(typed=(*fight.typed, text))
        case _Answered():
            return fight.swap(answers=(*fight.answers, item.step))
    return fight.swap(orders=(*fight.orders, item))


def _append(steps: list[recordings.RecordedStep], step: recordings.RecordedStep) -> None:
    if steps and isinstance(step, recordings.Teleport) and isinstance(steps[-1], recordings.Teleport):
        steps[-1] = step
    elif steps and isinstance(step, recordings.Luck) and _is_only_begun(steps[-1]):
        steps.insert(-1, step)
    elif not (steps and isinstance(step, recordings.Walk) and step == steps[-1]):
        steps.append(step)


def _is_only_begun(step: recordings.RecordedStep) -> bool:
    return isinstance(step, recordings.Combat) and not (step.outcome or step.orders or step.answers)


def _is_out_of_time(before: GameState, after: GameState) -> bool:
    """Whether the timer has run out now, or else during the script that has just ended.

    A replay reads faster than the player did, and may have to wait for it.
    """
    was, timer = before.seats[0], after.timer
    if not (before.timer and timer and timer.ran_out):
        return False
    if not was.busy:
        return not before.timer.ran_out
    if before.timer.event is not None:
        return timer.event is None
    was_its_event = any(not thread.frames[0].source for thread in was.threads)
    ran_out_meanwhile = was.hold is not None and timer.ends_at >= was.hold.since
    return ran_out_meanwhile and not (was_its_event or after.seats[0].busy)


def _on_the_map(
    project: Project, before: GameState, after: GameState, started: list[Thread], marks: PlaytestMarks
) -> Iterator[recordings.RecordedStep]:
    old, party, seat = before.party(), after.party(), after.seats[0]
    stepped = party.steps_taken == old.steps_taken + 1 and not old.forced_route
    bidden = [thread for thread in started if thread.trigger not in AUTOMATIC]
    events = [t for t in bidden if t.frames[0].source and t.trigger is not Trigger.LEAVE]
    left = any(thread.trigger is Trigger.LEAVE for thread in bidden)
    if stepped and marks.through_walls:
        landing = old if events or left else party
        yield recordings.Teleport(map=landing.map_id, cell=landing.current_location)
    elif left or _has_crossed(old, party) or (old.ride and not party.ride):
        yield _here(old)
    if events:
        yield _set_off(project, events[-1], party)
    elif seat.first_menu == "party":
        yield _here(party)
        yield recordings.OpenMenu()
    elif (
        bidden
        or _has_crossed(old, party)
        or party.ride != old.ride
        or (stepped and party.steps_taken % _WAYPOINT_STEPS == 0)
    ):
        yield _here(party)


def _set_off(project: Project, thread: Thread, party: Party) -> recordings.SetOff:
    origin, source = thread.origin, thread.frames[0].source
    field = "shared_event" if source in project.events else "cell_event"
    if origin.entity:
        field = "entity"
    return recordings.SetOff(
        map=origin.map_id,
        cell=origin.position,
        trigger=thread.trigger,
        standing=None if party.current_location == origin.position else party.current_location,
        aboard=bool(party.ride),
        was_called=origin.name,
    ).swap(**{field: source})


def _picked(note: Picked) -> recordings.RecordedStep:
    if note.menu in TYPED_INTO:
        return recordings.TypeIn(text=note.label.strip())
    return recordings.Pick(**note._asdict())


def _given(note: Ordered) -> recordings.GivenOrder:
    order = note.order
    kind = Kind.ABILITY if order.action == "ability" else Kind.ITEM
    what = order.what and references.mention(kind, order.what)
    return recordings.GivenOrder(
        action=order.action, what=what, target=order.target, hesitation=note.hesitation
    )
