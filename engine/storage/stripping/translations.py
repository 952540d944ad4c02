"""A language with only the lines that a player can meet."""

from collections.abc import Set

from engine.model.languages import Language, Translation
from engine.storage.stripping.needs import Key, mentions_in


def stripped_language(language: Language, texts: Set[tuple[str, str]]) -> Language:
    """It translates each of `texts` as before. Unconfirmed lines and those of other texts are gone."""
    lines = [
        Translation(context=context, source=source, text=language.translate(context, source))
        for context, source in sorted(texts)
        if language.knows(source)
    ]
    # A text that has no line of its own gets the first one for the same words.
    lines.sort(key=lambda line: line.text != language.translate("", line.source))
    return language.swap(lines=tuple(lines))


def inserted_by(language: Language) -> list[tuple[str, set[Key]]]:
    """The originals whose translations insert names or values that they do not, with what is inserted."""
    lines = (line for line in language.lines if "{" in line.text and not line.fuzzy)
    inserted = ((line.source, mentions_in(line.text) - mentions_in(line.source)) for line in lines)
    return [(source, keys) for source, keys in inserted if keys]
