"""Tells the rows that are meant for a reader, such as headings and sums, from those that add a record."""

from collections import Counter
from collections.abc import Iterator

from editor.formats.tables.columns import ID, NAME, word_key
from editor.formats.tables.sheets import SheetRow, TableSheet
from engine.model.fields import Kind

_SUM_WORDS = """
    total totals subtotal subtotals grandtotal sum sums average avg median
    summe gesamt gesamtsumme gesamtergebnis zwischensumme insgesamt ergebnis mittelwert durchschnitt anzahl
    somme totaux soustotal totalgénéral moyenne suma totales promedio totale somma totaal subtotaal
    eindtotaal gemiddelde summa totalt ialt yhteensä razem łącznie celkem součet spolu összesen ukupno
    toplam σύνολο итого итог всего сумма разом всього 合計 小計 総計 總計 合计 小计 总计 平均 합계 총계 소계
"""
_SUMS = frozenset(map(word_key, _SUM_WORDS.split()))
_ALSO_NAMES = ("count", "mean", "soma")  # these are sums only where the numbers bear it out
_FEWEST_TERMS = 3  # of a sum that is known by its numbers alone


class Captions:
    """Of one sheet. It is asked only about rows that have no Id and name no record."""

    def __init__(self, sheet: TableSheet) -> None:
        self._sheet = sheet
        self._has_values = any(map(_values, sheet.rows))
        self._names = Counter(word_key(row.get(NAME)) for row in sheet.rows)
        self._may_have_sums = sheet.kind not in (Kind.SWITCH, Kind.VARIABLE)  # “Total kills” is a variable

    def why_left_out(self, row: SheetRow) -> str | None:
        """None for a new record. Raises ValueError for a row that may be either."""
        name, values = row.get(NAME), _values(row)
        if self._may_have_sums and self._is_named_as_a_sum(row):
            return "looks like a sum, and is left out. To have one of that name, add it in the editor"
        if not values and self._has_values:
            return "has only a name, as a heading or footer has, and is left out. To add it, fill in a cell"
        has_a_sum_word = not _SUMS.isdisjoint(map(word_key, name.split()))
        if self._may_have_sums and _has_only_numbers(row) and (has_a_sum_word or self._adds_up(row)):
            advice = "delete the row, or add one of that name in the editor first"
            raise ValueError(f"“{name}” looks like a sum of the rows above; {advice}")
        return None

    def _is_named_as_a_sum(self, row: SheetRow) -> bool:
        key = word_key(row.get(NAME))
        if key not in _ALSO_NAMES:
            return key in _SUMS
        if self._names[key] > 1:  # one under each section
            return True
        return _has_only_numbers(row) and any(
            len(terms) > 1 and number in (sum(terms), len(terms), round(sum(terms) / len(terms)))
            for number, terms in self._columns_above(row)
        )

    def _adds_up(self, row: SheetRow) -> bool:
        """Whether it is the last with values, and each is the sum of its column."""
        if row is not next(filter(_values, reversed(self._sheet.rows))):
            return False
        columns = ((number, list(filter(None, terms))) for number, terms in self._columns_above(row))
        return all(len(terms) >= _FEWEST_TERMS and sum(terms) == number for number, terms in columns)

    def _columns_above(self, row: SheetRow) -> Iterator[tuple[int, list[int]]]:
        """Each of its numbers, with those above it that are no sums themselves."""
        above = [other for other in self._sheet.rows if other.number < row.number]
        sums = _SUMS.union(_ALSO_NAMES)
        records = [other for other in above if word_key(other.get(NAME)) not in sums]
        for column, cell in row.cells.items():
            if cell.text and column.path != NAME:
                texts = (other.get(column.path) for other in records)
                yield _whole(cell.text), [_whole(text) for text in texts if text]


def _has_only_numbers(row: SheetRow) -> bool:
    values = "".join(_values(row))
    return bool(values) and not any(map(str.isalpha, values))


def _values(row: SheetRow) -> list[str]:
    return [cell.text for column, cell in row.cells.items() if cell.text and column.path not in (ID, NAME)]


def _whole(text: str) -> int:
    """Without the marks between thousands."""
    return int("".join(filter(str.isdecimal, text))[:20] or 0)
