import csv
import io
import re
import tempfile
from decimal import Decimal
from pathlib import Path
from typing import get_args

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from editor.cli.main import main
from editor.formats.tables.changes import table_changes
from editor.formats.tables.clipboard import block_text, pasted_rows, with_cells
from editor.formats.tables.columns import TABULAR, columns_by_heading, columns_of, table_name, word_key
from editor.formats.tables.escaping import guarded, unguarded
from editor.formats.tables.numbers import read_number
from editor.formats.tables.write import table_csv
from engine import load
from engine.model.consequences import Consequence
from engine.model.enemies import Drop, Enemy, EnemyMove
from engine.model.fields import Kind
from engine.model.items import Ability, Effect, Element, Item
from engine.model.project import TABLES, Variable
from engine.model.traits import Trait, TraitSort
from engine.storage.folder import save_folder
from tests.worlds import world

GAME = world("@").put(
    Element(id="fire", name="Fire"),
    Element(id="ice", name="Ice, black"),
    Variable(id="luck", name="Luck"),
    Ability(id="spark", name="Spark"),
    Item(id="potion", name="Potion", description="Heals.", effect=Effect(formula="20 + {variable:luck}")),
    Item(id="sword", name="Épée ★", role="weapon", element="fire"),
    Enemy(id="bat", name="Bat", drops=(Drop(item="potion"),)),
)


@pytest.fixture
def bring(tmp_path):
    def changes(content, kind=None, name="sheet.csv", project=GAME):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return table_changes(project, [tmp_path / name], kind)

    return changes


@pytest.mark.parametrize("kind", TABULAR)
def test_a_table_comes_back_unchanged_and_rebuilds_an_emptied_one(bring, sample, kind):
    content, name = table_csv(sample, kind), f"{table_name(kind)}.csv"
    same = bring(content, name=name, project=sample)
    assert (same.project is sample, len(same.unchanged), same.report.lines()) == (
        True,
        len(sample.all_of(kind)),
        [],
    )
    rebuilt = bring(content, name=name, project=sample.evolve(**{TABLES[kind][0]: {}}))
    assert (rebuilt.report.refused, table_csv(rebuilt.project, kind)) == ([], content)


@pytest.mark.parametrize("kind", TABLES)
def test_every_column_answers_to_its_own_title(kind):
    assert all(columns_by_heading(kind)[word_key(column.title)] is column for column in columns_of(kind))


CLEAN = "Name,Maximum HP,Growth: Attack,Growth: Curve,Abilities\nAda,1250,2.25,late,Spark\nZoé,7,1,early,\n"
SEMICOLONS = CLEAN.replace(",", ";").replace(".", ",")


@pytest.mark.parametrize(
    "content",
    [
        SEMICOLONS.replace("\n", "\r\n").encode("cp1252"),
        ("sep=;\n" + SEMICOLONS.replace("1250", "1.250")).encode("utf-8-sig"),
        CLEAN.replace(",", "\t").replace("1250", "1\u00a0250").encode("utf-16"),
        CLEAN.replace("1250", '"1,250.00"').replace("\n", "\r"),
        CLEAN.replace("Ada", "HEROES,,,,\nAda") + "Summe,1257,3.25,,\n\nExported on 3 May\n",
        "Our heroes, by name,,,\n,,,,\n" + CLEAN.replace("\n", "\n,,,,\n\n"),
        CLEAN.upper().replace("ZOÉ", "Zoe\u0301").replace(",", " , "),
        CLEAN.replace("Maximum HP", "maximum_hp")
        .replace("Growth: Curve", "curve")
        .replace("early,", "early"),
    ],
)
def test_a_file_as_spreadsheets_save_it_gives_the_same(bring, content):
    def told(changes):
        return [(o.record.name, o.added, o.differences) for o in (*changes.changed, *changes.added)]

    assert told(bring(content)) == told(bring(CLEAN))
    ada = bring(content).project.characters["ada"]
    assert (ada.maximum_hp, ada.growth.attack, ada.growth.curve, ada.abilities) == (
        1250,
        2.25,
        "late",
        ("spark",),
    )


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("Potion,cheap", "row 3, column “Price”: “cheap” is not a number"),
        ("Potion,2.5", "“2.5” is not a whole number"),
        ("Potion,5.000", "“5.000” may be 5 or 5000"),
        ("Potion,-1", "row 3, column “Price”: it should be greater than or equal to 0"),
        ("Potion,1,wand", "“wand” is none of: consumable, key item, weapon"),
        ("Potion,1,weapon,Fier", "column “Element”: there is no element named “Fier”; did you mean “Fire”?"),
        ("Potion,1,,,a.atack", "did you mean a.attack?"),
        ("Potion,#REF!", "the spreadsheet's error #REF!"),
        ("Potion,1,,,2,5", "row 3: it has more cells than the header"),
        ('"Potion,1\nElixir,2', "row 3: a cell that opens with a quotation mark"),
        ("Potion,1\npotion,2", "row 4: it has the name of row 3"),
        ("Total potions,3", "row 3: “Total potions” looks like a sum"),
        ("A,4\nB,6\nEverything,13", "row 5: “Everything” looks like a sum"),
        ('Potion,1,,,"1,500"', "column “Effect: Amount”: “1,500” may be 1.5 or 1500; write 1.5 or 1500"),
        ('Potion,"1,500",,,"2,5"', "“1,500” (row 3, column “Price”) goes with a decimal point and “2,5”"),
        ("#NAME?,3", "row 3: the cell holds the spreadsheet's error"),
        (",4", "row 3: it has no name"),
        ("x" * 201 + ",1", "row 3: String should have at most 200"),
    ],
)
def test_a_fault_is_named_and_nothing_changes(bring, rows, message):
    changes = bring(f"Name,Price,Kind,Element,Amount\nFine,3\n{rows}\n")
    assert (changes.project is GAME, changes.added) == (True, [])
    assert message in str(*changes.report.refused)


@pytest.mark.parametrize(
    ("content", "kind", "message"),
    [
        (b"PK\x03\x04\x14\0", None, "this workbook is damaged"),
        (b"\xd0\xcf\x11\xe0", None, "save it as .xlsx"),
        ("Name,Prise\nPotion,7\n", Kind.ITEM, "“Prise” is not known; did you mean “Price”?"),
        (b"\x89PNG\0\0", None, "this is not text"),
        (b"", None, "no row is a header"),
        ("Name,Price,price\n", None, "“Price” is there twice"),
        ("Name,Id\nA,\n", None, "name the file after its table"),
        (table_csv(GAME, Kind.ENEMY), Kind.ITEM, "those of enemies, not of items"),
        ("Name,Equipment\nAda,Potion\n", None, "“Potion” is of the kind consumable"),
        ("Name,Id\nA,potion\nB,potion\n", Kind.ITEM, "row 3: it has the Id of row 2"),
        ("Name\nNew\n", Kind.SPRITE, "a row cannot add a sprite"),
    ],
)
def test_a_file_that_does_not_fit_is_refused(bring, content, kind, message):
    assert message in str(*bring(content, kind).report.refused)


def test_rows_match_by_id_then_by_name_and_nothing_is_deleted(bring):
    changes = bring("Name,Price,Id,Notes\nPotion,7,,new\nTonic,,potion,renamed\n", Kind.ITEM)
    assert sorted((i.name, i.price, i.id in GAME.items) for i in changes.project.items.values()) == [
        ("Potion", 7, False),
        ("Tonic", 10, True),
        ("Épée ★", 10, True),
    ]
    assert changes.project.items["potion"] == GAME.items["potion"].evolve(name="Tonic")
    assert "“Notes” is not known" in changes.report.lines()[1]


def test_lists_mentions_and_empty_cells(bring):
    bat = bring(
        'Name,Drops,Moves,Weak to,Resists\nBat,,"Attack (3), spark (1; 40%)","Ice, black | fire","Fire; ice"\n'
    )
    bat = bat.project.enemies["bat"]
    assert (bat.drops, bat.moves) == ((), (EnemyMove(weight=3), EnemyMove(ability="spark", below_hp=40)))
    assert (bat.affinities.weak_to, bat.affinities.resists) == (("ice", "fire"), ("fire", "ice"))
    text = table_csv(GAME, Kind.ITEM).decode().replace("20 + {Luck}", "2 * {luck}").replace("Heals.", "")
    potion = bring(text).project.items["potion"]
    assert (potion.effect.formula, potion.description) == ("2 * {variable:luck}", "")


@pytest.mark.parametrize(
    "rows", ["Name,Price,Id\n?p?e ?,5,sword", "Name,Price\n?p?e ?,5", "Name,Price,Id\nÉpée ? II,5,sword"]
)
def test_letters_that_a_code_page_turned_into_question_marks_are_a_fault(bring, rows):
    (fault,) = bring(rows.encode("cp1252")).report.refused
    assert "has become “?" in str(fault) and "save it as .xlsx" in str(fault)
    assert not bring(rows.encode("utf-8-sig")).report.refused


@pytest.mark.parametrize(
    "error", ["#WERT!", "#NV", "#¡VALOR!", "#¿NOMBRE?", "#N/D", "#ЗНАЧ!", "#DIV/0!", "Fehler:502", "#####"]
)
def test_a_spreadsheets_error_is_a_fault_in_any_language(bring, error):
    assert f"the spreadsheet's error {error}" in str(
        *bring(f"Name,Description,Price\nPotion,{error},1").report.refused
    )


@pytest.mark.parametrize("text", ["#1 in the land!", "#FFAA00", "#blessed!"])
def test_other_text_with_a_hash_is_text(bring, text):
    assert bring(f"Name,Description,Price\nPotion,{text},1").project.items["potion"].description == text


def test_a_short_row_clears_nothing_and_an_empty_cell_does(bring):
    header = "Name,Price,Description\n"
    assert bring(header + "Potion,7").project.items["potion"] == GAME.items["potion"].evolve(price=7)
    assert bring(header + "Potion,7,").project.items["potion"].description == ""


def test_headings_sums_and_footers_add_nothing_and_are_reported(bring):
    changes = bring("Name;Price\nWEAPONS;\nAxe;7\nBow;8\nSumme;15\nИтого:;15\n\nStand: 3. Mai\n")
    assert [outcome.record.name for outcome in changes.added] == ["Axe", "Bow"]
    assert re.findall("Row (\\d)", "".join(changes.report.lines())) == ["2", "5", "6", "8"]
    assert len(bring("Name,Id\nGate open,\nKing met,\n", Kind.SWITCH).added) == 2


@pytest.mark.parametrize(
    ("kind", "rows", "added"),
    [
        (Kind.VARIABLE, "Name,Starts at\nKill count,1\nTotal kills,1\nCount,1\nLives,3", 4),
        (Kind.SWITCH, "Name\nCount\nTotal eclipse", 2),
        (Kind.ENEMY, "Name,Maximum HP\nCount Orlok,90\nMean Dog,12\nCount,50", 3),
        (Kind.ITEM, "Name,Price\nAxe,7\nBow,9\nSoma,900", 3),
        (Kind.ITEM, "Name,Price\nAxe,7\nBow,9\nSoma,16\nMean,8\nCount,2", 2),
        (Kind.ITEM, "Name,Price\nAxe,7\nCount,1\nCount,0", 1),
    ],
)
def test_a_name_that_only_sounds_like_a_sum_adds_its_record(bring, kind, rows, added):
    assert [o.record.name for o in bring(rows, kind).added] == re.findall("\n([^,\n]+)", rows)[:added]


def test_a_column_of_ones_own_that_is_named_after_ours_is_no_slip(bring):
    changes = bring("Name,Price,Description FR\nPotion,7,Soigne", Kind.ITEM)
    assert changes.project.items["potion"] == GAME.items["potion"].evolve(price=7)


def test_two_files_that_disagree_about_a_cell_are_refused(tmp_path):
    files = [tmp_path / "a.csv", tmp_path / "b.csv"]
    files[0].write_text("Name,Price,Id\nTonic,7,potion\n")
    files[1].write_text("Id,Price,Description\npotion,8,New\n")
    assert "“8” here, and “7” in a.csv, row 2" in str(*table_changes(GAME, files).report.refused)
    files[1].write_text("Id,Price,Description\npotion,,New\n")
    for order in (files, files[::-1]):
        potion = table_changes(GAME, order).project.items["potion"]
        assert (potion.name, potion.price, potion.description) == ("Tonic", 7, "New")


@pytest.mark.parametrize(
    ("price", "amount", "read"),
    [
        ("1,500", "1,500", (1500, "1500")),
        ("1.500", "1,500", (1500, "1.5")),
        ("5.000", "2,5", (5000, "2.5")),
        ("１２", "２０．５", (12, "20.5")),
        ("7", "2,05E+01", (7, "20.5")),
    ],
)
def test_one_file_has_one_decimal_mark(bring, price, amount, read):
    potion = bring(f"Name;Price;Amount\nPotion;{price};{amount}\n").project.items["potion"]
    assert (potion.price, potion.effect.formula) == read


@pytest.mark.slow
@given(
    st.lists(
        st.tuples(st.integers(0, 99), st.integers(0, 99999), st.sampled_from([1, 10, 1000])), max_size=3
    ),
    st.sampled_from([".,", ",.", ", ", ".'"]),
)
def test_numbers_are_read_as_they_were_meant_or_said_to_be_ambiguous(rows, marks):
    meant = [(thousands * 500, Decimal(digits) / scale) for thousands, digits, scale in rows]
    shown = [[f"{n:,}".translate(str.maketrans(".,", marks)) for n in row] for row in meant]
    with tempfile.TemporaryDirectory() as scratch:
        lines = (f"Thing {index};{';'.join(row)}\n" for index, row in enumerate(shown))
        (file := Path(scratch, "items.csv")).write_text("Name;Price;Amount\n" + "".join(lines))
        changes = table_changes(GAME, [file])
    assert all(" may be " in fault.cause for fault in changes.report.refused)
    read = [(o.record.price, Decimal(o.record.effect.formula)) for o in changes.added]
    assert read == ([] if changes.report.refused else meant)


@pytest.mark.parametrize(
    "text", ["007", "1/2", "1.50", "3-4", "1e5", "TRUE", "May 5", "12:30", "50%", "'007"]
)
def test_text_that_a_spreadsheet_would_make_a_value_of_goes_out_guarded(text):
    assert (guarded(text), unguarded(guarded(text))) == (f"'{text}", text)


@pytest.mark.parametrize("text", ["20", "Mark 2", "May", "'Tis", "2 swords", "..."])
def test_other_text_goes_out_as_it_is(text):
    assert guarded(text) == text == unguarded(text)


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ('"Hello" she said\t5\r\n', [['"Hello" she said', "5"]]),
        ('"Excalibur"\n"Open\t1', [['"Excalibur"'], ['"Open', "1"]]),
        ('"Two\r\n""lines"""\t\n', [['Two\n"lines"', ""]]),
        ("a\n\nb\n\n", [["a"], [""], ["b"]]),
    ],
)
def test_a_block_is_pasted_as_spreadsheets_copy_it(text, rows):
    assert pasted_rows(text) == rows


@pytest.mark.slow
@given(
    st.lists(st.lists(st.text("\"'=\t\n0/a", max_size=5).map(str.strip), min_size=2, max_size=2), min_size=1)
)
def test_a_copied_block_is_pasted_as_it_was(rows):
    assert pasted_rows(block_text(columns_of(Kind.ABILITY)[:2], rows)) == rows


def test_a_pasted_block_has_one_decimal_mark_and_may_change_the_kind():
    potion, column = GAME.items["potion"], columns_by_heading(Kind.ITEM)

    def paste(**texts):
        return with_cells(GAME, [(potion, column[key], text) for key, text in texts.items()]).items["potion"]

    assert paste(amount="1,500", price="1,500").effect.formula == "1500"
    assert paste(bonusattack="4", kind="weapon").bonus.attack == 4
    with pytest.raises(ValueError, match=r"may be 1\.5 or 1500"):
        paste(amount="1,500")


TRICKY = st.text("=+-@'\";,|\t\r\n {}aé10/", max_size=8)


@pytest.mark.slow
@given(TRICKY, TRICKY)
@example("", "1\r\n=")
def test_text_is_never_a_formula_and_comes_back_as_it_was(name, words):
    project = GAME.put(
        Item(id="odd", name=name, description=words, role="weapon", element="odd"),
        Element(id="odd", name=name),
    )
    content = table_csv(project, Kind.ITEM)
    for separator in ",;\t":
        for cells in csv.reader(io.StringIO(content.decode("utf-8-sig"), ""), delimiter=separator):
            assert not any(re.match(r"\s*[=+\-@]", cell) for cell in cells)
    assert unguarded(guarded(words)) == words
    with tempfile.TemporaryDirectory() as scratch:
        (file := Path(scratch, "items.csv")).write_bytes(content)
        changes = table_changes(project, [file])
    assert (changes.report.refused, changes.summary()) == ([], "0 added, 0 changed, 3 unchanged")


@pytest.mark.parametrize(
    ("text", "whole", "number"),
    [
        ("1,125", False, 1.125),
        ("1.000.000", True, 10**6),
        ("1'000", True, 1000),
        ("−5,00", True, -5),
        ("1E+03", True, 1000),
        (",5", False, 0.5),
    ],
)
def test_numbers(text, whole, number):
    column = columns_by_heading(Kind.CHARACTER)["maximumhp" if whole else "growthattack"]
    assert read_number(column.shape, text) == number


def test_the_commands_write_tables_and_take_them_as_one(tmp_path, capsys):
    save_folder(GAME, game := tmp_path / "game")
    assert main(["export", str(game), "--to", "csv", "-o", str(tmp_path)]) == 0
    items, elements = tmp_path / "tables/items.csv", tmp_path / "tables/elements.csv"
    items.write_bytes(items.read_bytes().replace(b"Fire", b"Storm"))
    assert main(["import", str(items), "--into", str(game)]) == 2
    assert f"{items}, row 3, column “Element”" in capsys.readouterr().err
    elements.write_bytes(elements.read_bytes() + b"Storm,300\n")
    assert main(["import", str(items), str(elements), "--into", str(game)]) == 0
    assert "  Element: Fire -> Storm\n" in capsys.readouterr().out
    assert load(game).elements[load(game).items["sword"].element].weak == 300


def test_traits_and_further_effects_are_typed_in_one_cell_each(bring):
    typed = "Element rate (element: Ice, black; rate: 50) | critical (percent: 5) | acts alone"
    (bat,) = bring(f'Name,Traits\nBat,"{typed}"\n', Kind.ENEMY).project.enemies.values()
    assert bat.traits == (
        Trait(sort="element_rate", element="ice", rate=50),
        Trait(sort="critical", share=5),
        Trait(sort="acts_alone"),
    )
    also = columns_by_heading(Kind.ABILITY)["effectalso"]
    spark = GAME.abilities["spark"]
    edited = with_cells(GAME, [(spark, also, "heal hp (to: user; amount: max(1, {Luck} / 2))")])
    assert edited.abilities["spark"].effect.also == (
        Consequence(does="heal_hp", to="user", formula="max(1, {variable:luck} / 2)"),
    )


@pytest.mark.parametrize("name", ["A; b", 'The "fire"', "(x", "a: b)", "x | y"])
def test_any_trait_survives_a_table(bring, name):
    sorts = get_args(TraitSort)
    traits = tuple(Trait(sort=sort, element="fire" * ("element" in sort)) for sort in sorts)
    bare = GAME.put(Element(id="fire", name=name))
    full = bare.put(bare.enemies["bat"].evolve(traits=traits))
    assert bring(table_csv(full, Kind.ENEMY), Kind.ENEMY, project=bare).project == full


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("critical (5)", "should say what it is"),
        ("critical (rate: 5)", "“critical” has no “rate”"),
        ("critical (percent: 5", "should end with a bracket"),
        ("critical (percent: 500)", "100"),
        ("element rate (element: Fyre)", "did you mean “Fire”"),
    ],
)
def test_a_mistaken_trait_is_refused(text, cause):
    with pytest.raises(ValueError, match=cause):
        with_cells(GAME, [(GAME.enemies["bat"], columns_by_heading(Kind.ENEMY)["traits"], text)])
