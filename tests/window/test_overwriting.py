import pytest
from PyQt6.QtCore import Qt
from PyQt6.QtTest import QTest

from tests.window.test_tables_and_texts import choosing


def bundling(designer, folder):
    def answer(dialog):
        dialog.targets["bundle"].click()
        designer.entering(folder)(dialog)

    return answer


@pytest.mark.parametrize("kind", ["Tiled", "table", "texts", "bundle"])
def test_an_export_asks_only_before_it_replaces_an_edited_file(designer, tmp_path, kind):
    (out := tmp_path / "out").mkdir()
    entry, name, answers, afterwards = {
        "Tiled": ("Export for Tiled…", "here.tmx", [designer.entering(out)], []),
        "table": (
            "Export a table…",
            "a.csv",
            [choosing(designer, "Characters"), designer.entering(out / "a.csv")],
            [],
        ),
        "texts": (
            "Export texts to translate…",
            "a.pot",
            [choosing(designer, "A template"), designer.entering(out / "a.pot")],
            [],
        ),
        "bundle": (
            "Export the game…",
            "Test.twgame",
            [bundling(designer, out)],
            [designer.clicking("Close")],
        ),
    }[kind]

    def export(*more):
        with designer.answering(*answers, *more):
            designer.menu("File", entry)
        return (out / name).read_bytes()

    content = export(*afterwards)
    assert export(*afterwards) == content
    (out / name).write_bytes(b"edited")
    assert export(lambda question: QTest.keyClick(question, Qt.Key.Key_Return)) == b"edited"
    assert export(designer.clicking("Replace", saying=f"{name} was changed"), *afterwards) == content
