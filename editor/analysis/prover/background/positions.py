"""How formulas go by where someone is."""

from collections.abc import Iterable
from typing import NamedTuple

from editor.analysis.prover.footprints import SELF
from editor.analysis.prover.formula_reads import BY_POSITION, deciding_formulas, reads_of
from engine.model.fields import Kind
from engine.model.formulas.parsing import parse
from engine.model.formulas.vocabulary import WORDS
from engine.model.frozen import Record

_WITHIN_A_STEP = frozenset({"screen_x", "screen_y", "is_moving"})


class PositionReads(NamedTuple):
    entities: frozenset[str] = frozenset()  # that they name, with SELF
    words: frozenset[str] = frozenset()  # all that are about positions and cells

    @property
    def of_the_party(self) -> bool:
        """Whether the party's cell may make a difference."""
        return not self.words.isdisjoint(("party", "entity", *_WITHIN_A_STEP))

    @property
    def of_facing(self) -> bool:
        return not self.words.isdisjoint(("facing", "ahead"))

    @property
    def are_kept(self) -> bool:
        """Whether all that they ask is kept from one action of a proof to the next."""
        return self.words.isdisjoint(("entity", *_WITHIN_A_STEP))


def positions_in(records: Iterable[Record]) -> PositionReads:
    """By the formulas of conditions or commands."""
    entities, words = set[str](), set[str]()
    for formula in (each.text for record in records for each in deciding_formulas(record)):
        for phrase in parse(formula).walk() if reads_of(formula).sources & BY_POSITION else ():
            if phrase.kind is Kind.ENTITY or phrase.key == "this":
                entities.add(SELF if phrase.key == "this" else str(phrase.value))
            if (word := WORDS.get(phrase.key)) and word.source in BY_POSITION:
                words.add(word.name)
    return PositionReads(frozenset(entities), frozenset(words))
