"""Sweeps over all screens: names for screen readers, help, advice when empty, and names shown as typed."""

import pytest
from PyQt6.QtGui import QAction
from PyQt6.QtWidgets import QLabel, QListWidget, QPushButton, QSpinBox, QVBoxLayout, QWidget

from editor.document.document import Document
from editor.shipped_projects import sample_folders
from editor.ui.map_editor.actions import toggle_world_view
from engine.model.frozen import rebuilt
from engine.model.project import TABLES, Project
from engine.model.settings import Settings
from engine.storage.folder import load_folder
from tests.window import tour
from tests.window.audits import AWKWARD, faults_in, is_blank, texts_shown


def awkwardly_named(project):
    def rename(record):
        fields = {"name", "folder", "description", "language_name"} & type(record).model_fields.keys()
        return record.evolve(**dict.fromkeys(fields, AWKWARD)) if fields else record

    records = (rebuilt(record, rename) for kind in TABLES for record in project.all_of(kind).values())
    return project.put(*records).evolve(settings=rebuilt(project.settings, rename))


@pytest.fixture
def awkward(launch):
    """At work on the largest sample, in which everything has the same awkward name."""
    designer = launch()
    sample = max(map(load_folder, sample_folders()), key=lambda project: len(project.maps))
    designer.session.open(Document(awkwardly_named(sample)))
    return designer


def faults_on(designer, *tours):
    faults = {}
    for screens in tours:
        for title, root in screens(designer):
            designer.settle()
            faults = dict.fromkeys(faults_in(root), title) | faults
    return "\n".join(f"{title}: {fault}" for fault, title in sorted(faults.items()))


@pytest.mark.parametrize(
    "screens", [tour.main_window, tour.playtest, tour.database, tour.forms, tour.menus_of_forms, tour.manual]
)
def test_every_screen_is_named_explained_and_shows_names_as_typed(awkward, screens):
    assert AWKWARD in awkward.window.windowTitle()
    faults = faults_on(awkward, screens)
    assert not faults, faults


def test_so_is_every_dialog(awkward, tmp_path):
    def dialogs(designer):
        for make in tour.dialog_makers(designer, tmp_path, AWKWARD):
            (dialog := make()).show()
            yield dialog.windowTitle(), dialog
            dialog.hide()
            dialog.deleteLater()

    faults = faults_on(awkward, dialogs)
    assert not faults, faults


def test_with_nothing_in_the_project_every_panel_says_what_to_do(launch):
    designer = launch()
    assert not faults_in(designer.window)
    designer.session.open(Document(Project(settings=Settings(name="Nothing"))))
    faults = faults_on(designer, tour.main_window, tour.database)
    assert not faults, faults
    bench, blank = designer.bench, []
    for title in bench.panels.keys() - {"Playtest", "Debugger"}:
        bench.panels[title].bring_up()
        designer.settle()
        blank += [title] * is_blank(bench.panels[title].content)
    assert not blank
    assert not is_blank(designer.canvas.surface)
    toggle_world_view(designer.session)
    assert not is_blank(bench.world)


def _with_a_secret_key():
    widget = QWidget()
    widget.addAction(QAction("Go", widget, shortcut="F2"))
    return widget


@pytest.mark.parametrize(
    ("make", "fault"),
    [
        (lambda: QSpinBox(toolTip="Help"), "has no name"),
        (lambda: QSpinBox(accessibleName="Size"), "has no help"),
        (_with_a_secret_key, "leaves F2 out"),
        (lambda: QListWidget(accessibleName="Things"), "is empty"),
        (lambda: QLabel(AWKWARD), "as zq & y"),
        (lambda: QWidget(toolTip=AWKWARD), "as zq & y"),
        (lambda: QPushButton(AWKWARD, toolTip="Help"), "as <b>zq</b>  y"),
    ],
)
def test_each_audit_finds_its_fault(qtbot, make, fault):
    qtbot.addWidget(root := QWidget())
    QVBoxLayout(root).addWidget(make())
    root.show()
    (found,) = faults_in(root)
    assert fault in found


def test_messages_and_questions_show_names_as_typed(designer):
    def look(dialog):
        assert any(
            AWKWARD in text for each in (dialog, *dialog.findChildren(QWidget)) for text in texts_shown(each)
        )
        assert not [fault for fault in faults_in(dialog) if AWKWARD in fault and " shows " in fault]
        designer.press("Esc")

    prompts = designer.session.prompts
    with designer.answering(*[look] * 4):
        prompts.show_error(AWKWARD, AWKWARD)
        prompts.ask(AWKWARD, AWKWARD, f"Delete {AWKWARD}")
        prompts.ask_name(AWKWARD)
        prompts.ask_choice("Move", AWKWARD, [AWKWARD])
