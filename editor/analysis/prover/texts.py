"""Which texts a proof has to tell apart: those that the player types, and those that scripts put together."""

from collections.abc import Container, Iterable
from itertools import count

from editor.analysis.prover.formula_reads import deciding_formulas
from engine.model.fields import Kind
from engine.model.formulas.parsing import FormulaError, Phrase, parse
from engine.model.frozen import Record

_OF_CASE = ("upper", "lower")


class Texts:
    def __init__(self, records: Iterable[Record], variables: Container[str]) -> None:
        """With the conditions and commands that matter, and the ids of the variables that hold texts."""
        self._variables = variables
        self._written: dict[str, None] = {}
        self.are_only_matched = True  # each is only ever asked whether it equals another
        self._are_matched_with_each_other = self._changes_case = False
        for formula in (each for record in records for each in deciding_formulas(record)):
            try:
                self._note(parse(formula.text))
            except FormulaError:
                continue

    def _kept_text(self, phrase: Phrase) -> bool:
        """Whether it is a variable's text or a member's name, but for its case."""
        while phrase.key in ("as_text", *_OF_CASE):
            self._changes_case |= phrase.key in _OF_CASE
            phrase = phrase.parts[0]
        return phrase.key == "character.name" or (
            phrase.kind is Kind.VARIABLE and phrase.value in self._variables
        )

    def _note(self, tree: Phrase) -> None:
        self._written |= dict.fromkeys(
            str(each.value) for each in tree.walk() if each[:2] == ("constant", "text")
        )
        waiting = [tree]
        for phrase in waiting:
            if phrase.key in ("=", "!=") and any(map(self._kept_text, phrase.parts)):
                others = [part for part in phrase.parts if not self._kept_text(part)]
                self._are_matched_with_each_other |= not others
                self.are_only_matched &= all(part.key == "constant" for part in others)
            elif self._kept_text(phrase):
                self.are_only_matched = False
            else:
                waiting += phrase.parts

    def _others(self, how_many: int) -> list[str]:
        """Letters that are in no text that is written out."""
        taken = "".join(self._written).casefold()
        letters = (
            letter
            for letter in map(chr, count(ord("A")))
            if letter.isupper() and letter.casefold() not in taken
        )
        return [next(letters) for _ in range(how_many)]

    def answers(self, letters: int, are_joined: bool) -> list[str]:
        """One of each kind that can be typed. Where texts `are_joined`, each part of one counts."""
        texts = list(self._written)
        if self._changes_case:
            texts += [change(text) for text in texts for change in (str.upper, str.lower, str.title)]
        if are_joined:
            texts += [
                text[start:end] for text in texts for end in range(len(text) + 1) for start in range(end)
            ]
        texts += self._others(3 if self._are_matched_with_each_other else 1)
        return list(dict.fromkeys(filter(None, (text[:letters].strip() for text in texts))))

    def standing_for(self, text: str) -> str:
        """One and the same for all that can never become a text that is asked for, whatever is added."""
        if not self.are_only_matched or self._are_matched_with_each_other:
            return text
        is_a_part = not text or any(text.casefold() in each.casefold() for each in self._written)
        return text if is_a_part else self._others(1)[0]
