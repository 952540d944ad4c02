"""What a language needs beyond what its originals do."""

from engine.model.languages import Language
from engine.storage.stripping.needs import Key, mentions_in


def inserted_by(language: Language) -> list[tuple[str, set[Key]]]:
    """The originals whose translations insert names or values that they do not, with what is inserted."""
    lines = (line for line in language.lines if "{" in line.text and not line.fuzzy)
    inserted = ((line.source, mentions_in(line.text) - mentions_in(line.source)) for line in lines)
    return [(source, keys) for source, keys in inserted if keys]
