"""What the Database window shows beside an animation: the preview, its controls and the timeline."""

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QCheckBox, QComboBox, QScrollArea, QWidget

from editor.document.edits.record_edits import by_name
from editor.session.session import Session
from editor.ui.database.animation_timeline import AnimationTimeline
from editor.ui.database.animation_viewer import AnimationViewer
from editor.ui.media.listening import Listening
from editor.ui.widgets.controls import with_help
from editor.ui.widgets.layouts import Grow, column, row
from engine.model.animations import Animation, AnimationSound
from engine.model.project import Project
from engine.state.entities import TICKS_PER_SECOND

_TALLEST_TIMELINE = 204


class AnimationPanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._shown: tuple[Project, Animation] | None = None
        self.viewer, self.timeline = AnimationViewer(), AnimationTimeline()
        self.playing = with_help(QCheckBox("Play"), "Plays it over and over.")
        self.heard = with_help(QCheckBox("Sound"), "Plays its sounds too.")
        self.target = with_help(QComboBox(), "Whom the preview plays it on.", "Target")
        self.target.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.playing.setChecked(True)
        self._scroller = QScrollArea()
        self._scroller.setWidget(self.timeline)
        self._scroller.setWidgetResizable(True)
        self._scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        controls = row(self.playing, self.heard, Grow(self.target), spacing=8)
        self.setLayout(column(self.viewer, controls, self._scroller, spacing=6))
        self.playing.toggled.connect(self.viewer.set_playing)
        self.target.activated.connect(self._aim)
        self.viewer.aged.connect(lambda age: self.timeline.show_moment(age / TICKS_PER_SECOND))
        self.viewer.sounded.connect(self._play_sound)
        self.timeline.scrubbed.connect(self._look_at)
        self.timeline.edited.connect(lambda new, gesture: session.put(f"Retime {new.label}", new, gesture))

    def show_animation(self, project: Project, animation: Animation) -> None:
        if not self._shown or self._shown[0].enemies is not project.enemies:
            chosen = self.target.currentData()
            self.target.clear()
            self.target.addItem("On the leader, on a map", None)
            for enemy in sorted(project.enemies.values(), key=by_name):
                self.target.addItem(f"On {enemy.label}", enemy.id)
            self.target.setCurrentIndex(max(0, self.target.findData(chosen)))
        self._shown = project, animation
        self.timeline.show_animation(project, animation)
        self._scroller.setFixedHeight(min(_TALLEST_TIMELINE, self.timeline.minimumHeight() + 4))
        self._aim()

    def _aim(self) -> None:
        if self._shown:
            self.viewer.show_animation(*self._shown, self.target.currentData())

    def _look_at(self, seconds: float) -> None:
        self.playing.setChecked(False)
        self.viewer.show_age(round(seconds * TICKS_PER_SECOND))

    def _play_sound(self, part: AnimationSound) -> None:
        if self.heard.isChecked() and (sound := self._session.project.sounds.get(part.sound)):
            listening = Listening.of(self._session)
            listening.stop()
            listening.toggle(sound, part.mix)
