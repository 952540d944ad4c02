"""From a formula's text to a tree of known parts, with the type of each."""

import ast
import difflib
import re
import warnings
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from engine.model.errors import CommandError
from engine.model.fields import Kind
from engine.model.formulas.vocabulary import (
    AS_A_NUMBER,
    DIRECTIONS,
    NUMBER,
    PLACE,
    TEXT,
    TYPE_OF,
    VALUE,
    WORDS,
    Source,
    Word,
    words_of,
)
from engine.model.limits import MAX_NUMBER

LONGEST = 2000
_DEEPEST = 210  # more than a damage formula has room for
_PIECE = re.compile(
    r"""(?P<text>"[^"]*"|'[^']*'|“[^”]*”)|\{(?P<kind>[a-z_]+):(?P<id>[a-z0-9_-]+)\}|(?P<braced>\{[^{}]*\})"""
    r"|[<>!=]==?|<>|&&|\|\||[=!×÷−≠≤≥#\"“]|\s+|\b(?i:and|or|not|if)\b"
)
_SPELLINGS = {
    "=": "==", "===": "==", "!==": "!=", "<>": "!=", "≠": "!=", "≤": "<=", "≥": ">=", "×": "*", "÷": "/",
    "−": "-", "&&": " and ", "||": " or ", "!": " not ", "if": "if_",
}  # fmt: skip
_CONSTANTS: dict[str, float | str] = {"true": 1, "on": 1, "false": 0, "off": 0, **{d: d for d in DIRECTIONS}}
_ARITHMETIC = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Mod: "%"}
COMPARISONS = {ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "=", ast.NotEq: "!="}
_PLAIN = (NUMBER, TEXT, VALUE)


class FormulaError(CommandError, ValueError):
    """A formula cannot be read or worked out. The message is for the designer."""


class Phrase(NamedTuple):
    """`key` is "constant", "record", an operator's sign, or a key of `WORDS`."""

    key: str
    type: str
    parts: tuple["Phrase", ...] = ()
    value: float | str = 0  # a constant's, or a record's id
    kind: Kind | None = None  # of a record

    def walk(self) -> Iterator["Phrase"]:
        """Itself, and all within it."""
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += node.parts


def _noun(value_type: str) -> str:
    noun = (
        Kind(value_type).noun if value_type in tuple(Kind) else value_type.replace(VALUE, "number or a text")
    )
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


def _unknown(word: str, known: list[str], before: str = "") -> FormulaError:
    likely = difflib.get_close_matches(word.lower(), known, 1, 0.6)
    advice = f"; did you mean {before}{likely[0]}?" if likely else ""
    return FormulaError(f"“{before}{word[:30]}” is not known{advice}")


def _converted(node: Phrase, wanted: str) -> Phrase:
    if node.type == wanted or (wanted == VALUE and node.type in _PLAIN):
        return node
    if node.type == VALUE and wanted == NUMBER:
        return Phrase("as_number", NUMBER, (node,))
    if node.type in _PLAIN and wanted == TEXT:
        return Phrase("as_text", TEXT, (node,))
    name = AS_A_NUMBER.get(node.type) if wanted in (NUMBER, VALUE) else None  # type: ignore[call-overload]
    word = WORDS.get(f"{node.type}.{name or 'name'}")
    if word and (name or wanted in (TEXT, VALUE)):
        return Phrase(word.key, word.gives, (node,))
    advice = "; add .x or .y" if (node.type, wanted) == (PLACE, NUMBER) else ""
    raise FormulaError(f"it has {_noun(node.type)} where {_noun(wanted)} is needed{advice}")


def as_condition(node: Phrase) -> Phrase:
    """It holds for a number that is not 0, a text that is not empty, and someone who is here."""
    if node.type == PLACE:
        return Phrase("place.is_here", NUMBER, (node,))
    return node if node.type in _PLAIN else _converted(node, NUMBER)


def _sum(sign: str, left: Phrase, right: Phrase) -> Phrase:
    if sign == "+" and TEXT in (left.type, right.type):
        return Phrase("join", TEXT, (_converted(left, TEXT), _converted(right, TEXT)))
    if sign == "+" and VALUE in (left.type, right.type):
        return Phrase("add_or_join", VALUE, (_converted(left, VALUE), _converted(right, VALUE)))
    return Phrase(sign, NUMBER, (_converted(left, NUMBER), _converted(right, NUMBER)))


def _comparison(sign: str, left: Phrase, right: Phrase) -> Phrase:
    types = {left.type, right.type}
    if sign not in ("=", "!="):
        wanted = NUMBER
    elif len(types) == 1:
        wanted = left.type
    elif types == {NUMBER, TEXT} or types.isdisjoint(_PLAIN):
        raise FormulaError(f"{_noun(left.type)} cannot be compared with {_noun(right.type)}")
    elif TEXT in types and VALUE not in types:
        wanted = TEXT
    else:
        wanted = VALUE if VALUE in types else NUMBER
    return Phrase(sign, NUMBER, (_converted(left, wanted), _converted(right, wanted)))


class _Parser:
    def __init__(self, texts: frozenset[str] | None) -> None:
        self._texts = texts
        self._stand_ins: dict[str, Phrase] = {}

    def parse(self, formula: str) -> Phrase:
        if len(formula) > LONGEST:
            raise FormulaError(f"it is longer than the limit of {LONGEST:,} letters")
        plain = _PIECE.sub(self._as_python, formula).strip()
        if not plain:
            raise FormulaError("the formula is empty; write 0 for none")
        try:
            with warnings.catch_warnings(action="ignore"):
                tree = ast.parse(plain, mode="eval")
        except (SyntaxError, ValueError, MemoryError):
            unmatched = plain.count("(") != plain.count(")")
            cause = "its brackets do not match" if unmatched else "a number or a sign is missing"
            raise FormulaError(cause) from None
        return self._node(tree.body, 0)

    def _as_python(self, piece: re.Match[str]) -> str:
        """Python's parser reads the grammar. Texts and records are kept from it."""
        if piece["text"]:
            if re.search("[{}]", piece["text"]):
                raise FormulaError("a text in quotes cannot hold braces; join a name to it with +")
            node = Phrase("constant", TEXT, value=piece["text"][1:-1])
        elif piece["kind"] in tuple(Kind):
            node = self._record(Kind(piece["kind"]), piece["id"])
        elif piece["kind"] or piece["braced"]:
            raise FormulaError(f"nothing is called {piece[0][:40]}")
        elif piece[0] in '#"“':
            raise FormulaError(
                "“#” has no meaning in a formula" if piece[0] == "#" else "a quote is not closed"
            )
        else:
            sign = piece[0].lower()
            return " " if sign.isspace() else _SPELLINGS.get(sign, sign)
        self._stand_ins[name := f"_piece_{len(self._stand_ins)}_"] = node
        return f" {name} "

    def _record(self, kind: Kind, target: str) -> Phrase:
        value_type: str = TYPE_OF.get(kind, kind)
        if kind is Kind.SWITCH:
            value_type = NUMBER
        elif kind is Kind.VARIABLE and self._texts is None:
            value_type = VALUE
        elif kind is Kind.VARIABLE:
            value_type = TEXT if target in (self._texts or ()) else NUMBER
        return Phrase("record", value_type, value=target, kind=kind)

    def _node(self, tree: ast.expr, depth: int) -> Phrase:
        if (depth := depth + 1) > _DEEPEST:
            raise FormulaError("it has too many steps; work out a part of it in a variable")
        match tree:
            case ast.Constant(value=int() | float() as number):
                if abs(number) > MAX_NUMBER:
                    raise FormulaError(f"a number in it is larger than {MAX_NUMBER:,}")
                return Phrase("constant", NUMBER, value=number)
            case ast.UnaryOp(op=ast.USub() | ast.UAdd()):
                return self._signed(tree, depth)
            case ast.UnaryOp(op=ast.Not()):
                return Phrase("not", NUMBER, (as_condition(self._node(tree.operand, depth)),))
            case ast.BoolOp():
                parts = tuple(as_condition(self._node(each, depth)) for each in tree.values)
                return Phrase("and" if isinstance(tree.op, ast.And) else "or", NUMBER, parts)
            case ast.BinOp() if sign := _ARITHMETIC.get(type(tree.op)):
                return _sum(sign, self._node(tree.left, depth), self._node(tree.right, depth))
            case ast.Compare() if all(type(op) in COMPARISONS for op in tree.ops):
                return self._compared(tree, depth)
            case ast.Name() | ast.Attribute():
                return self._word(tree, None, depth)
            case ast.Call(func=ast.Name() | ast.Attribute() as called, keywords=[]):
                return self._word(called, tree.args, depth)
        written = re.sub(r"_piece_\d+_", "…", ast.unparse(tree))
        raise FormulaError(f"“{written[:40]}” is not arithmetic that a formula can do")

    def _signed(self, tree: ast.expr, depth: int) -> Phrase:
        negative = False
        while isinstance(tree, ast.UnaryOp) and isinstance(tree.op, ast.USub | ast.UAdd):
            negative, tree = negative != isinstance(tree.op, ast.USub), tree.operand
        node = _converted(self._node(tree, depth), NUMBER)
        if negative and node.key == "constant":
            return node._replace(value=-float(node.value) if type(node.value) is float else -int(node.value))
        return Phrase("negate", NUMBER, (node,)) if negative else node

    def _compared(self, tree: ast.Compare, depth: int) -> Phrase:
        """“1 < x < 5” asks both."""
        sides = [self._node(each, depth) for each in (tree.left, *tree.comparators)]
        if any(Source.CHANCE in sources_in(side) for side in sides[1:-1]):
            raise FormulaError("a random number cannot stand between two comparisons")
        signs = (COMPARISONS[type(op)] for op in tree.ops)
        pairs = tuple(map(_comparison, signs, sides, sides[1:]))
        if len(pairs) > 1 and any(node.key == "and" for side in sides[1:-1] for node in side.walk()):
            raise FormulaError("a condition cannot stand between two comparisons")
        return pairs[0] if len(pairs) == 1 else Phrase("and", NUMBER, pairs)

    def _word(self, tree: ast.Name | ast.Attribute, given: list[ast.expr] | None, depth: int) -> Phrase:
        owners: tuple[Phrase, ...] = ()
        if isinstance(tree, ast.Attribute):
            owners, name = (self._node(tree.value, depth),), tree.attr
            if given is None and name in self._stand_ins:  # a.{Luck} is short for a.statistic({Luck})
                name, given = "statistic", [ast.Name(name)]
            word = WORDS.get(f"{owners[0].type}.{name.lower()}")
            if word is None:
                before = f"{owners[0].key}." if owners[0].key.isalpha() and not owners[0].value else "."
                raise _unknown(name, [each.name for each in words_of(owners[0].type)], before)
        elif given is None and tree.id in self._stand_ins:
            return self._stand_ins[tree.id]
        elif given is None and (constant := _CONSTANTS.get(tree.id.lower())) is not None:
            return Phrase("constant", TEXT if isinstance(constant, str) else NUMBER, value=constant)
        elif tree.id in self._stand_ins:
            raise FormulaError("a number or a sign is missing")
        elif (word := WORDS.get("if" if tree.id == "if_" else tree.id.lower())) is None:
            raise _unknown(tree.id, [*(each.name for each in words_of("")), *_CONSTANTS])
        return _applied(word, owners, [self._node(each, depth) for each in given or ()])


def _applied(word: Word, owners: tuple[Phrase, ...], given: list[Phrase]) -> Phrase:
    takes = (NUMBER,) * max(2, len(given)) if word.key in ("min", "max") else word.takes
    if len(given) != len(takes):
        count = ("no values", "one value", "two values", "three values")[len(takes)]
        example = f", as in {word.written}" if word.example else ""
        raise FormulaError(
            f"{word.name} takes {_noun(takes[0]) if takes and not example else count}{example}"
        )
    if word.among and (given[0].key != "constant" or given[0].value not in word.among):
        raise FormulaError(f"{word.name} takes one of these, in quotes: {', '.join(word.among)}")
    if word.key == "if":
        first, second = (_converted(each, VALUE) for each in given[1:])
        return Phrase(
            "if", first.type if first.type == second.type else VALUE, (as_condition(given[0]), first, second)
        )
    return Phrase(word.key, word.gives, (*owners, *map(_converted, given, takes)))


@lru_cache(4096)
def parse(formula: str, gives: str = VALUE, texts: frozenset[str] | None = None) -> Phrase:
    """Its tree, which gives that type, or with "condition" whether it holds. Raises FormulaError.

    `texts` are the ids of the variables that hold texts. Without them, that shows only in play.
    """
    try:
        node = _Parser(texts).parse(formula)
    except RecursionError:
        raise FormulaError("its brackets are nested too deeply") from None
    return as_condition(node) if gives == "condition" else _converted(node, gives)


def type_of(formula: str) -> str:
    """That of its value as it stands, which may be a place or a record. Raises FormulaError."""
    return _Parser(None).parse(formula).type


def sources_in(tree: Phrase) -> frozenset[Source]:
    """All that it goes by, beside the switches, variables, items and characters that it names."""
    found = {WORDS[node.key].source for node in tree.walk() if node.key in WORDS}
    if any(node.kind is Kind.ENTITY for node in tree.walk()):
        found.add(Source.POSITION)
    return frozenset(found - {Source.NOTHING})


@lru_cache(4096)
def sources_of(formula: str) -> frozenset[Source]:
    """`sources_in` its tree. One with a mistake goes by nothing."""
    try:
        return sources_in(parse(formula))
    except FormulaError:
        return frozenset()


def own_switches_of(formula: str) -> list[str]:
    """The letters of those that it asks about."""
    if Source.OWN_SWITCH not in sources_of(formula):
        return []
    return [str(node.parts[0].value) for node in parse(formula).walk() if node.key == "own_switch"]
