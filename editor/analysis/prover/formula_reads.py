"""What formulas go by, in the prover's terms, and how closely that has to be followed."""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from editor.analysis.formula_mistakes import PlacedFormula, formulas_in
from engine.commands.flow import WaitUntil
from engine.commands.formulas import FormulaHolds
from engine.commands.switches import SetVariable
from engine.model.fields import Kind
from engine.model.formulas.parsing import COMPARISONS, FormulaError, Phrase, parse, sources_in
from engine.model.formulas.vocabulary import MEMBER, WORDS, Source
from engine.model.frozen import Record

# The rest is followed as a fact, as part of where the party is, or by trying each roll.
_UNFOLLOWED = {
    Source.FIGURES, Source.POSITION, Source.CELLS, Source.COUNTS, Source.TIME, Source.KEYS, Source.SAVES,
}  # fmt: skip
BY_POSITION = frozenset({Source.POSITION, Source.CELLS})
SECONDS_ON_THE_TIMER = "the seconds on the timer"


class Compared(NamedTuple):
    """One place at which a formula reads a variable, an item's count, the gold or the timer's seconds."""

    about: str
    key: str
    sign: str  # of the comparison that it is a side of, or "" within a sum
    number: float | None  # the other side, if that is written out

    @property
    def bound(self) -> int | None:
        """From this count up, the comparison no longer changes."""
        return None if self.number is None else math.floor(self.number) + 1


class FormulaReads(NamedTuple):
    compared: tuple[Compared, ...] = ()
    texts: tuple[str, ...] = ()  # that are written out
    sources: frozenset[Source] = frozenset()
    counts_members: bool = False
    unfollowed: tuple[str, ...] = ()  # each in words that can follow “goes by”
    members: tuple[str, ...] = ()  # that it names
    of_members: tuple[str, ...] = ()  # the words, such as "level", that it asks of any
    goes_by_order: bool = False  # of the party
    in_bag: tuple[str, ...] = ()  # the items of which it counts only those that nobody wears


def deciding_formulas(record: Record) -> list[PlacedFormula]:
    """Those of a condition, or of a command and its conditions. One that is only shown decides nothing."""
    is_kept = isinstance(record, SetVariable)
    return [each for each in formulas_in(record, in_blocks=False) if is_kept or not each.is_in_a_text]


def only_waits_for_a_key(record: Record) -> bool:
    """Then it is like a line of dialogue, unless it runs in the background."""
    if not (isinstance(record, WaitUntil) and isinstance(record.condition, FormulaHolds)):
        return False
    formula = record.condition.formula
    return reads_of(formula).sources == {Source.KEYS} and parse(formula).key in ("held", "pressed")


def _subject(phrase: Phrase) -> tuple[str, str] | None:
    if phrase.key == "as_number":
        phrase = phrase.parts[0]
    if phrase.kind is Kind.VARIABLE:
        return "variable", str(phrase.value)
    if phrase.key == "item.count":
        return "item", str(phrase.parts[0].value)
    return (phrase.key, "") if phrase.key in ("gold", "timer") else None


def _compared_in(tree: Phrase) -> Iterator[Compared]:
    waiting = [(tree, True)]  # each with whether all that matters is that it is not 0
    for phrase, is_a_test in waiting:
        if phrase.kind is Kind.QUEST:  # its number has no order, so each of its values counts
            yield Compared("variable", str(phrase.value), "", None)
        elif phrase.key == "item.in_bag":
            yield Compared("item", str(phrase.parts[0].value), "", None)
        elif subject := _subject(phrase):
            yield Compared(*subject, "!=", 0) if is_a_test else Compared(*subject, "", None)
        elif phrase.key in COMPARISONS.values():
            for side, other in (phrase.parts, phrase.parts[::-1]):
                if subject := _subject(side):
                    is_written = other.key == "constant" and not isinstance(other.value, str)
                    yield Compared(*subject, phrase.key, float(other.value) if is_written else None)
                else:
                    waiting.append((side, False))
        else:
            waiting += [(part, phrase.key in ("and", "or", "not")) for part in phrase.parts]


@lru_cache(4096)
def reads_of(formula: str, is_a_condition: bool = False) -> FormulaReads:
    """One with a mistake reads nothing."""
    try:
        tree = parse(formula)
    except FormulaError:
        return FormulaReads()
    compared = tuple(_compared_in(tree if is_a_condition else Phrase("as_text", "text", (tree,))))
    keys, sources = {phrase.key for phrase in tree.walk()}, sources_in(tree)
    words = [WORDS[key] for key in sorted(keys) if key in WORDS]
    of_members = [word.name for word in words if word.owner == MEMBER and word.source is not Source.NOTHING]
    others = {
        word.source for word in words if word.owner not in (MEMBER, Kind.ITEM) or word.name == "was_just_used"
    }
    unfollowed = [source.value for source in sorted(others & _UNFOLLOWED)]
    if any(each.about == "timer" and each.number != 0 for each in compared):
        unfollowed.append(SECONDS_ON_THE_TIMER)
    texts = (str(phrase.value) for phrase in tree.walk() if (phrase.key, phrase.type) == ("constant", "text"))
    return FormulaReads(
        compared,
        tuple(texts),
        sources,
        "party_size" in keys,
        tuple(unfollowed),
        tuple(str(phrase.value) for phrase in tree.walk() if phrase.kind is Kind.CHARACTER),
        tuple(of_members),
        not keys.isdisjoint(("leader", "member")),
        tuple(str(phrase.parts[0].value) for phrase in tree.walk() if phrase.key == "item.in_bag"),
    )


def reads_in(record: Record) -> list[FormulaReads]:
    """Of each of its `deciding_formulas`."""
    return [reads_of(each.text, each.gives.type == "condition") for each in deciding_formulas(record)]
