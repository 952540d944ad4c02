"""Writes a damage formula in our language."""

from decimal import Decimal
from functools import reduce
from typing import NamedTuple

from editor.formats.rpgmaker.conversion import Conversion
from editor.formats.rpgmaker.documents import Table
from editor.formats.rpgmaker.javascript import Syntax, UnreadableFormula, syntax_of
from editor.formats.rpgmaker.parameters import DEATH_STATE, TP, figure_word
from editor.formats.rpgmaker.unset_variables import UnsetVariables
from engine.model.formulas.fields import checked
from engine.model.limits import MAX_NUMBER

_LONGEST = 400
_PARAMETERS = {
    name: number for number, name in enumerate(("mhp", "mmp", "atk", "def", "mat", "mdf", "agi", "luk"))
}
_TRAITS = {
    "hit": "hit_chance", "eva": "evasion", "cri": "critical", "cev": "critical_evasion",
    "mev": "magic_evasion", "mrf": "reflect", "cnt": "counter", "hrg": "hp_regeneration",
    "mrg": "mp_regeneration", "tgr": "target_rate", "rec": "healing_received", "pha": "item_healing",
    "mcr": "mp_cost", "pdr": "physical_damage_taken", "mdr": "magical_damage_taken", "fdr": "ground_damage",
    "exr": "experience",
}  # fmt: skip
_OF_ONE_NUMBER = ("floor", "ceil", "round", "trunc", "abs", "sqrt")
_OF_THE_PARTY = {"gold": "gold", "steps": "steps", "size": "party_size"}
_OF_THE_SYSTEM = {"battleCount": "battles", "winCount": "victories", "escapeCount": "escapes"}
_COUNTS = {"$gameParty": _OF_THE_PARTY, "$gameSystem": _OF_THE_SYSTEM}
_OR, _AND, _NOT, _COMPARISON, _SUM, _PRODUCT, _ATOM = range(7)  # how tightly each binds
_COMPARISONS = {"==": "=", "===": "=", "!=": "!=", "!==": "!=", "<": "<", "<=": "<=", ">": ">", ">=": ">="}


class _Written(NamedTuple):
    text: str
    binds: int = _ATOM
    # Conditions under which JavaScript has no number here, which makes all the damage 0.
    void_if: tuple[str, ...] = ()

    @property
    def is_a_truth(self) -> bool:
        asks = self.text.startswith(("a.suffers", "b.suffers", "a.is_", "b.is_", "{switch:"))
        return self.binds <= _COMPARISON or (asks and self.binds == _ATOM)

    def within(self, binds: int) -> str:
        return self.text if self.binds >= binds else f"({self.text})"

    def guarded(self) -> "_Written":
        conditions = " or ".join(dict.fromkeys(self.void_if))
        return _Written(f"if({conditions}, 0, {self.text})") if conditions else self


def damage_formula(conversion: Conversion, source: str) -> str:
    """Raises UnreadableFormula for one that does more than arithmetic, or is too long."""
    text = _FormulaWriter(conversion).write(syntax_of(source)).guarded().text
    if len(text) > _LONGEST:
        raise UnreadableFormula
    try:
        return checked(text)
    except ValueError as error:
        raise UnreadableFormula from error


def _call(name: str, *parts: _Written) -> _Written:
    void_if = tuple(condition for part in parts for condition in part.void_if)
    return _Written(f"{name}({', '.join(part.text for part in parts)})", _ATOM, void_if)


def _row_number(tree: Syntax) -> int:
    if tree.sign != "number" or not tree.text.isdecimal():
        raise UnreadableFormula
    return int(tree.text)


class _FormulaWriter:
    def __init__(self, conversion: Conversion) -> None:
        self._conversion = conversion

    def write(self, tree: Syntax) -> _Written:
        match tree:
            case Syntax("number", _, text):
                return _Written(f"{min(Decimal(text), Decimal(MAX_NUMBER)).normalize():f}")
            case Syntax("name", _, "true" | "false" as truth):
                return _Written(str(int(truth == "true")))
            case Syntax(".", (Syntax("name", _, "a" | "b" as who),), name):
                return self._figure(who, name)
            case Syntax("[]", (Syntax("name", _, "v"), index)):
                variable = self._record("variable", Table.VARIABLES, index)
                is_unset = self._conversion.shared(UnsetVariables).is_unset(_row_number(index))
                return _Written(variable, _ATOM, (is_unset,))
            case Syntax("()", (Syntax(".", (owner,), name), *arguments)):
                return self._method(owner, name, arguments)
            case Syntax("name" | "." | "[]" | "()"):
                raise UnreadableFormula
        parts = [self.write(part) for part in tree.parts]
        if tree.sign == "?":
            return _call("if", parts[0]._replace(void_if=()), parts[1].guarded(), parts[2].guarded())
        return _unary(tree.sign, *parts) if len(parts) == 1 else _binary(tree.sign, *parts)

    def _record(self, kind: str, table: Table, index: Syntax) -> str:
        return f"{{{kind}:{self._conversion.ids.of(table, _row_number(index))}}}"

    def _figure(self, who: str, name: str) -> _Written:
        if name in ("hp", "mp"):
            return _Written(f"{who}.{name}")
        if name in ("level", "_level"):  # RPG Maker's enemies have none
            return _Written(f"{who}.level", _ATOM, (f"{who}.is_enemy",))
        if name in _TRAITS:
            return _Written(f'{who}.trait("{_TRAITS[name]}") / 100', _PRODUCT)
        if name == "grd":  # it divides the damage
            return _Written(f'100 / {who}.trait("damage_when_defending")', _PRODUCT)
        if name != "tp" and name not in _PARAMETERS:
            raise UnreadableFormula
        return _Written(f"{who}.{figure_word(self._conversion, _PARAMETERS.get(name, TP))}")

    def _method(self, owner: Syntax, name: str, arguments: list[Syntax]) -> _Written:
        who = owner.text if owner.sign == "name" else ""
        if who == "Math":
            return _of_math(name, [self.write(each) for each in arguments])
        if who in ("a", "b"):
            return self._of_a_fighter(who, name, arguments)
        match who, name, arguments:
            case "$gameVariables", "value", [index]:
                return _Written(self._record("variable", Table.VARIABLES, index))
            case "$gameSwitches", "value", [index]:
                return _Written(self._record("switch", Table.SWITCHES, index))
            case _, _, [] if name in _COUNTS.get(who, ()):
                return _Written(_COUNTS[who][name])
            case _, "clamp", [least, most]:
                return _call("min", _call("max", self.write(owner), self.write(least)), self.write(most))
        raise UnreadableFormula

    def _of_a_fighter(self, who: str, name: str, arguments: list[Syntax]) -> _Written:
        match name, arguments:
            case "isStateAffected", [index] if _row_number(index) == DEATH_STATE:
                return _Written(f"{who}.hp = 0", _COMPARISON)
            case "isStateAffected", [index]:
                if self._conversion.game.name_of(Table.STATES, _row_number(index)) is None:
                    return _Written("0")
                return _Written(f"{who}.suffers({self._record('status', Table.STATES, index)})")
            case "stateRate", [index]:
                if self._conversion.game.name_of(Table.STATES, _row_number(index)) is None:
                    return _Written("1")
                status = self._record("status", Table.STATES, index)
                return _Written(f"{who}.status_rate({status}) / 100", _PRODUCT)
            case "param", [index] if _row_number(index) < len(_PARAMETERS):
                return _Written(f"{who}.{figure_word(self._conversion, _row_number(index))}")
            case "hpRate" | "mpRate", []:
                return _Written(f"{who}.{name[:2]} / {who}.max_{name[:2]}", _PRODUCT)
            case "tpRate", []:
                return _Written(f"{self._figure(who, 'tp').text} / 100", _PRODUCT)
            case "isDead" | "isAlive", []:
                return _Written(f"{who}.hp {'=' if name == 'isDead' else '>'} 0", _COMPARISON)
            case "isEnemy", []:
                return _Written(f"{who}.is_enemy")
            case "isActor", []:
                return _Written(f"not {who}.is_enemy", _NOT)
        raise UnreadableFormula


def _of_math(name: str, parts: list[_Written]) -> _Written:
    match name, parts:
        case "max" | "min", [_, *_]:
            return reduce(lambda left, right: _call(name, left, right), parts)
        case "pow", [_, _]:
            return _call("power", *parts)
        case "random", []:
            return _Written("random(0, 9999) / 10000", _PRODUCT)
        case "randomInt", [below] if below.text.isdecimal():
            return _Written(f"random(0, {max(0, int(below.text) - 1)})")
        case "randomInt", [below]:
            return _call("floor", _binary("*", below, _of_math("random", [])))
        case _, [_] if name in _OF_ONE_NUMBER:
            return _call(name, *parts)
    raise UnreadableFormula


def _unary(sign: str, part: _Written) -> _Written:
    if sign == "!":
        return _Written(f"not {part.within(_ATOM)}", _NOT)
    return part if sign == "+" else _Written(f"-{part.within(_ATOM)}", _PRODUCT, part.void_if)


def _binary(sign: str, left: _Written, right: _Written) -> _Written:
    if sign in ("%", "**"):
        return _call("remainder" if sign == "%" else "power", left, right)
    if sign in _COMPARISONS:
        compared = f"{left.within(_SUM)} {_COMPARISONS[sign]} {right.within(_SUM)}"
        return _Written(compared, _COMPARISON)
    if sign in ("&&", "||"):
        return _logical(sign, left._replace(void_if=()), right)
    binds = _SUM if sign in "+-" else _PRODUCT
    return _Written(
        f"{left.within(binds)} {sign} {right.within(binds + 1)}", binds, left.void_if + right.void_if
    )


def _logical(sign: str, left: _Written, right: _Written) -> _Written:
    """JavaScript gives one of the two values, where we give 1 or 0."""
    is_truth = [left.is_a_truth, right.is_a_truth]
    if sign == "&&" and is_truth[1]:
        return _Written(f"{left.within(_AND)} and {right.within(_NOT)}", _AND)
    if sign == "&&":
        return _call("if", left, right.guarded(), _Written("0"))
    if all(is_truth):
        return _Written(f"{left.text} or {right.within(_AND)}", _OR)
    return _call("if", left, left, right.guarded())
