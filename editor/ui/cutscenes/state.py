"""Which script is staged, its timeline, and where the playhead is."""

from dataclasses import replace
from enum import Enum, auto

from editor.analysis.cutscenes.opening import Staged, command_of, open_cutscene
from editor.analysis.cutscenes.recording import CutsceneRecorder
from editor.analysis.cutscenes.timeline import Clip, CutsceneTimeline
from editor.document.edits.cutscene_edits import group_around
from editor.document.edits.script_edits import Block, ScriptLine, block_at
from editor.document.edits.subjects import OnMap
from editor.document.edits.thing_edits import thing_of
from editor.session.modes import Tool
from editor.session.notices import Change
from editor.session.requests import WindowArea
from editor.session.session import FeatureState, Session
from editor.ui.playtest.state import Playback
from engine.model.actors import Placement
from engine.model.frozen import FrozenMap
from engine.model.geometry import OrderedPair
from engine.model.project import Project
from engine.model.scripts import CellEvent
from engine.rules.entities.population import CannotStartError
from engine.rules.events.addresses import find_holder, follow, scripts_of
from engine.state.game import GameState
from engine.state.threads import Address

IN_A_CALLED_EVENT = (
    "That is written in a shared event which this script calls. Stage that event to change it."
)
_TICKS_WORTH_WAITING_FOR = 3000


class StageChange(Enum):
    """All else about the staged script comes under `Staging`."""

    PLAYHEAD = auto()
    SKETCH = auto()  # what is being dragged on the map


class Staging(FeatureState):
    """A script is staged for as long as the tool is in hand. It follows the selected event and its page.

    After an edit the last timeline stays in sight until `work` has filled the next.
    """

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.staged: Staged | None = None
        self.timeline: CutsceneTimeline | None = None
        self.refusal = ""  # why there is none
        self.tick = 0
        self.selected: ScriptLine | None = None
        self.picked: Clip | None = None  # if it was selected on the map or in the timeline
        self.together = True  # what is drawn next joins what is at the playhead
        self.previewing = False
        self._recorder: CutsceneRecorder | None = None
        self._is_stale = False
        self._seeks_selected_end: bool | None = None  # where the playhead goes once the timeline is filled
        self._pointed_out: ScriptLine | None = None
        self._is_pointing = False
        self._project = session.project
        self._last: Staged | None = None  # its assumptions are taken up again
        session.requests.stage_script.connect(self.stage)
        session.requests.follow_command.connect(self.follow_script)
        session.notices.subscribe(self._forget, Change.DOCUMENT)
        session.notices.subscribe(self._follow_session, Change.TOOL)
        while_open = Change.PROJECT, Change.SUBJECT, Change.PAGE, Change.OVERLAYS, Playback
        self._while_open = session.notices.subscribe(self._follow_session, *while_open)
        self._while_open.active = False

    @property
    def is_open(self) -> bool:
        return self.session.tools.tool is Tool.STAGE

    @property
    def is_working(self) -> bool:
        """Whether the timeline is not yet that of the script as it now is."""
        return self._is_stale

    @property
    def script(self) -> Block:
        if self.staged is None:
            return ()
        return scripts_of(self.session.project, self.staged.source)[self.staged.page]

    @property
    def state(self) -> GameState | None:
        """The game at the playhead."""
        return self.timeline.state_at(self.tick) if self.timeline else None

    @property
    def selected_clip(self) -> Clip | None:
        """Of a command that runs more than once, the latest run that the playhead has come to."""
        runs = [clip for clip in self.timeline.clips if clip.line == self.selected] if self.timeline else []
        runs = [clip for clip in runs if clip.is_own] or runs
        return next((clip for clip in reversed(runs) if clip.start <= self.tick), runs[0] if runs else None)

    def stage(self, source: str, page: int) -> None:
        """Takes up the tool for this script. A shared event is staged on the current map."""
        found = find_holder(self.session.project, source)
        if found is None or self.session.map is None:
            self.session.notify("Only the script of an entity or an event can be staged, and only on a map.")
            return
        game_map = found[0] or self.session.current_map
        self.session.turn_to_map(game_map.id)
        self.session.set_tool(Tool.STAGE)
        if found[0]:
            self.session.update(
                selection=replace(self.session.selection.of(OnMap(game_map.id, source)), page=page)
            )
        else:
            self.session.select(None)
            self._take_up(Staged(source, 0, game_map.id))
        if isinstance(found[1], Placement | CellEvent):
            self.session.requests.reveal.emit(found[1].position)
        self.session.requests.focus.emit(WindowArea.MAP)

    def work(self, ticks: int) -> None:
        """Fills so many more ticks of the next timeline, and shows it if it is then complete."""
        if not (self._is_stale and self.staged):
            return
        project = self.session.project
        try:
            self._recorder = self._recorder or CutsceneRecorder(
                project, self.staged, open_cutscene(project, self.staged)
            )
        except CannotStartError as error:
            self._show(None, str(error))
            return
        for _ in range(ticks):
            if not self._recorder.done:
                self._recorder.step()
        if self._recorder.done:
            self._show(self._recorder.timeline)

    def ready_timeline(self) -> CutsceneTimeline | None:
        """That of the script as it is, for edits to go by. If that takes long, it says so."""
        self.work(_TICKS_WORTH_WAITING_FOR)
        if self._is_stale:
            self.session.notify("The timeline is still being filled. Try again in a moment.")
            return None
        return self.timeline

    def scrub(self, tick: int) -> None:
        """Moves the playhead and drops the selection. The script shows the command that runs there."""
        had_selection, self.selected = self.selected, None
        self._seek(tick)
        if had_selection:
            self.changed()
        begun = [clip for clip in self.timeline.clips if clip.start <= self.tick] if self.timeline else []
        if begun and begun[-1].line != self._pointed_out:
            self._point_out(begun[-1].line)

    def select(self, clip: Clip, to_edit: bool = False) -> None:
        """The playhead goes to where it begins, and the script shows it. With `to_edit` its form opens."""
        self.selected, self.picked, self.previewing = clip.line, clip, False
        self._seek_clip(clip)
        self._point_out(clip.line, to_edit)
        self.changed()

    def select_line(self, line: ScriptLine | None, at_its_end: bool, to_edit: bool = False) -> None:
        """After an edit. The playhead goes to the command, or past all that runs together with it."""
        self.selected, self.previewing, self._seeks_selected_end = line, False, at_its_end
        self.picked = None
        if line:
            self._point_out(line, to_edit)
        self._seek_selected()
        self.changed()

    def follow_script(self, address: Address) -> None:
        """The designer has chosen a command in the script. The timeline takes the branches to it."""
        line = self.staged.line_of(address) if self.staged else None
        if (
            self._is_pointing
            or not (self.staged and line)
            or command_of(self.session.project, address) is None
        ):
            return
        if self._is_stale or not (self.timeline and self.timeline.clip_at(line)):
            for depth, (number, key) in enumerate(line.path):
                self.choose_branch(self.staged.address(ScriptLine(line.path[:depth], number)), key)
        self.selected = self._pointed_out = line
        self.picked, self.previewing, self._seeks_selected_end = None, False, False
        self._seek_selected()
        self.changed()

    def choose_branch(self, address: Address, key: str) -> None:
        """Which block of that command the timeline should follow."""
        if self.staged:
            self._assume(replace(self.staged, branches=FrozenMap({**self.staged.branches, address: key})))

    def place_party(self, cell: OrderedPair | None) -> None:
        """Where it stands at first. None for where it would set the script off."""
        if self.staged:
            self._assume(replace(self.staged, party_at=cell))

    def preview(self, on: bool) -> None:
        """Has the playhead run on by itself, from the beginning if it is at the end."""
        if on and self.timeline and (self.selected or self.tick >= self.timeline.length):
            self.scrub(0)
        self.previewing = on
        self.changed()

    def _assume(self, staged: Staged) -> None:
        if staged != self.staged:
            self.staged = staged
            self._start_over()

    def _start_over(self) -> None:
        self._is_stale, self._recorder = self.staged is not None, None
        self.changed()

    def _show(self, timeline: CutsceneTimeline | None, refusal: str = "") -> None:
        if timeline and self.timeline:  # the tracks keep their places, and so their colours
            known = {key: timeline.movers[key] for key in self.timeline.movers if key in timeline.movers}
            timeline.movers = known | timeline.movers
        self.timeline, self.refusal = timeline, refusal
        self._is_stale, self._recorder = False, None
        self.tick = min(self.tick, timeline.length) if timeline else 0
        self._seek_selected()
        self.changed()

    def _seek_selected(self) -> None:
        if self._is_stale or self._seeks_selected_end is None:
            return
        at_its_end, self._seeks_selected_end = self._seeks_selected_end, None
        clip = self.selected_clip
        if not (clip and self.timeline):
            return
        if not at_its_end:
            self._seek_clip(clip)
            return
        group = group_around(block_at(self.script, clip.line) or (), clip.line.number)
        lines = [ScriptLine(clip.line.path, number) for number in group]
        ends = [each.end for each in self.timeline.clips if each.line in lines and each.start == clip.start]
        self._seek(max(ends, default=clip.end))

    def _seek_clip(self, clip: Clip) -> None:
        """One that begins in the tick of a transfer is first seen in the next."""
        assert self.timeline
        is_elsewhere = self.timeline.state_at(clip.start).party().map_id != clip.map_id
        self._seek(clip.start + is_elsewhere)

    def _seek(self, tick: int) -> None:
        if not (self.timeline and self.staged):
            return
        self.tick = max(0, min(self.timeline.length, tick))
        session, map_id = self.session, self.timeline.state_at(self.tick).party().map_id
        if map_id != session.view.map_id and map_id in session.project.maps:
            selection = session.selection
            if map_id == self.staged.map_id and self.staged.source not in session.project.events:
                selection = replace(
                    selection, subject=OnMap(map_id, self.staged.source), page=self.staged.page
                )
            session.update(view=replace(session.view, map_id=map_id), selection=selection)
            session.requests.reveal.emit(self.timeline.state_at(self.tick).party().current_location)
        session.notices.announce(StageChange.PLAYHEAD)

    def _point_out(self, line: ScriptLine, to_edit: bool = False) -> None:
        if self.staged:
            self._pointed_out, self._is_pointing = line, True
            try:
                self.session.requests.show_command.emit(self.staged.address(line), to_edit)
            finally:
                self._is_pointing = False

    def _forget(self) -> None:
        self._take_up(None)
        self._last, self._project = None, self.session.project

    def _follow_session(self) -> None:
        session = self.session
        before, self._project = self._project, session.project
        self._while_open.active = self.is_open
        if self._last and before is not session.project:
            self._last = _followed(self._last, before, session.project)
        wanted = self._wanted()
        if not (wanted and self.staged) or _script_of(wanted) != _script_of(self.staged):
            self._take_up(wanted)
        elif before is not session.project:
            address = self.selected and follow(wanted.address(self.selected), before, session.project)
            self.selected = wanted.line_of(address)
            self.staged = _followed(wanted, before, session.project)
            self._start_over()
        else:
            self._assume(self._with_story(wanted))

    def _wanted(self) -> Staged | None:
        """The selected event's script or, with none selected, the one that is staged, if it still exists."""
        session, staged = self.session, self.staged
        if not self.is_open:
            return None
        thing = thing_of(session.project, session.selection.subject)
        if isinstance(thing, Placement | CellEvent):
            chosen = Staged(
                thing.id, min(session.selection.page, len(thing.pages) - 1), session.current_map.id
            )
            return staged if staged and _script_of(staged) == _script_of(chosen) else chosen
        if staged and staged.map_id in session.project.maps:
            return staged if staged.page < len(scripts_of(session.project, staged.source)) else None
        return None

    def _with_story(self, staged: Staged) -> Staged:
        overlays = self.session.overlays
        supposed = overlays.supposed if overlays.switches else FrozenMap()
        return replace(staged, supposed=supposed, starting_state=Playback.of(self.session).starting_state)

    def _take_up(self, staged: Staged | None) -> None:
        if staged is None and self.staged is None:
            return
        last, self._last = self._last, self.staged
        if staged and last and _script_of(last) == _script_of(staged):
            staged = last
        self.staged = staged and self._with_story(staged)
        self.timeline, self.refusal, self.tick, self.previewing = None, "", 0, False
        self.selected = self._pointed_out = self._seeks_selected_end = None
        self._start_over()


def _script_of(staged: Staged) -> tuple[str, int, str]:
    return staged.source, staged.page, staged.map_id


def _followed(staged: Staged, before: Project, after: Project) -> Staged:
    """Its chosen branches stay with their commands."""
    moved = {follow(address, before, after): key for address, key in staged.branches.items()}
    return replace(staged, branches=FrozenMap({address: key for address, key in moved.items() if address}))
