"""Reads the arithmetic of a JavaScript formula into a tree. Nothing is ever run."""

import re
from typing import NamedTuple

_TOKEN = re.compile(
    r"\s+|//[^\n]*|/\*.*?\*/|((?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]{1,2})?|[A-Za-z_$][\w$]*"
    r"|[=!]==?|[<>]=|&&|\|\||\*\*|\+\+|--|.)",
    re.DOTALL,
)
_LEVELS = (("||",), ("&&",), ("==", "!=", "===", "!=="), ("<", "<=", ">", ">="), ("+", "-"), ("*", "/", "%"))
_BINDING = {sign: level for level, signs in enumerate(_LEVELS) for sign in signs}
_MOST_TOKENS = 300
_DEEPEST = 30


class UnreadableFormula(ValueError):
    """It is more than arithmetic."""


class Syntax(NamedTuple):
    """`sign` is an operator, “?”, “.”, “()”, “[]”, “name” or “number”."""

    sign: str
    parts: tuple["Syntax", ...] = ()
    text: str = ""  # of a name or a number, or what follows a dot


def syntax_of(source: str) -> Syntax:
    """One expression, or an `if` that chooses among some. Raises UnreadableFormula."""
    tokens = [token for token in _TOKEN.findall(source[:10_000]) if token]
    if len(tokens) > _MOST_TOKENS or len(source) > 10_000:
        raise UnreadableFormula
    reader = _TokenReader(tokens)
    tree = reader.statement()
    reader.expect("")
    return tree


class _TokenReader:
    def __init__(self, tokens: list[str]) -> None:
        self._left = ["", *reversed(tokens)]
        self._depth = 0

    def _take(self, *wanted: str) -> str | None:
        return self._left.pop() if self._left[-1] in wanted else None

    def expect(self, wanted: str) -> None:
        if self._take(wanted) is None:
            raise UnreadableFormula

    def statement(self) -> Syntax:
        """One that has no value gives 0, as it comes to in the end."""
        if self._take("{"):
            tree = self.statement()
            self.expect("}")
        elif self._take("if"):
            self.expect("(")
            condition = self._expression()
            self.expect(")")
            then = self.statement()
            tree = Syntax("?", (condition, then, self.statement() if self._take("else") else _ZERO))
        else:
            tree = _ZERO if self._left[-1] in ("", ";", "}") else self._expression()
        while self._take(";"):
            pass
        return tree

    def _expression(self) -> Syntax:
        self._depth += 1
        if self._depth > _DEEPEST:
            raise UnreadableFormula
        tree = self._binary(0)
        if self._take("?"):
            then = self._expression()
            self.expect(":")
            tree = Syntax("?", (tree, then, self._expression()))
        self._depth -= 1
        return tree

    def _binary(self, least: int) -> Syntax:
        tree = self._unary()
        while (level := _BINDING.get(self._left[-1], -1)) >= least:
            tree = Syntax(self._left.pop(), (tree, self._binary(level + 1)))
        return tree

    def _unary(self) -> Syntax:
        if sign := self._take("-", "+", "!"):
            return Syntax(sign, (self._unary(),))
        tree = self._chain()
        return Syntax("**", (tree, self._unary())) if self._take("**") else tree

    def _chain(self) -> Syntax:
        tree = self._atom()
        while sign := self._take(".", "(", "["):
            if sign == ".":
                tree = Syntax(".", (tree,), self._atom().text)
            elif sign == "[":
                tree = Syntax("[]", (tree, self._expression()))
                self.expect("]")
            else:
                tree = Syntax("()", (tree, *self._arguments()))
        return tree

    def _arguments(self) -> list[Syntax]:
        arguments: list[Syntax] = []
        while not self._take(")"):
            if arguments:
                self.expect(",")
            arguments.append(self._expression())
        return arguments

    def _atom(self) -> Syntax:
        if self._take("("):
            tree = self._expression()
            self.expect(")")
            return tree
        if re.match(r"\.?[0-9]", self._left[-1]):
            return Syntax("number", text=self._left.pop())
        if re.match(r"[A-Za-z_$]", self._left[-1]):
            return Syntax("name", text=self._left.pop())
        raise UnreadableFormula


_ZERO = Syntax("number", text="0")
