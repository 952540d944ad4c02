"""Fills a timeline by stepping the game, and listening to what its interpreter runs."""

from collections import Counter
from dataclasses import replace

from editor.analysis.cutscenes.opening import CutsceneOpening, Staged, command_of
from editor.analysis.cutscenes.player import ScriptedPlayer, is_game_over
from editor.analysis.cutscenes.timeline import (
    CAMERA,
    DIALOGUE,
    OTHER,
    Clip,
    CutsceneTimeline,
    Footstep,
    Remark,
)
from editor.document.edits.script_edits import ScriptLine
from engine.commands.base import Block, EventCommand
from engine.commands.context import CommandError, ScriptContext
from engine.commands.effects import Walks
from engine.commands.entities import Face, ShowBalloon, ShowEntity
from engine.commands.exits import ON
from engine.commands.flow import ByChance, Wait
from engine.commands.placing import PlaceEntity
from engine.commands.stage import Pan
from engine.commands.walkers import ChangeFollowers
from engine.model.fields import Kind
from engine.model.project import Project
from engine.model.routes import count_of
from engine.model.scripts import Trigger
from engine.rules.entities.dispatch import describe
from engine.rules.events.addresses import address_of
from engine.rules.events.triggers import STALLED
from engine.rules.loop import watched_tick
from engine.session.playtesting.log import new_faults
from engine.state.entities import TICKS_PER_SECOND, MapEntity, ticks_in
from engine.state.game import GameState
from engine.state.notes import Note, Ran, Running
from engine.state.threads import Address, Thread
from engine.state.transaction import Transaction

LONGEST_MINUTES = 5
MOST_ROUNDS = 100
_MOST_WITHOUT_A_PAUSE = 1500
_MOST_REMARKS = 50


class CutsceneRecorder:
    """Call `step` until it is `done`. The work can so be spread out between a window's events."""

    def __init__(self, project: Project, staged: Staged, opening: CutsceneOpening) -> None:
        self.timeline = CutsceneTimeline(project, opening)
        self.done = not opening.page.script
        self._project, self._staged, self._state = project, staged, opening.state
        self._player = ScriptedPlayer(staged.branches)
        self._walks: dict[str, Clip] = {}  # those under way, by mover
        self._asking: Clip | None = None
        self._busy_until = 0
        self._rounds = Counter[tuple[ScriptLine, Address]]()
        self._script_is_over = False
        self._loaded_dice = False
        self._was_occupied = False

    def finish(self) -> CutsceneTimeline:
        while not self.done:
            self.step()
        return self.timeline

    def step(self) -> None:
        """One tick. It goes on after the script's end while someone that it has sent off still walks."""
        before = self._state
        given, keys = self._player.act(before)
        if self._asking and keys.action and (menus := given.seats[0].menus):
            self._asking.branch = str(menus[-1].numbers[menus[-1].cursor])
        game = Transaction(self._project, given, [keys])
        self._loaded_dice = False
        self._state = after = watched_tick(game, lambda seat, note: self._listen(game, note))
        self.timeline.add_tick(keys, after, given is before and not self._loaded_dice)
        self._follow_walks(before, after)
        self._follow_screen(after)
        for fault in new_faults(before, after):
            self._remark(
                f"{fault.place.partition('), ')[2] or fault.place}: {fault.message}.", is_problem=True
            )
        if after.party().map_id != before.party().map_id:
            self._remark(f"The scene goes on in {self._project.name_of(Kind.MAP, after.party().map_id)}.")
        if self._has_ended(after):
            self._close(after)

    def _remark(self, text: str, is_problem: bool = False) -> None:
        remarks = self.timeline.remarks
        if len(remarks) < _MOST_REMARKS and all(remark.text != text for remark in remarks):
            remarks.append(Remark(self.timeline.length, text, is_problem))

    def _listen(self, game: Transaction, note: Note) -> bool:
        if isinstance(note, Running | Ran) and note.thread.run_key == self.timeline.opening.page.run_key:
            address = address_of(note.thread)
            if address and isinstance(note.command, EventCommand) and not self._script_is_over:
                if isinstance(note, Ran):
                    self._add_clip(game, note.thread, note.command, address)
                else:
                    self._before_command(game, note, address)
        return False

    def _before_command(self, game: Transaction, note: Running, address: Address) -> None:
        self._was_occupied = game.seats[0].occupied
        if isinstance(note.command, ByChance) and address in self._staged.branches:
            roll = 0 if self._staged.branches[address] == "then" else 99
            game.dice.loaded.put(f"script/{note.thread.origin.owner}", (roll,))
            self._loaded_dice = True

    def _add_clip(self, game: Transaction, thread: Thread, command: EventCommand, address: Address) -> None:
        now, line, seat = self.timeline.length, _line_in_script(thread), game.seats[0]
        ticks = ticks_in(getattr(command, "seconds", 0))
        if isinstance(command, Wait) and command.formula is not None:
            ticks = 0  # only the script's later commands show how long it was
        mover = _mover_of(command, ScriptContext(game, 0, thread.origin))
        walks = bool(mover and mover.forced_route and not mover.forced_route.again and _walks_of(command))
        if mover and mover.balloon and isinstance(command, ShowBalloon):
            ticks = mover.balloon.until - game.tick
        elif isinstance(command, ChangeFollowers) and (trail := game.party(0).trail):
            ticks = max(0, trail.settles_at - game.tick) if command.change == "gather" else 0
        self._note_branch(address)
        opens_screen = seat.occupied and not self._was_occupied
        takes_time = bool(ticks or walks or opens_screen)
        if not takes_time and (line, address) in self._rounds:
            return  # a loop that only counts would fill the timeline
        self._rounds[line, address] += 1
        is_own = self._staged.address(line) == address and command_of(self._project, address) is command
        track = CAMERA if isinstance(command, Pan) else OTHER
        if mover:
            track, name = mover.id, describe(game, mover)
            self.timeline.movers[track] = name[:1].upper() + name[1:]
        elif opens_screen and not seat.battle:
            track = DIALOGUE
        clip = Clip(command, address, line, is_own, track, game.party(0).map_id, now, now + ticks)
        clip.branch = next((key for key, block in command.blocks().items() if not block), None)
        self.timeline.clips.append(clip)
        self._busy_until = max(self._busy_until, clip.end)
        if mover and walks:
            self._begin_walk(clip, mover)
        elif opens_screen:
            self._begin_screen(clip, game)

    def _note_branch(self, address: Address) -> None:
        """The first command that runs within a block tells which block was followed."""
        if address.path and address.number == 0:
            *outer, (number, key) = address.path
            parent = replace(address, path=tuple(outer), number=number)
            for clip in self.timeline.clips[-1:]:
                if clip.address == parent:
                    clip.branch = key

    def _begin_walk(self, clip: Clip, mover: MapEntity) -> None:
        if earlier := self._walks.get(mover.id):
            earlier.end = clip.start
            name = self.timeline.movers[mover.id]
            self._remark(f"{name} is sent off again before arriving, so the first route is cut short.")
        clip.footsteps.append(Footstep(mover.current_location, clip.start, _steps_left(mover)))
        self._walks[mover.id] = clip

    def _begin_screen(self, clip: Clip, game: Transaction) -> None:
        if self._asking:
            self._asking.end = clip.start
        self._asking, seat = clip, game.seats[0]
        menu = seat.menus[0] if seat.menus else seat.prompt and seat.prompt.then
        if seat.battle:
            clip.branch = self._staged.branches.get(clip.address, "won")
            self._remark(f"The battle is passed over, as if the party had {clip.branch}.")
        elif menu and menu.name.endswith("choices"):
            self._remark("The player chooses here. One answer is followed.")
        elif menu and not is_game_over(game.commit()):
            self._remark(f"“{clip.command.title}” is passed over, as if the player had changed nothing.")

    def _follow_walks(self, before: GameState, after: GameState) -> None:
        for key, clip in list(self._walks.items()):
            mover, was = after.entities.get(key), before.entities.get(key)
            clip.end = self.timeline.length
            if mover and mover.forced_route and mover.map_id == clip.map_id:
                if mover.current_location != clip.footsteps[-1].cell:
                    clip.footsteps.append(Footstep(mover.current_location, clip.end, _steps_left(mover)))
                continue
            del self._walks[key]
            route = was and was.forced_route
            gave_up = route and any(fault.place == route.place for fault in new_faults(before, after))
            if gave_up and route and route.blocked_since is not None:
                clip.blocked_at = clip.footsteps[-1].cell

    def _follow_screen(self, state: GameState) -> None:
        clip, seat = self._asking, state.seats[0]
        if clip and seat.occupied:
            clip.end = self.timeline.length
        elif clip:
            self._asking = None

    def _has_ended(self, state: GameState) -> bool:
        page, timeline = self.timeline.opening.page, self.timeline
        thread = next((each for each in state.seats[0].all_threads if each.run_key == page.run_key), None)
        if is_game_over(state):
            self._remark("The game ends here.")
            return True
        if thread and (self._script_is_over or (_is_fresh(thread) and timeline.clips)):
            self._remark("It then begins again, since its page is still active.")
            return True
        self._script_is_over |= thread is None
        if thread and thread.unrested >= _MOST_WITHOUT_A_PAUSE:
            text = f"It runs {_MOST_WITHOUT_A_PAUSE:,} commands without a pause, so the rest is not shown."
            self._remark(text, is_problem=True)
            return True
        if timeline.length >= LONGEST_MINUTES * 60 * TICKS_PER_SECOND:
            self._remark(f"Only the first {LONGEST_MINUTES} minutes are shown.", is_problem=True)
            return True
        last = timeline.clips[-1] if timeline.clips else None
        if last and self._rounds[last.line, last.address] > MOST_ROUNDS:
            self._remark(f"It goes round and round. Only the first {MOST_ROUNDS} rounds are shown.")
            return True
        return self._script_is_over and not self._walks and timeline.length >= self._busy_until

    def _close(self, state: GameState) -> None:
        self.done = True
        for clip in self.timeline.clips:
            clip.end = min(clip.end, self.timeline.length)
        if self._script_is_over and any(state.seats[0].stage.pan.end):
            self._remark(
                "The camera stays away from the party afterwards. End with a Pan to the party.", True
            )


def ticks_taken(timeline: CutsceneTimeline, project: Project, first: Clip, commands: Block) -> list[int]:
    """How long each of these commands takes, if all are begun where that clip is. None of them may wait."""
    same_tick = [
        clip.command for clip in timeline.clips[: timeline.clips.index(first)] if clip.start == first.start
    ]
    before = tuple(command for command in same_tick if command.control_flow() == (ON,))
    page = timeline.opening.page._replace(script=(*before, *commands), trigger=Trigger.ACTION)
    game = Transaction(project, timeline.state_at(first.start))
    others = tuple(thread for thread in game.seats[0].parallel if thread.run_key != page.run_key)
    game.seats.change(
        0, threads=(page.thread(game.tick),), parallel=others, prompt=None, menus=(), battle=None
    )
    game.autoruns.put(page.run_key, STALLED)
    opening = timeline.opening._replace(state=game.commit(), page=page)
    trial = CutsceneRecorder(project, Staged(page.source, page.number, page.origin.map_id), opening).finish()
    taken = {clip.line.number - len(before): clip.end - clip.start for clip in trial.clips}
    return [taken.get(number, 0) for number in range(len(commands))]


def _is_fresh(thread: Thread) -> bool:
    return len(thread.frames) == 1 and thread.frames[0].index == 0


def _line_in_script(thread: Thread) -> ScriptLine:
    """Of its next command or, while it is in a called event, of the Call."""
    calls = [number for number, frame in enumerate(thread.frames) if number and frame.kind == "call"]
    address = (
        address_of(replace(thread, frames=thread.frames[: calls[0]]), -1) if calls else address_of(thread)
    )
    assert address
    return ScriptLine(address.path, address.number)


def _walks_of(command: EventCommand) -> list[Walks]:
    return [effect for effect in command.declared_effects() if isinstance(effect, Walks)]


def _mover_of(command: EventCommand, context: ScriptContext) -> MapEntity | None:
    try:
        if isinstance(command, Face | PlaceEntity | ShowBalloon | ShowEntity):
            return context.entity(command.who)
        return next((context.entity(walk.who) for walk in _walks_of(command)), None)
    except CommandError:
        return None


def _steps_left(mover: MapEntity) -> int:
    return count_of(mover.forced_route.steps) if mover.forced_route else 0
