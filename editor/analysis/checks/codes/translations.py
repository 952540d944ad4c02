"""`untranslated`: texts that players of a language would see in the original.

`duplicate-language`: two languages that are one, so that each has only a part of the translations.
"""

import re
from collections.abc import Iterator
from itertools import combinations

from editor.analysis.checks.problem import Problem, error, quoted, warning
from editor.analysis.checks.survey import RecordFacts, Survey
from editor.analysis.texts import AuthoredText
from engine.commands.dialogue import in_brief
from engine.model.fields import Kind
from engine.model.languages import Language, code_key
from engine.model.markup import without_markup
from engine.model.references import MENTION
from engine.model.terms import BLANK
from engine.state.voice import VALUES

_MOST_PLACES = 20  # with more, the translation is still under way, and one warning says how far
_VALUES = [f"{{{value}}}" for value in VALUES]
_NOT_WORDS = re.compile("|".join((MENTION.pattern, BLANK.pattern, *_VALUES)))


def check(survey: Survey) -> Iterator[Problem]:
    project = survey.project
    if not project.languages:
        return
    yield from _duplicates(project.languages)
    names = _inserted_names(survey)
    lacking = survey.each(_lacking, project.languages)
    for key, language in sorted(project.languages.items()):
        places = [texts for other, texts in lacking if other == key]
        places += [[name] for name in names if not language.find(name.context, name.source, True)]
        if len(places) > _MOST_PLACES:
            count = sum(map(len, places))
            cause = f"{count:,} texts in {len(places):,} places have no translation; export them to translate"
            yield warning("untranslated", (language,), cause)
            continue
        for first, *others in places:
            more = f" and {len(others)} more have" if others else " has"
            cause = f"{quoted(in_brief(first.source, project))}{more} no translation into {language.label}"
            yield warning("untranslated", first.trail, cause, language.id)


def _duplicates(languages: dict[str, Language]) -> Iterator[Problem]:
    advice = "If they are one, export this one, import the file into the other, and delete this one"
    for (_, first), (_, second) in combinations(sorted(languages.items()), 2):
        if code_key(first.code) and code_key(first.code) == code_key(second.code):
            shared = f"code, {quoted(first.code)}"
        elif not (first.code and second.code) and first.name.casefold() == second.name.casefold():
            shared = "name"
        else:
            continue
        yield error("duplicate-language", (second,), f"{first.label} has the same {shared}. {advice}")


def _lacking(facts: RecordFacts, languages: dict[str, Language]) -> Iterator[tuple[str, list[AuthoredText]]]:
    """For each language and place. Dots and numbers read the same in any language."""
    worded = [
        text for text in facts.texts if any(map(str.isalpha, _NOT_WORDS.sub("", without_markup(text.source))))
    ]
    for key, language in languages.items():
        places: dict[str, dict[str, AuthoredText]] = {}
        for text in worded:
            if not language.find(text.context, text.source, text.is_name):
                places.setdefault(text.context, {}).setdefault(text.source, text)
        yield from ((key, list(texts.values())) for texts in places.values())


def _inserted_names(survey: Survey) -> list[AuthoredText]:
    """Of what players otherwise never see named."""
    project = survey.project
    named = (project.all_of(kind).get(key) for kind, key in dict.fromkeys(survey.each(_mentions)))
    return [AuthoredText(r.id, r.name, (r,), "name") for r in named if r and r.name and not r.name_is_shown]


def _mentions(facts: RecordFacts) -> Iterator[tuple[Kind, str]]:
    found = (pair for text in facts.texts for pair in MENTION.findall(without_markup(text.source)))
    return ((Kind(kind), key) for kind, key in found if kind != Kind.VARIABLE)
