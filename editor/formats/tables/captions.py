"""Tells the rows that are meant for a reader, such as headings and sums, from those that add a record."""

from editor.formats.tables.columns import ID, NAME, word_key
from editor.formats.tables.sheets import Row, Sheet

_SUM_WORDS = """
    total totals subtotal subtotals grandtotal sum sums average avg mean median count
    summe gesamt gesamtsumme gesamtergebnis zwischensumme insgesamt ergebnis mittelwert durchschnitt anzahl
    somme totaux soustotal totalgénéral moyenne suma totales promedio soma totale somma totaal subtotaal
    eindtotaal gemiddelde summa totalt ialt yhteensä razem łącznie celkem součet spolu összesen ukupno
    toplam σύνολο итого итог всего сумма разом всього 合計 小計 総計 總計 合计 小计 总计 平均 합계 총계 소계
"""
_SUMS = frozenset(map(word_key, _SUM_WORDS.split()))
_FEWEST_TERMS = 3  # of a sum that is known by its numbers alone


class Captions:
    """Of one sheet. It is asked only about rows that have no Id and name no record."""

    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self._has_values = any(map(_values, sheet.rows))

    def why_left_out(self, row: Row) -> str | None:
        """None for a new record. Raises ValueError for a row that may be either."""
        name, values = row.get(NAME), _values(row)
        if word_key(name) in _SUMS:
            return "looks like a sum, and is left out. To have one of that name, add it in the editor"
        if not values and self._has_values:
            return "has only a name, as a heading or footer has, and is left out. To add it, fill in a cell"
        only_numbers = values and not any(char.isalpha() for text in values for char in text)
        if only_numbers and (_SUMS.intersection(map(word_key, name.split())) or self._adds_up(row)):
            advice = "delete the row, or add one of that name in the editor first"
            raise ValueError(f"“{name}” looks like a sum of the rows above; {advice}")
        return None

    def _adds_up(self, row: Row) -> bool:
        """Whether it is the last with values, and each is the sum of its column."""
        if row is not next(filter(_values, reversed(self._sheet.rows))):
            return False
        for column, cell in row.cells.items():
            if cell.text and column.path != NAME:
                texts = (other.get(column.path) for other in self._sheet.rows if other is not row)
                terms = [number for text in texts if (number := _whole(text))]
                if len(terms) < _FEWEST_TERMS or sum(terms) != _whole(cell.text):
                    return False
        return True


def _values(row: Row) -> list[str]:
    return [cell.text for column, cell in row.cells.items() if cell.text and column.path not in (ID, NAME)]


def _whole(text: str) -> int:
    """Without the marks between thousands."""
    return int("".join(filter(str.isdecimal, text))[:20] or 0)
