"""`unused-asset`: art, sounds and fonts that would be shipped for nothing."""

from collections.abc import Iterator

from editor.analysis.checks.problem import Problem, warning
from editor.analysis.checks.survey import Survey
from editor.analysis.finding.places import Place
from editor.document.edits.record_edits import kind_of
from editor.media.assets import IMAGE_SUFFIXES
from editor.media.media_files import FONT_SUFFIXES, SOUND_SUFFIXES
from editor.shipped_projects import is_from_starter
from engine.model.fields import Kind
from engine.model.ids import Named

_MEDIA = (*IMAGE_SUFFIXES, *SOUND_SUFFIXES, *FONT_SUFFIXES)
_ART = (Kind.SPRITE, Kind.PICTURE, Kind.SOUND, Kind.FONT, Kind.TILESET)


def check(survey: Survey) -> Iterator[Problem]:
    """By files, so one face in use is enough for a sheet. The starter's are a library to pick from."""
    project, named = survey.project, set()
    holders: dict[str, dict[tuple[Kind, str], Named]] = {}
    for use in survey.authored(Kind.ASSET, *_ART):
        if use.kind is Kind.ASSET and isinstance(root := use.trail[0], Named):
            holders.setdefault(use.target, {})[kind_of(root), root.id] = root
        named.add((use.kind, use.target))
    idle: dict[tuple[Kind, str], list[str]] = {}
    for path in sorted(project.assets):
        if users := holders.get(path):
            if all(key[0] in _ART and key not in named and not is_from_starter(*key) for key in users):
                idle.setdefault(min(users), []).append(path)
        elif (Kind.ASSET, path) not in named and path.lower().endswith(_MEDIA):
            cause = "nothing uses this file; delete it from the project's folder, or choose it for something"
            yield Problem("unused-asset", "warning", cause, Place(path), path)
    for (kind, key), paths in idle.items():
        files = f"its file {paths[0]}" if len(paths) == 1 else f"its {len(paths)} files"
        cause = f"nothing uses this {kind.noun} or {files}"
        yield warning("unused-asset", (project.all_of(kind)[key],), cause)
