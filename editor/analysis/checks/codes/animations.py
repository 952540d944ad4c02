"""`frames-outside-sheet`: an animation asks for frames that its sheet does not have."""

from collections.abc import Iterator

from editor.analysis.checks.problem import Problem, warning
from editor.analysis.checks.survey import Survey


def check(survey: Survey) -> Iterator[Problem]:
    project = survey.project
    for animation in project.animations.values():
        for part in animation.frames:
            picture = project.pictures.get(part.picture)
            if picture is None or picture.art_path not in project.assets:
                continue  # another check tells of those
            size, (width, height) = picture.size_in(project.assets[picture.art_path]), part.frame_size
            frames, last = (size.x // width) * (size.y // height), part.first + max(0, part.count - 1)
            if last > frames:
                cause = (
                    f"it shows frame {last}, but “{picture.label}” has {frames} of {width} × {height} pixels"
                )
                yield warning("frames-outside-sheet", (animation,), cause)
                break
