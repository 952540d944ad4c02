"""Whether a damage formula rises or falls with a fighter's figures."""

from functools import lru_cache

from engine.model.formulas.parsing import FormulaError, Phrase, parse
from engine.model.formulas.vocabulary import NUMBER
from engine.rules.battle.moves import is_about_a_fighter

_KEEPING = ("+", "min", "max", "floor", "ceil", "round", "trunc", "sqrt", "as_number", "add_or_join")
_EITHER = frozenset({1, -1})


def _is_never_negative(node: Phrase) -> bool:
    if node.key == "constant":
        return not isinstance(node.value, str) and node.value >= 0
    if node.key == "max":
        return any(map(_is_never_negative, node.parts))
    is_a_figure = is_about_a_fighter(node) and not node.key.endswith("trait")
    return is_a_figure or (node.key in (*_KEEPING, "*", "/") and all(map(_is_never_negative, node.parts)))


def _trends(node: Phrase, who: str) -> frozenset[int]:
    if is_about_a_fighter(node):
        return frozenset([1] * (node.parts[0].key == who))
    parts = [_trends(part, who) for part in node.parts]
    if not any(parts):
        return frozenset()
    if node.key in _KEEPING:
        return frozenset().union(*parts)
    if node.key in ("-", "negate"):
        return frozenset(-each for each in parts[-1]).union(*parts[:-1])
    if node.key in ("*", "/"):
        (left, right), (first, second) = node.parts, parts
        if (first and not _is_never_negative(right)) or (second and not _is_never_negative(left)):
            return _EITHER
        return first | (second if node.key == "*" else frozenset(-each for each in second))
    return _EITHER


@lru_cache(1024)
def trends_of(formula: str, who: str) -> frozenset[int]:
    """1 if it may rise as the figures of “a” or “b” do, and -1 if it may fall."""
    try:
        return _trends(parse(formula, NUMBER), who)
    except FormulaError:
        return frozenset()
