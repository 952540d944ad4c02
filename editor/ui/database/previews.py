"""What stands beside a record's form: how it looks or sounds, and where it is used."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from PyQt6.QtCore import QTimer
from PyQt6.QtWidgets import QLineEdit, QWidget

from editor.analysis.finding.usage import Sought, as_sought, find_uses
from editor.analysis.texts import Standing, player_texts, standings
from editor.document.edits.subjects import InTable
from editor.render.figures import record_image
from editor.ui.common.layouts import STRETCH, column, holding, row
from editor.ui.common.widgets import icon_button, label, push_button
from editor.ui.database.focus import Focus
from editor.ui.database.growth import GrowthPreview
from editor.ui.database.scenes import SAMPLE, battle_scene, dialogue_scene, title_scene
from editor.ui.database.viewers import PictureViewer, SceneViewer, WalkViewer
from editor.ui.media.listening import hush, listen
from editor.ui.uses.hit_tree import HitTree
from editor.ui.uses.questions import replace_throughout
from engine.model.actors import Sprite, Vehicle
from engine.model.characters import Character
from engine.model.enemies import EncounterTable, Enemy, Troop
from engine.model.frozen import Record
from engine.model.languages import Language
from engine.model.media import Font, Picture, Sound, WindowSkin
from engine.model.project import Project, Settings
from engine.player.qt.signals import Signal
from engine.scene.draw import DrawList

_PAUSE_MS = 300


def with_in_use(project: Project, record: Record | None) -> Project:
    """With this font or window skin as the game's."""
    settings = project.settings
    if isinstance(record, Font) and settings.font != record.id:
        return project.with_settings(font=record.id)
    if isinstance(record, Picture) and record.role == "window_skin" and settings.skin.picture != record.id:
        return project.with_settings(skin=settings.skin.evolve(picture=record.id))
    return project


class Previews(QWidget):
    hit_chosen = Signal(object)

    def __init__(self, focus: Focus, test: Callable[[], object], simulate: Callable[[], object]) -> None:
        super().__init__()
        self._focus, self._workspace = focus, focus.workspace
        self.growth, self.walk = GrowthPreview(), WalkViewer()
        self.picture, self.scene = PictureViewer(), SceneViewer()
        self.sample = QLineEdit()
        self.sample.setPlaceholderText("Type a line to try")
        self.sample.setAccessibleName("Sample text")
        self.sample.textChanged.connect(self._refresh)
        self.note, self.silence = label(role="muted", wrap=True), label(role="error", wrap=True)
        self._battle = holding(
            row(
                push_button("Test this battle", test, "mdi6.play", tip="Plays it in the playtest pane."),
                push_button(
                    "Simulate",
                    simulate,
                    "mdi6.chart-bar",
                    tip="The computer plays both sides many times, and plots how it went.",
                ),
            )
        )
        self._play = holding(
            row(
                push_button("Play or stop", self._listen, "mdi6.play-pause", tip="Lets you hear it."), STRETCH
            )
        )
        self._adopt = holding(
            row(
                push_button(
                    "Use in the game", self._use, "mdi6.check", tip="Chooses it in the game's settings."
                ),
                STRETCH,
            )
        )
        self.uses = HitTree("Uses", narrow=True)
        self.uses.when_empty = "Nothing uses it yet."
        self.uses.chosen.connect(self.hit_chosen)
        listing = icon_button("mdi6.link-variant", "Find uses, under the map (Ctrl+U)", self.find_uses)
        replacing = icon_button("mdi6.find-replace", "Replace it with another…", self._replace)
        heading = row(label("Uses", "group"), listing, replacing, spacing=0)
        heading.setStretch(0, 1)
        self._used_by = holding(column(heading, self.uses))
        self._parts = (
            *(self.walk, self.growth, self.picture, self.scene, self.sample),
            *(self._battle, self._play, self._adopt, self.silence, self.note),
        )
        layout = column(*self._parts, self._used_by, spacing=6)
        layout.setStretchFactor(self._used_by, 100)
        layout.addStretch(1)
        self.setLayout(layout)
        self._workspace.watch(lambda: (focus.subject, id(focus.project)), self._refresh)
        self._workspace.watch(lambda: focus.subject, partial(hush, self._workspace))
        # Typing is followed only once it pauses: a large project has many references.
        self._pause = QTimer(self)
        self._pause.setSingleShot(True)
        self._pause.timeout.connect(self._list_uses)
        self._workspace.watch(lambda: id(focus.project), self._outdate_uses)
        self._workspace.watch(
            lambda: (focus.subject, len(self._workspace.document.history.done)), self._list_uses
        )

    def _refresh(self) -> None:
        shown = self._fill(self._workspace.project, self._focus.record)
        for part in sorted(self._parts, key=lambda part: part in shown):
            part.setVisible(part in shown)

    def _fill(self, project: Project, record: Record | None) -> list[QWidget]:
        """Returns the parts that have something to show."""
        match record:
            case Character():
                self.growth.show_character(project, record)
                return [*self._walking(project.sprites.get(record.sprite or ""), 60), self.growth]
            case Vehicle():
                return self._walking(project.sprites.get(record.sprite or ""), 110)
            case Sprite():
                return self._walking(record, 200)
            case Enemy() | Troop():
                return [self._staged(partial(battle_scene, project, record)), self._battle]
            case EncounterTable():
                return [self._noting(_odds(project, record))]
            case Settings():
                return [self._staged(partial(title_scene, project))]
            case Sound():
                return [self._play, self._noting(_file_note(project, record.path))]
            case Font():
                letters = sum(record.widths[1::3]) - sum(record.widths[::3]) + len(record.widths) // 3
                note = f"{letters:,} characters. {_file_note(project, record.path)}"
                return [*self._speaking(project, record), self._noting(note)]
            case WindowSkin() | Picture(role="window_skin"):
                return self._speaking(project, record)
            case Picture():
                content = project.assets.get(record.art_path)
                self.picture.show_image(record_image(record, content, 1280))
                note = "{} × {} pixels. ".format(*record.size_in(content)) * bool(content)
                spoken = self._speaking(project, record, record.id)[:1] if record.role == "portrait" else []
                return [self.picture, *spoken, self._noting(note + _file_note(project, record.art_path))]
            case Language():
                counts = Counter(line.standing for line in standings(player_texts(project), record))
                note = (
                    "Texts: "
                    + ", ".join(f"{counts[each]:,} {each}" for each in Standing if counts[each])
                    + ".\nExport its PO file, translate that, and import it."
                )
                font = project.fonts.get(record.font or "")
                return [*self._speaking(with_in_use(project, font), record), self._noting(note)]
        return []

    def _walking(self, sprite: Sprite | None, height: int) -> list[QWidget]:
        if sprite:
            self.walk.show_sprite(sprite, self._workspace.project.assets, height)
        return [self.walk] if sprite else []

    def _staged(self, draw: Callable[[int], DrawList]) -> QWidget:
        self.scene.show_scene(draw, self._workspace.project.assets)
        return self.scene

    def _speaking(self, project: Project, record: Record, portrait: str | None = None) -> list[QWidget]:
        using, text = with_in_use(project, record), self.sample.text() or SAMPLE
        scene = self._staged(lambda scale: dialogue_scene(using, text, scale, portrait))
        return [scene, self.sample, *([self._adopt] if using is not project else [])]

    def _noting(self, text: str) -> QWidget:
        self.note.setText(text)
        return self.note

    def _use(self) -> None:
        if isinstance(record := self._focus.record, Font | Picture):
            self._workspace.document.commit(
                f"Use {record.name}", with_in_use(self._workspace.project, record)
            )

    def _listen(self) -> None:
        if isinstance(sound := self._focus.record, Sound):
            self.silence.setText(listen(self._workspace, sound))
            self.silence.setVisible(bool(self.silence.text()))

    @property
    def _sought(self) -> Sought | None:
        return as_sought(self._workspace.project, self._focus.subject)

    def find_uses(self) -> None:
        if self._sought:
            self._workspace.sought.emit(self._sought)

    def _replace(self) -> None:
        if isinstance(sought := self._sought, InTable):
            replace_throughout(self, self._workspace, sought)

    def _outdate_uses(self) -> None:
        if self.isVisible():
            self._pause.start(_PAUSE_MS)

    def _list_uses(self) -> None:
        self._pause.stop()
        sought = self._sought
        self._used_by.setVisible(sought is not None)
        self.uses.show_hits(find_uses(self._workspace.project, sought) if sought else [])


def _file_note(project: Project, path: str) -> str:
    content = project.assets.get(path)
    return f"{path} is missing." if content is None else f"{path}, {-(-len(content) // 1024):,} KiB."


def _odds(project: Project, table: EncounterTable) -> str:
    met = [(project.troops[e.troop].label, e.weight) for e in table.troops if e.troop in project.troops]
    if not (total := sum(weight for _, weight in met)):
        return "Nothing is met yet. Add a troop to the table."
    lines = (f"{weight / total:.0%}  {name}" for name, weight in met)
    return "\n".join((f"A battle about every {table.steps} steps:", *lines))
