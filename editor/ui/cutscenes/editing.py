"""Turns what is drawn on the stage into commands. Each public method is one undo step."""

import re
from collections.abc import Sequence

from editor.analysis.cutscenes.recording import ticks_taken
from editor.analysis.cutscenes.timeline import CAMERA, Clip, CutsceneTimeline
from editor.analysis.finding.map_uses import all_uses
from editor.document.edits.cutscene_edits import (
    Motion,
    group_around,
    nearest_cell,
    redrawn,
    steps_along,
    with_script,
    with_steps,
)
from editor.document.edits.map_edits import remove_part
from editor.document.edits.script_edits import ScriptLine, block_at, command_at, splice
from editor.document.edits.thing_edits import marker_at
from editor.session.asserts import not_none
from editor.ui.cutscenes.state import Staging
from engine.commands.base import EventCommand
from engine.commands.effects import MovesParty
from engine.commands.entities import MoveRoute, WalkTo
from engine.commands.exits import Flow
from engine.commands.stage import Pan
from engine.model.actors import Marker
from engine.model.fields import THE_PARTY
from engine.model.geometry import OrderedPair
from engine.model.maps import Map
from engine.model.scripts import Command, every_command
from engine.state.entities import TICKS_PER_SECOND, MapEntity, Party, party_id

_CAMERA_MARKER, _STOP_MARKER = "Camera", "Stop"
_OWN_MARKERS = re.compile(rf"({_CAMERA_MARKER}|{_STOP_MARKER})( \d+)?")
_PAN_CELLS_A_SECOND = 5
_LONGEST_PAN = 600
_LEAVING = (Flow.BREAK, Flow.RETURN, Flow.JUMP, Flow.WIN, Flow.LOSE)
_TICKS_AT_ONCE = 400  # of the new timeline, so that a short one is there when the button comes up


class StageEdit:
    """For one gesture. The timeline must be that of the script as it is."""

    def __init__(self, staging: Staging, timeline: CutsceneTimeline) -> None:
        self._staging, self._timeline = staging, timeline
        self._staged = not_none(staging.staged)
        self._project, self._script = staging.session.project, staging.script
        self._map_id = timeline.state_at(staging.tick).party().map_id

    def add_route(
        self, mover: MapEntity, name: str, cells: Sequence[OrderedPair], finds_its_way: bool
    ) -> None:
        """At the playhead. Whoever may stand elsewhere in a real game is given a place to go to."""
        who, route = self._who(mover), MoveRoute()
        to_its_place: tuple[Command, ...] = ()
        if finds_its_way or (not isinstance(mover, Party) and mover.control.roams):
            walk: Motion = WalkTo(who=who, marker=self._marker(cells[-1], _STOP_MARKER))
            if not finds_its_way:
                self._staging.session.notify(
                    f"{name} moves about, and so will find the way there from anywhere."
                )
        else:
            walk = with_steps(route.evolve(who=who), steps_along(self._project.maps[self._map_id], cells))
            if isinstance(mover, Party) and not self._party_is_fixed():
                to_its_place = (WalkTo(who=who, marker=self._marker(cells[0], _STOP_MARKER)),)
                self._staging.session.notify(
                    "The party may come from elsewhere, so it first walks to this route."
                )
        self._commit(f"Draw a route for {name}", self._add(walk, mover.id, to_its_place))

    def redraw_route(self, clip: Clip, cells: Sequence[OrderedPair]) -> None:
        """`cells` is the whole way. What it shares with the old one keeps its steps, pauses and turns."""
        command, label = clip.command, f"Redraw the route of {self._timeline.movers[clip.track]}"
        if len(cells) < 2:
            if len(clip.footsteps) > 1:  # one that only turns has no line to rub out
                self.remove(clip.line)
        elif isinstance(command, WalkTo):
            self._replace(
                label, clip, command.evolve(marker=self._marker(cells[-1], _STOP_MARKER, clip.map_id))
            )
        elif isinstance(command, MoveRoute):
            shared = 0
            while (
                shared + 1 < min(len(cells), len(clip.footsteps))
                and cells[shared + 1] == clip.footsteps[shared + 1].cell
            ):
                shared += 1
            rest = steps_along(self._project.maps[clip.map_id], cells[shared:])
            self._replace(label, clip, redrawn(command, clip.footsteps[shared].steps_left, rest))

    def add_pan(self, cell: OrderedPair, cells_moved: int) -> None:
        """It lasts as long as the walks that it joins. A camera that nothing brings back gets a pan back."""
        seconds = min(_LONGEST_PAN, max(0.5, round(cells_moved / _PAN_CELLS_A_SECOND, 1)))
        if joined := self._clips_joined(CAMERA):
            longest = max(clip.end - clip.start for clip in joined)
            seconds = max(0.5, longest * 10 // TICKS_PER_SECOND / 10)
        line = self._add(Pan(marker=self._camera_marker(cell, joined), seconds=seconds), CAMERA)
        if not self._camera_returns(line):
            block = not_none(block_at(self._script, line))
            end = next((n for n in range(line.number, len(block)) if _leaves(block[n])), len(block))
            self._script = splice(self._script, ScriptLine(line.path, end), 0, Pan())
        self._commit("Pan the camera", line)

    def aim_pan(self, clip: Clip, cell: OrderedPair) -> None:
        """So that the camera ends up looking at that cell."""
        marker = self._camera_marker(cell, clips_of_group(self._timeline, self._script, clip.line))
        self._replace("Aim the camera", clip, clip.command.evolve(marker=marker))

    def set_seconds(self, clip: Clip, seconds: float) -> None:
        """For a command that has such a field, as Pan and Wait do."""
        self._replace(
            f"Change how long {clip.command.title} takes", clip, clip.command.evolve(seconds=seconds)
        )

    def add_command(self, command: EventCommand) -> None:
        """After what is at the playhead, with its form open."""
        line = self._place_after()
        self._script = splice(self._script, line, 0, command)
        self._commit(f"Add {command.title}", line, to_edit=True)

    def remove(self, line: ScriptLine) -> None:
        """The others of its group are still waited for. What was added only for its sake goes with it."""
        command, group = not_none(command_at(self._script, line)), self._group(line)
        if len(group) > 1:
            self._rewrite(line, [each for number, each in self._members(line) if number != line.number])
        else:
            self._script = splice(self._script, line, 1)
        called = [clip.command for clip in self._timeline.clips if not clip.is_own]
        if _is_pan_away(command) and not any(map(_is_pan_away, (*every_command(self._script), *called))):
            block = not_none(block_at(self._script, line))
            for number in reversed(range(group.start, len(block))):
                if block[number] == Pan() and len(group_around(block, number)) == 1:
                    self._script = splice(self._script, ScriptLine(line.path, number), 1)
                    break
        if _is_party_route(command) and not any(map(_is_party_route, every_command(self._script))):
            before = self._timeline.clip_at(ScriptLine(line.path, group.start - 1))
            if (
                before
                and before.stays_put
                and before.track == party_id(0)
                and self._made_marker(before.command)
            ):
                self._script = splice(self._script, before.line, 1)
        self._commit(f"Remove {command.title}", None)

    def run_alone(self, line: ScriptLine) -> None:
        """After the others of its group."""
        members = dict(self._members(line))
        command, waits = members.pop(line.number), self._waits(line)
        last = ScriptLine(line.path, self._group(line).stop - 1)
        self._rewrite(line, list(members.values()), waits=True, for_all=True)
        self._script = splice(self._script, last, 0, command.evolve(wait=waits))
        self._commit("Run one after another", last)

    def run_with_previous(self, line: ScriptLine) -> None:
        """See `can_join_previous`."""
        command, waits = self._members(line)[0][1], self._waits(line)
        members = [each for _, each in self._members(line.moved(-1))]
        self._script = splice(self._script, line, 1)
        self._commit("Run together", self._rewrite(line.moved(-1), [*members, command], command, waits))

    def _replace(self, label: str, clip: Clip, command: Command) -> None:
        line = clip.line
        if command == clip.command:
            return
        if isinstance(command, Motion):
            members = [command if number == line.number else each for number, each in self._members(line)]
            line = self._rewrite(line, members, command)
        else:
            self._script = splice(self._script, line, 1, command)
        self._commit(label, line)

    def _add(self, command: Motion, track: str, before: tuple[Command, ...] = ()) -> ScriptLine:
        """Returns where it is. `before` goes ahead of all that it runs together with."""
        if joined := self._clips_joined(track):
            first = joined[0].line
            line = self._rewrite(first, [*(each for _, each in self._members(first)), command], command)
        else:
            first = line = self._place_after()
            if self._group(line.moved(-1)) and not self._waits(line.moved(-1)):
                members = [each for _, each in self._members(line.moved(-1))]
                self._rewrite(line.moved(-1), members, waits=True, for_all=True)
            self._script = splice(self._script, line, 0, command)
        self._script = splice(self._script, first, 0, *before)
        return line.moved(len(before))

    def _rewrite(
        self,
        line: ScriptLine,
        members: Sequence[Motion],
        followed: Motion | None = None,
        waits: bool | None = None,
        for_all: bool = False,
    ) -> ScriptLine:
        """Puts these in place of a group, the longest last, since only that is waited for.

        Whoever the script went on without is still not waited for, unless it is to wait `for_all`.
        Returns the line of the `followed` one.
        """
        group = self._group(line)
        first = ScriptLine(line.path, group.start)
        waits = self._waits(line) if waits is None else waits
        commands = [member.evolve(wait=False) for member in members]
        order = list(range(len(members)))
        spared = set() if for_all else self._not_waited_for(first)
        # Of two for one mover the later one counts, so the earlier one may not pass it.
        latest = {_subject(member): number for number, member in enumerate(members)}
        awaited = sorted(number for subject, number in latest.items() if subject not in spared)
        waits = waits and bool(awaited)
        if waits and len(members) > 1 and (clip := self._timeline.clip_at(first)):
            taken = ticks_taken(self._timeline, self._project, clip, tuple(commands))
            longest = max(reversed(awaited), key=taken.__getitem__)
            order.append(order.pop(longest))
        commands[order[-1]] = commands[order[-1]].evolve(wait=waits)
        self._script = splice(self._script, first, len(group), *(commands[number] for number in order))
        return first.moved(next((at for at, number in enumerate(order) if members[number] is followed), 0))

    def _not_waited_for(self, line: ScriptLine) -> set[str | None]:
        """Those of a group who were still on their way, before this edit, when its last one had ended."""
        clips = clips_of_group(self._timeline, self._staging.script, line)
        outlasting = {_subject(clip.command) for clip in clips if clip.end > clips[-1].end}
        return outlasting - {_subject(clip.command) for clip in clips[-1:]}

    def _group(self, line: ScriptLine) -> range:
        return group_around(block_at(self._script, line) or (), line.number)

    def _members(self, line: ScriptLine) -> list[tuple[int, Motion]]:
        block = not_none(block_at(self._script, line))
        return [(number, each) for number in self._group(line) if isinstance(each := block[number], Motion)]

    def _waits(self, line: ScriptLine) -> bool:
        return self._members(line)[-1][1].wait

    def _clip_at_playhead(self) -> Clip | None:
        """The selected one, or else the last that has begun."""
        begun = [clip for clip in self._timeline.clips if clip.start < self._staging.tick]
        return self._staging.selected_clip or (begun[-1] if begun else None)

    def _clips_joined(self, track: str) -> list[Clip]:
        """Those that a new command on this track would run together with."""
        clip = self._clip_at_playhead() or next(
            (each for each in self._timeline.clips if not each.stays_put), None
        )
        if not (clip and clip.is_own and self._staging.together):
            return []
        joined = clips_of_group(self._timeline, self._script, clip.line)
        return [] if any(each.track == track for each in joined) else joined

    def _place_after(self) -> ScriptLine:
        clip = self._clip_at_playhead()
        if clip is None:
            return ScriptLine((), 0)
        line = clip.line
        if clip.is_own and clip.branch in clip.command.blocks():
            return ScriptLine((*line.path, (line.number, clip.branch)), 0)
        if _leaves(not_none(command_at(self._script, line))):
            return line
        return ScriptLine(line.path, max(line.number + 1, self._group(line).stop))

    def _party_is_fixed(self) -> bool:
        """Whether it is on the same cell at the playhead, however the script was set off."""
        last = self._clip_at_playhead()
        so_far = self._timeline.clips[: self._timeline.clips.index(last) + 1] if last else []
        for command in (clip.command for clip in so_far):
            if _transfers(command) or (isinstance(command, WalkTo) and command.who == THE_PARTY):
                return True
        return self._timeline.opening.party_is_fixed

    def _camera_returns(self, line: ScriptLine) -> bool:
        """Whether a command after it, in its block or one around that, gives the camera back to the party."""
        places = [line, *(ScriptLine(line.path[:depth], at) for depth, (at, _) in enumerate(line.path))]
        for place in places:
            for command in not_none(block_at(self._script, place))[place.number + 1 :]:
                if _transfers(command) or (isinstance(command, Pan) and command.returns):
                    return True
        return False

    def _who(self, mover: MapEntity) -> str | None:
        """“This entity” for the script's own, so that a copy of it moves itself."""
        if isinstance(mover, Party):
            return THE_PARTY
        return None if mover.id == self._timeline.opening.page.origin.entity else mover.placement

    def _made_marker(self, command: Command) -> tuple[Map, Marker] | None:
        """The one that it goes to, if that was made here and has not been renamed."""
        found = isinstance(command, Pan | WalkTo) and self._project.find_marker(command.marker or "")
        return found if found and _OWN_MARKERS.fullmatch(found[1].name) else None

    def _camera_marker(self, cell: OrderedPair, alongside: Sequence[Clip]) -> str:
        """A pan is measured from the party, so whatever the party walks meanwhile is taken off."""
        game_map, (x, y) = self._project.maps[self._map_id], cell
        for clip in alongside:
            if clip.track == party_id(0) and clip.footsteps:
                first, last = clip.footsteps[0].cell, clip.footsteps[-1].cell
                x, y = x - last.x + first.x, y - last.y + first.y
        return self._marker(nearest_cell(game_map, OrderedPair(x, y)), _CAMERA_MARKER)

    def _marker(self, cell: OrderedPair, name: str, map_id: str | None = None) -> str:
        self._project, marker = marker_at(
            self._project, self._project.maps[map_id or self._map_id], cell, name
        )
        return marker

    def _commit(self, label: str, line: ScriptLine | None, to_edit: bool = False) -> None:
        """Markers that were made here go when nothing uses them any more."""
        staging = self._staging
        project = with_script(self._project, self._staged.source, self._staged.page, self._script)
        made = {
            found[1].id: found for found in map(self._made_marker, every_command(staging.script)) if found
        }
        in_use = {use.target for use in all_uses(project)} if made else set()
        for game_map, marker in made.values():
            if marker.id not in in_use:
                project = project.put(remove_part(project.maps[game_map.id], marker))
        staging.session.document.commit(label, project)
        staging.select_line(line, at_its_end=True, to_edit=to_edit)
        staging.work(_TICKS_AT_ONCE)


def clips_of_group(timeline: CutsceneTimeline, script: tuple[Command, ...], line: ScriptLine) -> list[Clip]:
    """One for each command that runs together with that one, itself included. None if one never ran."""
    group = group_around(block_at(script, line) or (), line.number)
    clips = [timeline.clip_at(ScriptLine(line.path, number)) for number in group]
    return [clip for clip in clips if clip] if all(clips) else []


def can_join_previous(timeline: CutsceneTimeline, script: tuple[Command, ...], line: ScriptLine) -> bool:
    """Whether it is a route or pan that runs alone, after those of others."""
    own, previous = clips_of_group(timeline, script, line), clips_of_group(timeline, script, line.moved(-1))
    return len(own) == 1 and bool(previous) and all(clip.track != own[0].track for clip in previous)


def _subject(motion: Command) -> str | None:
    """Whom it moves."""
    return motion.who if isinstance(motion, MoveRoute | WalkTo) else CAMERA


def _is_party_route(command: Command) -> bool:
    return isinstance(command, MoveRoute) and command.who == THE_PARTY


def _is_pan_away(command: Command) -> bool:
    return isinstance(command, Pan) and not command.returns


def _transfers(command: Command) -> bool:
    effects = command.declared_effects() if isinstance(command, EventCommand) else ()
    return any(isinstance(effect, MovesParty) for effect in effects)


def _leaves(command: Command) -> bool:
    """Whether the command after it is never come to."""
    exits = command.control_flow() if isinstance(command, EventCommand) else ()
    return bool(exits) and all(each.flow in _LEAVING for each in exits)
