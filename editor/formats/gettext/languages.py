"""Which of a project's languages a translator's file is for."""

import locale
import re
import zlib
from itertools import count

from editor.formats.gettext.read import Catalogue
from editor.formats.gettext.write import ID_HEADER, NAME_HEADER
from engine.model.ids import slug
from engine.model.languages import Language, code_key
from engine.model.project import Project
from engine.storage.errors import FileError


def language_for(project: Project, catalogue: Catalogue) -> Language:
    """The project's language that the file is for, or a new one. Raises FileError if that is in doubt."""
    code, file = catalogue.code, catalogue.file
    exported = project.languages.get(catalogue.header.get(ID_HEADER, ""))
    name = (not exported and catalogue.header.get(NAME_HEADER)) or code or file.stem
    known = same_language(project, code, name)
    # A copy of one language's file may be the start of another's, with only the code changed.
    if exported and (exported in known or not (exported.code and catalogue.header.get("Language"))):
        known = [exported]
    if len(known) > 1:
        names = " and ".join(language.label for language in known)
        raise FileError(file, f"it fits both {names}; give them different codes, or choose one in the editor")
    if not known:
        return new_language(project, code, name)
    # Or with only the file's name changed.
    if known[0].code and _names_another_language(file.stem, known[0].code):
        cause = f"it is named “{file.stem}”, but its header says that it is {known[0].label}"
        raise FileError(file, f"{cause}; set its language in the translation tool, or rename it")
    return known[0]


def _names_another_language(stem: str, code: str) -> bool:
    """As “de” does for French. “ui” and “my-game” name none, and “en-fr” names that one too."""
    named = re.fullmatch(r"([a-z]{2})(?:[_-]([A-Za-z]{2}|[A-Z][a-z]{3}))?", stem)
    languages = {name.partition("_")[0] for name in locale.locale_alias.values()}
    own = code_key(code).partition("-")[0]
    return bool(named and named[1] in languages and own not in (named[1], (named[2] or "").lower()))


def same_language(project: Project, code: str, name: str) -> list[Language]:
    """Those with this code, or else those with this name where a code is lacking."""
    languages, key = [language for _, language in sorted(project.languages.items())], code_key(code)
    by_code = [each for each in languages if key and code_key(each.code) == key]
    namesakes = (each for each in languages if each.name.casefold() == name.casefold())
    return by_code or [each for each in namesakes if not (key and each.code)]


def new_language(project: Project, code: str, name: str) -> Language:
    """Its id follows from its code, or failing that its name, so that two branches add the same file."""
    stem = code_key(code) or slug(name) or f"language-{zlib.crc32(name.encode(errors='replace')):08x}"
    ids = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return Language(id=next(key for key in ids if key not in project.languages), name=name[:200], code=code)
