"""What one player reads a record's name as."""

from engine.model.characters import Character
from engine.model.ids import Named
from engine.model.languages import Language
from engine.model.markup import with_codes_unescaped
from engine.state.transaction import Transaction


def language_of(transaction: Transaction, seat: int) -> Language | None:
    """None for the original text. A guest who has none of their own reads the host's."""
    chosen = transaction.globals.language
    if seat and ((options := transaction.seats[seat].options).language or options.language_chosen):
        chosen = options.language
    return transaction.project.languages.get(chosen or "")


def name_in(language: Language | None, record: Named) -> str:
    """As the player has named it, or else translated."""
    if isinstance(record, Character) and record.given_name:
        return record.given_name
    name = language.translate(record.id, record.name, True) if language else record.name
    return name if name == record.name else with_codes_unescaped(name)
