"""Files that change under the editor, conflicts and damaged files."""

from PyQt6.QtWidgets import QLabel

from editor.ui.project.actions import open_path
from editor.ui.teamwork import disk_watch
from engine import load
from tests.kingdom import kingdom
from tests.team import Repository, painted
from tests.worlds import TILES, as_text, place

BASE = kingdom("@...", "....")


def opened(launch, root):
    designer = launch()
    open_path(designer.window.session, root)
    designer.settle()
    return designer


def test_a_checkout_reloads_and_meets_unsaved_edits(launch, tmp_path, qtbot):
    repository = Repository(tmp_path / "repository", BASE)
    repository.git("checkout", "-b", "theirs")
    repository.commit(lambda project: painted(project, "~", (1, 1), (2, 1), (3, 1)))
    repository.git("checkout", "main")
    designer = opened(launch, repository.root)
    designer.in_palette(place("#"))
    designer.on_map((0, 1), (1, 1), (2, 1))
    repository.git("checkout", "theirs")
    panel = designer.bench.conflicts
    qtbot.waitUntil(panel.isVisible)
    assert (as_text(designer.map)[1], panel.list.item(0).text()) == ("###~", "here › ground: 2 cells")
    assert designer.colour_at((1, 1)) != designer.colour_at((0, 1)) == TILES["#"][0]

    designer.press("R")
    designer.on_map((2, 0), (2, 1))
    designer.click_button(panel.other, "Take")
    designer.click_button(panel.ours, "Keep")
    assert (as_text(designer.map)[1], panel.list.count()) == ("##~~", 0)
    designer.press("Ctrl+Z", "Ctrl+S")
    assert len(load(repository.root).conflicts) == 1


def test_a_change_on_disk_waits_until_a_scroll_has_rested(launch, tmp_path, monkeypatch):
    monkeypatch.setattr(disk_watch, "LULL_MS", 60_000)
    repository = Repository(tmp_path / "repository", BASE)
    designer = opened(launch, repository.root)
    designer.canvas.setFocus()
    designer.press("Down")
    repository.commit(lambda project: painted(project, "~", (3, 1)))
    designer.settle()
    assert designer.window.disk_watch.timer.remainingTime() > 50_000
    assert as_text(designer.map)[1] == "...."
    designer.press("Ctrl+S")
    assert as_text(designer.map)[1] == "...~"


def test_saving_first_takes_in_what_has_just_changed(launch, tmp_path):
    repository = Repository(tmp_path / "repository", BASE)
    designer = opened(launch, repository.root)
    designer.in_palette(place("#"))
    designer.on_map((0, 1))
    repository.commit(lambda project: painted(project, "~", (3, 1)))
    designer.press("Ctrl+S")
    assert as_text(load(repository.root).maps["here"])[1] == "#..~"


def test_a_damaged_table_is_listed_and_comes_in_once_mended(launch, tmp_path, qtbot):
    repository = Repository(tmp_path / "repository", BASE, driver=False)
    (repository.root / "database/items/key.json").write_text('{"format": 1,\n"id": }')
    designer = opened(launch, repository.root)
    panel = designer.bench.conflicts
    qtbot.waitUntil(panel.isVisible)
    assert panel.advice.text().startswith("database/items/key.json, line 2, column 7: this is not valid JSON")
    repository.git("checkout", ".")
    qtbot.waitUntil(lambda: "key" in designer.project.items)
    assert (panel.list.count(), designer.session.document.modified) == (0, False)

    designer.menu("File", "Set up merging in git")
    assert "merge=tilewright" in (repository.root / ".gitattributes").read_text()


def merge_by_lines(repository):
    """Both paint in one row, which git alone cannot join."""
    merge = repository.merge(lambda p: painted(p, "#", (0, 1)), lambda p: painted(p, "~", (3, 1)))
    assert merge.returncode


def test_the_panel_merges_what_git_could_not(launch, tmp_path, qtbot):
    repository = Repository(tmp_path / "repository", BASE, driver=False)
    merge_by_lines(repository)
    designer = opened(launch, repository.root)
    panel = designer.bench.conflicts
    qtbot.waitUntil(panel.isVisible)
    designer.click_button(panel, "Merge both versions")
    assert (as_text(designer.project.maps["here"])[1], panel.list.count()) == ("#..~", 0)


def test_a_save_over_an_unmerged_file_names_the_way_out_which_keeps_all_three_edits(launch, tmp_path):
    repository = Repository(tmp_path / "repository", BASE, driver=False)
    designer = opened(launch, repository.root)
    designer.in_palette(place("#"))
    designer.on_map((2, 0))
    merge_by_lines(repository)
    with designer.answering(designer.clicking("Cancel", "Choose File › Set up merging in git")):
        designer.press("Ctrl+S")
    designer.menu("File", "Set up merging in git")
    designer.press("Ctrl+S")
    assert as_text(load(repository.root).maps["here"]) == ["..#.", "#..~"]


def test_markers_that_were_committed_are_not_said_to_be_merged(launch, tmp_path):
    repository = Repository(tmp_path / "repository", BASE, driver=False)
    merge_by_lines(repository)
    repository.commit()
    designer = opened(launch, repository.root)
    with designer.answering(designer.clicking("OK", "maps/here.json could not be merged")):
        designer.menu("File", "Set up merging in git")
    assert list(designer.session.document.damaged) == ["maps/here.json"]


def test_the_bar_shows_the_whole_of_what_to_do_next(designer):
    designer.window.resize(1100, 740)
    designer.settle()
    advice = "git now merges this project cell by cell. Commit .gitattributes; each teammate does this once."
    designer.session.notify(advice)
    designer.settle()
    hint = designer.bench.status.hint
    assert hint.fontMetrics().horizontalAdvance(advice) <= hint.contentsRect().width()


def test_a_damaged_file_stops_an_export_of_the_game(launch, tmp_path):
    repository = Repository(tmp_path / "repository", BASE, driver=False)
    (repository.root / "languages").mkdir(exist_ok=True)
    (repository.root / "languages/fr.json").write_text("{")
    designer = opened(launch, repository.root)

    def look(dialog):
        assert any("languages/fr.json cannot be read" in each.text() for each in dialog.findChildren(QLabel))
        assert not dialog.ok.isEnabled()
        dialog.reject()

    with designer.answering(look):
        designer.press("Ctrl+E")
