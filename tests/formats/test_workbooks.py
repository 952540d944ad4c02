import csv
import io
from datetime import date

import openpyxl
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from editor.cli.main import main
from editor.formats.shipping.archives import unzipped, zipped
from editor.formats.tables.changes import table_changes
from editor.formats.tables.columns import TABULAR
from editor.formats.tables.write import table_csv
from editor.formats.tables.write_workbook import workbook
from engine import FileError, load
from engine.model.fields import Kind
from engine.model.items import Item
from engine.model.project import TABLES
from engine.storage.folder import save_folder
from tests.formats.test_tables import GAME


def book_of(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return book


def bytes_of(book):
    book.save(content := io.BytesIO())
    return content.getvalue()


@pytest.fixture(scope="module")
def bring(tmp_path_factory):
    def changes(book, project=GAME):
        file = tmp_path_factory.mktemp("book") / "book.xlsx"
        file.write_bytes(book if isinstance(book, bytes) else bytes_of(book))
        return table_changes(project, [file])

    return changes


@pytest.mark.slow
def test_all_tables_come_back_unchanged_and_rebuild_an_emptied_database(bring, sample):
    content = workbook(sample, TABULAR)
    same = bring(content, sample)
    assert (same.project is sample, same.report.lines(), same.report.refused) == (True, [], [])
    assert len(same.unchanged) == sum(len(sample.all_of(kind)) for kind in TABULAR)
    rebuilt = bring(content, sample.evolve(**{TABLES[kind][0]: {} for kind in TABULAR}))
    assert (rebuilt.report.refused, workbook(rebuilt.project, TABULAR)) == ([], content)


def cell_under(sheet, heading, row):
    return sheet.cell(row, [cell.value for cell in sheet[1]].index(heading) + 1)


@pytest.mark.slow
@given(st.text("=+'0/1_x<&\n\x07é語😀", min_size=1, max_size=8).filter(lambda text: text == text.strip()))
@example("007")
@example("'007")
@example("=1+1")
@example("_x000D_")
def test_text_stays_text_and_numbers_are_numbers(bring, text):
    item = Item(id="odd-aaaaaa", name=text, description=text, price=1500)
    content = workbook(GAME.evolve(items={item.id: item}), [Kind.ITEM])
    sheet = openpyxl.load_workbook(io.BytesIO(content))["Items"]
    name, description, price = (cell_under(sheet, heading, 2) for heading in ("Name", "Description", "Price"))
    assert (name.data_type, description.data_type, name.number_format, price.value) == ("s", "s", "@", 1500)
    assert bring(content).project.items[item.id] == item


def test_an_exported_csv_file_that_was_saved_as_a_workbook_changes_nothing(bring):
    project = GAME.put(Item(id="odd", name="007", description="=1/2"))
    rows = csv.reader(io.StringIO(table_csv(project, Kind.ITEM).decode("utf-8-sig")))
    assert bring(book_of(items=rows), project).summary() == "0 added, 0 changed, 3 unchanged"


def test_a_text_too_long_for_a_cell_is_refused_and_not_cut():
    potion = GAME.items["potion"].swap(description="a" * 40_000)
    with pytest.raises(FileError, match=r"“Potion”, Description: .* 32,767 characters"):
        workbook(GAME.put(potion), [Kind.ITEM])


def test_numbers_are_taken_by_their_value_and_as_they_are_shown(bring):
    book = book_of(Sheet1=[["Name", "Price", "Amount", "Accuracy"], [7, 0.1 * 3 * 5000, 1.125, 0.55]])
    book["Sheet1"]["A2"].number_format, book["Sheet1"]["D2"].number_format = "000", "0%"
    (added,) = (outcome.record for outcome in bring(book).added)
    assert (added.name, added.price, added.effect.formula, added.effect.accuracy) == (
        "007",
        1500,
        "1.125",
        55,
    )


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        (date(2024, 1, 2), "has made a date"),
        ("#VALUE!", "error #VALUE!"),
        ("=A2", "formula has no result yet"),
    ],
)
def test_a_cell_that_holds_no_usable_value_is_a_fault(bring, value, cause):
    (fault,) = bring(book_of(Items=[["Name", "Description"], ["Potion", value]])).report.refused
    assert (fault.where, cause in fault.cause) == ("sheet “Items”, row 2, column “Description”", True)


def test_a_formula_gives_its_result_and_a_wrong_size_hides_no_row(bring):
    files = unzipped(bytes_of(book_of(Items=[["Name", "Price"], ["Potion", "=6*7"]])))
    sheet = files["xl/worksheets/sheet1.xml"].replace(b'ref="A1:B2"', b'ref="A1"')
    files["xl/worksheets/sheet1.xml"] = sheet.replace(b"<v />", b"<v>42</v>").replace(
        b"<v></v>", b"<v>42</v>"
    )
    assert bring(zipped(files)).project.items["potion"].price == 42


def test_merged_cells_give_their_value_to_each_row_and_clear_nothing(bring):
    rows = [["Name", "Kind", "Description"], ["ARMS"], ["Axe", "weapon"], ["Bow"], ["Potion"]]
    book = book_of(Items=rows)
    for cells in ("A2:C2", "B3:B4", "A5:C5"):
        book["Items"].merge_cells(cells)
    changes = bring(book)
    assert [(o.record.name, o.record.role) for o in changes.added] == [("Axe", "weapon"), ("Bow", "weapon")]
    assert changes.changed == []


def test_sheets_that_are_hidden_or_no_table_are_left_out_and_named(bring):
    book = book_of(Switches=[["Name"], ["Gate"]], Notes=[["To do"]], Old=[["Name", "Price"], ["Potion", 1]])
    book["Old"].sheet_state = "hidden"
    changes = bring(book)
    assert ([(o.kind, o.record.name) for o in changes.added], changes.changed) == (
        [(Kind.SWITCH, "Gate")],
        [],
    )
    assert all(f"“{title}”" in "".join(changes.report.lines()) for title in ("Notes", "Old"))
    assert "no row is a header" in str(
        *bring(book_of(Items=[["Potion", 1]], Switches=[["Name"]])).report.refused
    )


def test_a_damaged_workbook_or_another_kind_is_refused(bring):
    files = unzipped(workbook(GAME, [Kind.ITEM]))
    for name in ("xl/workbook.xml", "xl/worksheets/sheet1.xml", "xl/styles.xml"):
        assert "damaged" in str(*bring(zipped(files | {name: files[name][:-40]})).report.refused)
    assert "save it as one" in str(*bring(zipped({"content.xml": b""})).report.refused)


@pytest.mark.slow
def test_the_commands_write_a_workbook_and_take_it_back(tmp_path):
    save_folder(GAME, game := tmp_path / "game")
    assert main(["export", str(game), "--to", "xlsx", "-o", str(tmp_path / "a.csv")]) == 2
    file = tmp_path / "a.xlsx"
    assert main(["export", str(game), "--to", "xlsx", "-o", str(file)]) == 0
    book = openpyxl.load_workbook(file)
    book["Elements"].append(["Буря", 300])
    cell_under(book["Items"], "Element", 3).value = "Буря"
    book.save(file)
    assert main(["import", str(file), "--into", str(game)]) == 0
    assert load(game).elements[load(game).items["sword"].element].weak == 300
