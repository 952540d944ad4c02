"""`broken-reference` and `missing-asset`: something is named that is not there."""

from collections.abc import Iterator

from editor.analysis.checks.problem import Problem, error, warning
from editor.analysis.checks.survey import Survey
from editor.document.edits.map_edits import find_part
from editor.media.assets import size_of
from engine.model.automapping import RuleMapList
from engine.model.containers import UNFIT_MOVIE, movie_in
from engine.model.custom_types import CustomClass
from engine.model.fields import Kind
from engine.model.limits import MAX_IMAGE_SIDE
from engine.model.media import Font, Sound
from engine.model.openings import StartingState
from engine.model.prefabs import Prefab
from engine.model.recordings import Recording

_UNFIT = f"damaged, or is no image, or is past the limit of {MAX_IMAGE_SIDE} pixels a side"


def check(survey: Survey) -> Iterator[Problem]:
    project, files_seen = survey.project, set()
    known = {kind: project.all_of(kind) for kind in Kind}
    for use in survey.uses:
        if use.field in ("properties", "template"):
            continue  # no game goes by these, and the check of custom properties warns of them
        if isinstance(use.trail[0], RuleMapList):
            continue  # the check of automapping tells of these
        if use.kind is not Kind.ASSET and use.target not in known[use.kind]:
            if isinstance(prefab := use.trail[0], Prefab) and find_part(prefab.content, use.target):
                continue
            cause = f"its {use.kind.noun} no longer exists" if use.target else f"no {use.kind.noun} is chosen"
            # What is only for the designer cannot harm the game, and must not stop an export.
            if isinstance(use.trail[0], Recording | StartingState | CustomClass):
                yield warning("broken-reference", use.trail, cause, use.target)
            else:
                yield error("broken-reference", use.trail, cause)
        elif use.kind is Kind.ASSET and use.target not in files_seen:
            files_seen.add(use.target)
            content = project.assets.get(use.target)
            if content is None or not (isinstance(use.trail[-1], Sound | Font) or size_of(content)):
                state = "missing" if content is None else _UNFIT
                yield error("missing-asset", use.trail, f"the file {use.target} is {state}")
        if use.kind is Kind.ASSET and isinstance(movie := use.trail[-1], Sound) and movie.role == "movie":
            content = project.assets.get(use.target)
            if content is not None and not movie_in(content):
                yield error("missing-asset", use.trail, f"the file {use.target} is {UNFIT_MOVIE}")
