"""A row of the mapping in a few words."""

from engine.model.mapping import DOORS, MappingRow, Meaning, RowSubject
from engine.model.settings import Settings
from engine.model.shapes import shapes


def subject_words(row: MappingRow) -> str:
    """Such as “Objects of class “warp”, on “Doors””."""
    applies = {name for name, shape in shapes(MappingRow).items() if shape.applies_to(row)}
    parts = ["Cells painted" if row.looks_for is RowSubject.TILE_LAYERS else row.looks_for.label]
    if row.tile and "tile" in applies:
        parts.append("with a chosen tile")
    if row.category:
        parts.append(f"of class “{row.category}”")
    if row.layer and "layer" in applies:
        parts.append(f"on “{row.layer}”")
    if row.has_property or row.value:
        parts.append(f"with “{row.has_property or '*'}”" + (f" = {row.value}" if row.value else ""))
    if row.means is Meaning.DOOR_BY_TEXT and row.pattern:
        parts.append(f"that say “{row.pattern}”")
    return " ".join(parts)


def meaning_words(row: MappingRow, settings: Settings) -> str:
    if row.means is Meaning.PASSABILITY:
        return "That passability" if row.level is None else settings.level_name(row.level)
    return "A door" if row.means in DOORS else row.means.label
