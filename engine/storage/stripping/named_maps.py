"""Which maps a formula can name by their ids, so that an export need not hold all of them."""

from collections.abc import Iterable, Set

from engine.commands.flow import Argument
from engine.commands.switches import SetVariable
from engine.model.fields import Kind
from engine.model.formulas.parsing import FormulaError, Phrase, parse
from engine.model.formulas.vocabulary import TEXT
from engine.model.project import Project
from engine.model.references import Use

Key = tuple[Kind, str]
# These stand among the needed maps. No id begins with "*".
EVERY_MAP: Key = Kind.MAP, "*"
_READ = "*read "  # before the id of a variable whose text is taken for a map's id
_ANY_TEXT = "*any text "  # before that of one which may be given any text


def maps_named_by(formula: str) -> set[Key]:
    """Beside the party's map, and those that the formula refers to."""
    try:
        return _named_by(parse(formula, TEXT))
    except FormulaError:
        return set()


def _named_by(phrase: Phrase) -> set[Key]:
    if phrase.key == "map.id":
        return set()
    if phrase.kind is Kind.VARIABLE:
        return {(Kind.MAP, f"{_READ}{phrase.value}")}
    if phrase.key == "as_text":
        return _named_by(phrase.parts[0])
    if phrase.key == "if":
        return _named_by(phrase.parts[1]) | _named_by(phrase.parts[2])
    is_text = phrase.key == "constant" and phrase.type == TEXT
    return {(Kind.MAP, str(phrase.value))} if is_text else {EVERY_MAP}


def notes_on_variables(found: Iterable[Use]) -> set[Key]:
    """Of those that are given anything else than `map.id`."""
    written = (use for use in found if use.kind is Kind.VARIABLE and use.writes)
    return {(Kind.MAP, _ANY_TEXT + use.target) for use in written if not _keeps_a_maps_id(use.trail[-1])}


def _keeps_a_maps_id(writer: object) -> bool:
    if isinstance(writer, SetVariable) and (writer.operation, writer.value) == ("set_to", "formula"):
        formula = writer.formula
    else:
        formula = writer.value if isinstance(writer, Argument) else ""
    return ".id" in formula and not maps_named_by(formula)


def maps_in_variables(project: Project, needed: Set[Key]) -> set[Key]:
    """What the notes among `needed` come to, once all scripts have been read."""
    found: set[Key] = set()
    for kind, key in needed:
        if key.startswith(_READ) and (variable := project.variables.get(key.removeprefix(_READ))):
            is_open = variable.role != "text" or (kind, _ANY_TEXT + variable.id) in needed
            found.add(EVERY_MAP if is_open else (Kind.MAP, variable.start_text))
    return found
