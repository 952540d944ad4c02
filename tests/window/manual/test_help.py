import pytest
from PyQt6.QtCore import QPoint, Qt
from PyQt6.QtGui import QTextCursor
from PyQt6.QtTest import QTest

from editor.ui.help.manual import pages
from tests.window.designer import LEFT, PLAIN


def shown(designer):
    designer.settle()
    return designer.window.help


def test_the_welcome_page_leads_to_the_tutorial(launch):
    designer = launch()
    designer.click(designer.window.welcome.tutorial)
    assert shown(designer).file == pages()["tutorial"].file
    designer.window.close()
    assert not shown(designer).isVisible()


@pytest.mark.parametrize(
    ("keys", "page"),
    [("F5", "painting"), ("F8", "events"), ("Ctrl+M", "maps"), ("Ctrl+R", "playtest"), ("F9", "database")],
)
def test_f1_opens_the_page_about_the_work_at_hand(designer, keys, page):
    designer.press(keys)
    designer.activate(designer.window.database or designer.window)
    designer.press("F1")
    assert shown(designer).file.stem == page


def test_a_link_leads_to_its_heading_and_back(designer):
    designer.menu("Help", "Coming from Tiled")
    window = shown(designer)
    page = window.page

    def place_of(words):
        found = page.document().find(words, 0, page.document().FindFlag.FindCaseSensitively)
        found.movePosition(QTextCursor.MoveOperation.Left)
        found.movePosition(QTextCursor.MoveOperation.Right)
        return found

    page.setTextCursor(place_of("prefab"))
    designer.click(page.viewport(), page.cursorRect().center())
    assert window.file.stem == "painting" and window.contents.currentItem().text() == "Painting"
    assert 0 <= page.cursorRect(place_of("Prefabs")).top() < 60
    designer.click_button(window, "Back (Alt+Left)")
    assert window.file.stem == "from-tiled"


def test_search_lists_the_pages_and_marks_the_words(designer):
    designer.press("F1")
    window = shown(designer)
    designer.replace_text(window.search, "MERGE driver")
    designer.press("Return")
    assert window.file.stem == "teams"
    assert [item.text() for item in window.contents.selectedItems()] == ["Working in a team"]
    assert {mark.cursor.selectedText().lower() for mark in window.page.extraSelections()} == {
        "merge",
        "driver",
    }
    designer.click_row(window.contents, "Command line")
    assert window.file.stem == "command-line"
    assert [item.text() for item in window.contents.selectedItems()] == ["Command line"]
    designer.replace_text(window.search, "xyzzy")
    assert window.contents.count() == 0


def test_pictures_shrink_with_the_window(designer):
    designer.press("F1")
    window = shown(designer)
    for width in (900, 700):
        window.resize(width, 500)
        designer.settle()
        assert window.page.horizontalScrollBar().maximum() == 0


def test_a_pinned_page_is_small_and_stays_on_top(designer):
    designer.menu("Help", "Tutorial")
    window = shown(designer)
    before = window.size()
    designer.click(window.pin)
    assert window.isVisible() and window.windowFlags() & Qt.WindowType.WindowStaysOnTopHint
    assert (window.width(), window.contents.isVisible()) == (330, False)
    designer.click(window.pin)
    assert (window.size(), window.contents.isVisible()) == (before, True)
    assert not window.windowFlags() & Qt.WindowType.WindowStaysOnTopHint


def test_a_pinned_page_takes_no_keys_and_works_while_a_dialog_is_open(designer):
    designer.menu("Help", "Tutorial")
    window = shown(designer)
    designer.click(window.pin)
    assert window.windowFlags() & Qt.WindowType.WindowDoesNotAcceptFocus
    bar = window.page.verticalScrollBar()

    def scroll(dialog):
        designer.settle()
        trough = bar.mapTo(window, QPoint(bar.width() // 2, bar.height() - 30))
        QTest.mouseClick(window.windowHandle(), LEFT, PLAIN, trough)
        dialog.reject()

    designer.activate(designer.window)
    with designer.answering(scroll):
        designer.press("Ctrl+N")
    assert bar.value() > 0 and window.isVisible() and not window.windowHandle().transientParent()


def test_pinning_and_unpinning_keep_the_place_on_the_page(designer):
    designer.menu("Help", "Tutorial")
    window = shown(designer)
    page = window.page

    def heading_top():
        return page.cursorRect(page.document().find("3. Lock a house")).top()

    page.verticalScrollBar().setValue(heading_top())
    for _ in range(2):
        designer.click(window.pin)
        designer.settle()
        assert 0 <= heading_top() < 60
