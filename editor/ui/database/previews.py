"""What stands beside a record's form: how it looks or sounds, and where it is used."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from PyQt6.QtWidgets import QLineEdit, QWidget

from editor.analysis.finding.usage import Sought, as_sought, find_uses
from editor.analysis.texts import TranslationStatus, player_texts, standings
from editor.document.edits.record_edits import by_name
from editor.document.edits.subjects import InTable, Subject
from editor.render.figures import record_image
from editor.session.deleting import replace_throughout
from editor.ui.database.animation_panel import AnimationPanel
from editor.ui.database.battle_page import battle_buttons
from editor.ui.database.scenes import (
    SAMPLE,
    battle_scene,
    dialogue_scene,
    party_menu_scene,
    quest_scene,
    title_scene,
)
from editor.ui.database.sound_preview import SoundPreview
from editor.ui.database.state import DatabaseState
from editor.ui.database.troop_stage import TroopStage
from editor.ui.database.viewers import PictureViewer, SceneViewer, WalkViewer
from editor.ui.hud.panel import HudPanel
from editor.ui.media.listening import Listening
from editor.ui.uses.hit_tree import HitTree
from editor.ui.widgets.controls import icon_button, label, number_box, push_button
from editor.ui.widgets.layouts import STRETCH, Grow, as_widget, column, row
from editor.ui.widgets.plots import BLUE, GREEN, ORANGE, PURPLE, RED, Curve, LinePlot
from editor.ui.widgets.pyqt import single_shot
from engine.model.actors import Sprite, Vehicle
from engine.model.animations import Animation
from engine.model.battle_look import BattleLook
from engine.model.characters import Character, CharacterClass
from engine.model.dialogue_style import DialogueSettings
from engine.model.enemies import EncounterTable, Enemy
from engine.model.fields import Kind
from engine.model.frozen import Record
from engine.model.hud import HudElement
from engine.model.languages import Language
from engine.model.limits import MAX_LEVEL
from engine.model.media import Font, Picture, Sound, WindowSkin
from engine.model.menu_entries import PartyMenu, TitleMenu
from engine.model.project import Project
from engine.model.quests import Quest
from engine.model.settings import Settings
from engine.model.statistics import STATISTICS, own_key
from engine.model.troops import Troop
from engine.player.qt.signals import Signal
from engine.scene.draw import DrawList
from engine.state.members import joined, other_statistics

_PAUSE_MS = 300


def with_in_use(project: Project, record: Record | None) -> Project:
    """With this font or window skin as the game's."""
    settings = project.settings
    if isinstance(record, Font) and settings.font != record.id:
        return project.with_settings(font=record.id)
    if isinstance(record, Picture) and record.role == "window_skin" and settings.skin.picture != record.id:
        return project.with_settings(skin=settings.skin.evolve(picture=record.id))
    return project


class GrowthPreview(QWidget):
    """A character's figures from the first level to the last."""

    def __init__(self) -> None:
        super().__init__()
        self._grown: list[Character] = []
        self._others: list[Curve] = []
        tip = "The level at which the plots give their figures."
        self.level = number_box("Level shown", 1, MAX_LEVEL, 1, tip)
        self.experience = label(role="muted")
        self.points, self.statistics = LinePlot("HP and MP by level"), LinePlot("Statistics by level")
        self.others = LinePlot("Other statistics by level")
        self.level.valueChanged.connect(self._plot)
        for plot in (self.points, self.statistics, self.others):
            plot.pointed.connect(self.level.setValue)
            plot.setMinimumHeight(170)
        heading = row(label("At level"), self.level, STRETCH, self.experience)
        self.setLayout(column(heading, self.points, self.statistics, self.others, spacing=6))

    def show_character(self, project: Project, character: Character) -> None:
        """Grown by the game's own rules, without equipment."""
        other = not self._grown or self._grown[0].id != character.id
        self._grown = [
            joined(project, character.swap(level=n, equipment=())) for n in range(1, MAX_LEVEL + 1)
        ]
        shown = sorted(
            (each for each in project.statistics.values() if each.role != "resource"), key=lambda s: s.name
        )
        rows = [other_statistics(project, each) for each in self._grown]
        self._others = [
            Curve(each.label, ink, [figures[own_key(each.id)] for figures in rows])
            for each, ink in zip(shown, (RED, BLUE, PURPLE, ORANGE), strict=False)
        ]
        self.others.setVisible(bool(shown))
        if other:
            self.level.setValue(character.level)
        self._plot()

    def _plot(self) -> None:
        grown, level = self._grown, self.level.value()
        self.experience.setText(f"{grown[level - 1].experience:,} experience")
        hp, mp = [each.maximum_hp for each in grown], [each.maximum_mp for each in grown]
        self.points.show_curves([Curve("HP", GREEN, hp), Curve("MP", BLUE, mp)], level)
        curves = [
            Curve(name.capitalize(), ink, [getattr(each.statistics, name) for each in grown])
            for name, ink in zip(STATISTICS, (RED, BLUE, PURPLE, ORANGE), strict=True)
        ]
        self.statistics.show_curves(curves, level)
        self.others.show_curves(self._others, level)


class Previews(QWidget):
    hit_chosen = Signal(object)

    def __init__(self, state: DatabaseState, test: Callable[[], object], plot: Callable[[], object]) -> None:
        super().__init__()
        self._state, self._session = state, state.session
        self.growth, self.walk = GrowthPreview(), WalkViewer()
        self.picture, self.scene = PictureViewer(), SceneViewer()
        self.hud = HudPanel(self._session, state.show)
        self.animation = AnimationPanel(self._session)
        self.troop = TroopStage(self._session)
        self.sample = QLineEdit()
        self.sample.setPlaceholderText("Type a line to try")
        self.sample.setAccessibleName("Sample text")
        self.sample.textChanged.connect(self._refresh)
        self.note = label(role="muted", wrap=True)
        self._battle = as_widget(row(*battle_buttons(test, plot, "Simulate")))
        self.sound = SoundPreview(self._session)
        use = push_button("Use in the game", self._use, "mdi6.check", "Chooses it in the game's settings.")
        self._adopt = as_widget(row(use, STRETCH))
        self.uses = HitTree("Uses", narrow=True)
        self.uses.placeholder = "Nothing uses it yet."
        self.uses.chosen.connect(self.hit_chosen)
        listing = icon_button("mdi6.link-variant", "Find uses, under the map (Ctrl+U)", self.find_uses)
        replacing = icon_button("mdi6.find-replace", "Replace it with another…", self._replace)
        heading = row(Grow(label("Uses", "group")), listing, replacing, spacing=0)
        self._used_by = as_widget(column(heading, self.uses))
        self._parts = (
            *(self.walk, self.growth, self.picture, self.scene, self.animation, self.troop, self.sample),
            *(self._battle, self.sound, self._adopt, self.note),
        )
        self.setLayout(
            column(*self._parts, Grow(self.hud, 100), Grow(self._used_by, 100), STRETCH, spacing=6)
        )
        self._pause = single_shot(self, self._list_uses)
        self._subject: Subject | None = None
        self._steps_done = 0
        self._session.watch(self._follow, DatabaseState)

    def _follow(self) -> None:
        """The uses follow typing only once it pauses: a large project has many references."""
        subject, steps_done = self._state.subject, len(self._session.document.history.done)
        self._refresh()
        if subject != self._subject:
            Listening.of(self._session).stop()
        if subject and (subject, steps_done) == (self._subject, self._steps_done):
            self._pause.start(_PAUSE_MS)
        else:
            self._list_uses()
        self._subject, self._steps_done = subject, steps_done

    def _refresh(self) -> None:
        project, record = self._session.project, self._state.record
        is_hud = self._state.is_shown and self._state.category.kind is Kind.HUD
        if is_hud:
            self.hud.show_elements(project, record if isinstance(record, HudElement) else None)
        self.hud.setVisible(is_hud)
        shown = self._fill(project, record)
        for part in sorted(self._parts, key=lambda part: part in shown):
            part.setVisible(part in shown)

    def _fill(self, project: Project, record: Record | None) -> list[QWidget]:
        """Returns the parts that have something to show."""
        match record:
            case Character() | CharacterClass():
                return self._growing(project, record)
            case Vehicle():
                return self._walking(project.sprites.get(record.sprite or ""), 110)
            case Sprite():
                return self._walking(record, 200)
            case Animation():
                self.animation.show_animation(project, record)
                return [self.animation]
            case Enemy() | Troop() | BattleLook():
                return self._fighting(project, record)
            case EncounterTable():
                return [self._noting(_odds(project, record))]
            case PartyMenu():
                return [self._staged(partial(party_menu_scene, project))]
            case Settings() | TitleMenu():
                return [self._staged(partial(title_scene, project))]
            case Quest():
                return [self._staged(partial(quest_scene, project, record))]
            case Sound():
                self.sound.show_sound(record)
                return [self.sound, self._noting(_file_note(project, record.path))]
            case Font():
                letters = sum(record.widths[1::3]) - sum(record.widths[::3]) + len(record.widths) // 3
                note = f"{letters:,} characters. {_file_note(project, record.path)}"
                return [*self._speaking(project, record), self._noting(note)]
            case WindowSkin() | DialogueSettings() | Picture(role="window_skin"):
                return self._speaking(project, record)
            case Picture():
                return self._pictured(project, record)
            case Language():
                counts = Counter(line.standing for line in standings(player_texts(project), record))
                texts = ", ".join(f"{counts[each]:,} {each}" for each in TranslationStatus if counts[each])
                note = f"Texts: {texts}.\nExport its PO file, translate that, and import it."
                font = project.fonts.get(record.font or "")
                return [*self._speaking(with_in_use(project, font), record), self._noting(note)]
        return []

    def _fighting(self, project: Project, record: Enemy | Troop | BattleLook) -> list[QWidget]:
        if isinstance(record, Troop):
            self.troop.show_troop(project, record)
            return [self.troop, self._battle]
        if isinstance(record, Enemy):
            return [self._staged(partial(battle_scene, project, record)), self._battle]
        foes = min(project.troops.values(), key=by_name, default=Troop(id="none", name=""))
        return [self._staged(partial(battle_scene, project, foes))]

    def _pictured(self, project: Project, record: Picture) -> list[QWidget]:
        content = project.assets.get(record.art_path)
        self.picture.show_image(record_image(record, content, 1280))
        note = _file_note(project, record.art_path)
        if content:
            note = "{} × {} pixels. {}".format(*record.size_in(content), note)
        spoken = self._speaking(project, record, record.id)[:1] if record.role == "portrait" else []
        return [self.picture, *spoken, self._noting(note)]

    def _growing(self, project: Project, record: Character | CharacterClass) -> list[QWidget]:
        if isinstance(record, Character):
            self.growth.show_character(project, record)
            return [*self._walking(project.sprites.get(record.sprite or ""), 60), self.growth]
        member = Character(id=record.id, name=record.name, character_class=record.id)
        self.growth.show_character(project.put(member), member)
        return [self.growth]

    def _walking(self, sprite: Sprite | None, height: int) -> list[QWidget]:
        if sprite is None:
            return []
        self.walk.show_sprite(sprite, self._session.project.assets, height)
        return [self.walk]

    def _staged(self, draw: Callable[[int], DrawList]) -> QWidget:
        self.scene.show_scene(draw, self._session.project.assets)
        return self.scene

    def _speaking(self, project: Project, record: Record, portrait: str | None = None) -> list[QWidget]:
        using, text = with_in_use(project, record), self.sample.text() or SAMPLE
        scene = self._staged(lambda scale: dialogue_scene(using, text, scale, portrait))
        if using is project:
            return [scene, self.sample]
        return [scene, self.sample, self._adopt]

    def _noting(self, text: str) -> QWidget:
        self.note.setText(text)
        return self.note

    def _use(self) -> None:
        if isinstance(record := self._state.record, Font | Picture):
            self._session.document.commit(f"Use {record.name}", with_in_use(self._session.project, record))

    @property
    def _sought(self) -> Sought | None:
        if self._state.category.kind is Kind.HUD:  # nothing can refer to one
            return None
        return as_sought(self._session.project, self._state.subject)

    def find_uses(self) -> None:
        if self._sought:
            self._session.requests.find_uses.emit(self._sought)

    def _replace(self) -> None:
        if isinstance(sought := self._sought, InTable):
            replace_throughout(self._session, sought)

    def _list_uses(self) -> None:
        self._pause.stop()
        sought = self._sought
        self._used_by.setVisible(sought is not None)
        self.uses.show_hits(find_uses(self._session.project, sought) if sought else [])


def _file_note(project: Project, path: str) -> str:
    content = project.assets.get(path)
    return f"{path} is missing." if content is None else f"{path}, {-(-len(content) // 1024):,} KiB."


def _odds(project: Project, table: EncounterTable) -> str:
    met = [(project.troops[e.troop].label, e.weight) for e in table.troops if e.troop in project.troops]
    if not (total := sum(weight for _, weight in met)):
        return "Nothing is met yet. Add a troop to the table."
    lines = (f"{weight / total:.0%}  {name}" for name, weight in met)
    return "\n".join((f"A battle about every {table.steps} steps:", *lines))
