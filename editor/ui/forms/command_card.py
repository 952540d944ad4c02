"""The card that opens under a script's line, with its command's form."""

from functools import partial

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QAction, QKeySequence
from PyQt6.QtWidgets import QFrame

from editor.analysis.party_maps import Maps, PartyMaps, spawned_in, starting_maps
from editor.document.edits.command_edits import labels_in, with_arguments, with_jumps_following
from editor.document.edits.script_edits import Block, ScriptLine, command_at, commands_before, splice
from editor.screenplay.cast import Cast, CastMember, other_speakers, speaker_of
from editor.session.asserts import not_none
from editor.ui.forms.field import Edit, FieldSpec
from editor.ui.forms.nested_fields import help_of
from editor.ui.forms.picture_preview import PLACES_A_PICTURE, PicturePreview
from editor.ui.forms.preview import DialoguePreview
from editor.ui.forms.speaker_strip import SpeakerStrip
from editor.ui.widgets.controls import label
from editor.ui.widgets.layouts import column, scroll_to_point
from engine.commands.base import EventCommand
from engine.model.fields import Hint
from engine.model.scripts import Command
from engine.model.shapes import shapes
from engine.player.qt.signals import Signal


class CommandCard(QFrame):
    edited = Signal(object, object)  # a change to the whole script, and its gesture
    closed = Signal()  # by its key

    def __init__(self, spec: FieldSpec) -> None:
        super().__init__()
        self._spec, self._session = spec, spec.session
        self._script: Block = ()
        self.line: ScriptLine | None = None  # the one that is open
        self.is_new = False  # its command has just been added
        self.speakers = SpeakerStrip()
        self.speakers.chosen.connect(self._give_to)
        self.form = spec._replace(party_maps=self._party_maps, labels=lambda: labels_in(self._script)).nest()
        self.form.edited.connect(self._command_edited)
        self.preview = DialoguePreview()
        self.screen_preview = PicturePreview()
        self.screen_preview.edited.connect(self._command_edited)
        self._help = label(role="muted", wrap=True)
        self.setProperty("role", "card")
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        # Above the form, whose rows come and go during a drag on it.
        parts = self._help, self.screen_preview, self.form, self.speakers, self.preview
        self.setLayout(column(*parts, margin=6, spacing=6))
        close = QAction(self)
        close.setShortcut(QKeySequence("Ctrl+Return"))
        close.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        close.triggered.connect(self.closed)
        self.addAction(close)

    def show_script(self, script: Block) -> None:
        """Shows the command at `line`. If there is none, no line is open any more."""
        self._script = script
        command = self.line and command_at(script, self.line)
        if not isinstance(command, EventCommand):
            self.line = None
            return
        self._help.setText(help_of(type(command)))
        self.form.show_values([command])
        if any(shape.hinted(Hint.DIALOGUE) for shape in shapes(type(command)).values()):
            self.preview.show_command(self._session.project, command)
        else:
            self.preview.hide()
        if isinstance(command, PLACES_A_PICTURE):
            before = commands_before(script, not_none(self.line))
            self.screen_preview.show_command(self._session.project, before, command)
        else:
            self.screen_preview.hide()
        self.speakers.show_speakers(self._session.project, other_speakers(script, not_none(self.line)))

    def show_focused_field(self) -> None:
        """Scrolls to all of it, where Qt would show only its cursor."""
        field = self.focusWidget() or self
        scroll_to_point(field, field.rect().center(), field.height())

    def _party_maps(self) -> Maps:
        """When the open command runs. One that never does is offered everything."""
        project = self._session.project
        first = starting_maps(project, self._spec.source)
        if self.line:
            first = PartyMaps(project, self._script, first, spawned_in(project)).at(self.line)
        return first or None

    def _give_to(self, speaker: CastMember) -> None:
        self.is_new = False
        self.form.setFocus()
        self._command_edited(lambda old: old.evolve(speaker=speaker.name, portrait=speaker.portrait), None)

    def _with_portrait(self, old: Command, new: Command, line: ScriptLine) -> Command:
        """On a new line the portrait follows the name that is typed, until one is picked."""
        was, now = speaker_of(old), speaker_of(new)
        if not (self.is_new and was and now) or was == now:
            return new
        if was.portrait != now.portrait:
            self.is_new = False
            return new
        cast = Cast.at(self._session.project, self._spec.source, self._script, line, but=old)
        return new.evolve(portrait=cast.portraits.get(now.name))

    def _command_edited(self, change: Edit, gesture: object) -> None:
        def edited(script: Block, line: ScriptLine) -> Block:
            old = not_none(command_at(script, line))
            new = with_arguments(self._session.project, old, self._with_portrait(old, change(old), line))
            return with_jumps_following(splice(script, line, 1, new), old, new)

        if self.line:
            self.edited.emit(partial(edited, line=self.line), gesture)
