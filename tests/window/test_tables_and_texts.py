import openpyxl
import polib

from tests.window.test_importing import drop, reading


def rows(tree):
    groups = map(tree.topLevelItem, range(tree.topLevelItemCount()))
    items = [item for group in groups for item in (group, *map(group.child, range(group.childCount())))]
    return [" ".join(filter(None, map(item.text, range(5)))) for item in items]


def choosing(designer, name):
    def answer(dialog):
        designer.click_row(dialog.rows, name)
        designer.click_button(dialog, "Export…")

    return answer


def test_a_table_goes_out_and_comes_back_with_a_preview_as_one_step(designer, tmp_path):
    file, before = tmp_path / "heroes.xlsx", designer.project
    with designer.answering(choosing(designer, "Characters"), designer.entering(tmp_path / "heroes")):
        designer.menu("File", "Export a table…")
    book = openpyxl.load_workbook(file)
    heading = next(cell for cell in book["Characters"][1] if cell.value == "Maximum HP")
    heading.offset(row=1).value = 45
    book["Characters"].append(["<b>Cy</b>", "Doll"])
    book.save(file)

    def preview(dialog):
        assert rows(dialog.tree) == [
            *("Changed (1)", "Ada Maximum HP 20 → 45"),
            *("Added (1)", "<b>Cy</b> Sprite Doll"),
            *("Unchanged (1)", "Bo"),
        ]
        designer.click_button(dialog, "Import")

    with designer.answering(designer.entering(file), designer.clicking("Cancel")):
        designer.menu("File", "Import tables…")
    assert designer.project is before
    with designer.answering(designer.entering(file), preview):
        designer.menu("File", "Import tables…")
    assert (designer.project.characters["ada"].maximum_hp, len(designer.project.characters)) == (45, 3)
    designer.press("Ctrl+Z")
    assert designer.project is before


def test_a_dropped_table_with_a_fault_changes_nothing(designer, tmp_path):
    before = designer.project
    (tmp_path / "characters.csv").write_text("Name;Maximum HP\nBo;12\nAda;lots\n")
    with designer.answering(reading(designer, "row 3, column “Maximum HP”: “lots” is not a number")):
        drop(designer, tmp_path / "characters.csv")
    assert designer.project is before


def test_all_tables_go_out_as_one_workbook(designer, tmp_path):
    with designer.answering(designer.entering(tmp_path / "all")):
        designer.menu("File", "Export all tables…")
    book = openpyxl.load_workbook(tmp_path / "all.xlsx")
    assert ([cell.value for cell in book["Characters"]["A"]], "Items" in book) == (
        ["Name", "Ada", "Bo"],
        True,
    )


def test_a_file_in_a_code_page_is_shown_in_each_reading_to_choose_from(designer, tmp_path):
    (tmp_path / "items.csv").write_bytes("Name;Price\nŁuk;12\n".encode("cp1250"))

    def choose(dialog):
        designer.click_row(dialog.rows, "Łuk")
        designer.click_button(dialog, "Read it so")

    with designer.answering(choose, designer.clicking("Import")):
        drop(designer, tmp_path / "items.csv")
    assert "Łuk" in [item.name for item in designer.project.items.values()]


def test_a_template_comes_back_as_a_language_that_can_go_out_again(designer, tmp_path):
    with designer.answering(choosing(designer, "A template"), designer.entering(tmp_path / "game.pot")):
        designer.menu("File", "Export texts to translate…")
    catalogue = polib.pofile(str(tmp_path / "game.pot"))
    catalogue.find("New game").msgstr = "Neues Spiel"
    catalogue.append(polib.POEntry(msgctxt="gone", msgid="Boo", msgstr="Buh"))
    catalogue.save(str(tmp_path / "de.po"))

    def confirm(dialog):
        assert dialog.counts.text() == f"1 translated, 0 stale, {len(catalogue) - 2} untranslated, 1 unknown"
        assert ("“Boo”" in dialog.notes.toPlainText(), dialog.name.text()) == (True, "Deutsch")
        designer.click_button(dialog, "Import")

    with designer.answering(designer.entering(tmp_path / "de.po"), confirm):
        designer.menu("File", "Import translations…")
    with designer.answering(choosing(designer, "Deutsch"), designer.entering(tmp_path / "again.po")):
        designer.menu("File", "Export texts to translate…")
    again = polib.pofile(str(tmp_path / "again.po"))
    assert (again.metadata["Language"], again.find("New game").msgstr) == ("de", "Neues Spiel")
    designer.press("Ctrl+Z")
    assert not designer.project.languages


def test_a_language_that_the_game_has_cannot_be_imported_as_a_new_one(designer, tmp_path):
    (tmp_path / "de.po").write_text('msgid "New game"\nmsgstr "Neues Spiel"\n')
    with designer.answering(designer.clicking("Import")):
        drop(designer, tmp_path / "de.po")

    def try_a_new_one(dialog):
        designer.choose(dialog.into, "A new language")
        assert (dialog.ok.isEnabled(), "already has this language" in dialog.problem.text()) == (False, True)
        designer.click_button(dialog, "Cancel")

    with designer.answering(try_a_new_one):
        drop(designer, tmp_path / "de.po")
    assert list(designer.project.languages) == ["de"]
