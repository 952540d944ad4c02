"""Turns files into sprites, pictures, sounds and fonts, as one undo step."""

from collections.abc import Sequence
from pathlib import Path

from editor.document.edits.media_edits import Addition, add_font, add_image, add_sound
from editor.media import media_files
from editor.media.assets import IMAGE_SUFFIXES, ImageFile
from editor.media.image_uses import ImageUse, likely_uses
from editor.media.media_files import FontFile, MediaFile, SoundFile
from editor.session.asserts import not_none
from editor.session.exporting import choose_files, file_filter
from editor.session.prompts import DialogRef, Prompts
from editor.session.session import Session
from editor.session.wording import shortened, some_of
from editor.ui.media.originals import Originals
from engine.model.fields import Kind
from engine.model.ids import Named
from engine.model.project import Project
from engine.storage.errors import FileError
from engine.storage.progress import Progress

# What is made from a file, what such files are called, and their suffixes.
FROM_FILES = {
    Kind.SPRITE: ("Images", IMAGE_SUFFIXES),
    Kind.PICTURE: ("Images", IMAGE_SUFFIXES),
    Kind.SOUND: ("Sounds", media_files.SOUND_SUFFIXES),
    Kind.FONT: ("Fonts", media_files.FONT_SUFFIXES),
}
_MOST_REFUSALS = 12
_Read = tuple[MediaFile, list[ImageUse]]
_IMAGES = DialogRef[[Project, Sequence[tuple[ImageFile, Sequence[ImageUse]]]], list[ImageUse]](
    "media.image_dialog:ImageDialog.ask"
)


def add_files(
    session: Session,
    paths: Sequence[Path],
    roles: Sequence[str] = (),
    only: Kind | None = None,
    gesture: object = None,
) -> list[Named]:
    """What cannot be added is reported, and the rest is added.

    `roles` says what is expected. With `only`, all has to be of that kind and of those roles.
    """
    refusals: list[FileError] = []
    if only is Kind.SPRITE:
        roles = ("sprite",)

    def read_all(progress: Progress) -> list[_Read]:
        files = []
        for done, path in enumerate(paths):
            progress(path.name, done, len(paths))
            try:
                files.append(_read(path, roles, only))
            except FileError as error:
                refusals.append(error)
        return files

    files = session.prompts.run("Reading", read_all)
    if files is None:
        return []
    chosen = {file.file: uses[0] for file, uses in files if uses}
    if unsure := [(file, uses) for file, uses in files if isinstance(file, ImageFile) and len(uses) > 1]:
        answers = session.prompts.open(_IMAGES, session.project, unsure)
        if answers is None:
            return []
        chosen |= {file.file: use for (file, _), use in zip(unsure, answers, strict=True)}
    project, records, images = session.project, list[Named](), dict[str, Path]()
    for file, uses in files:
        try:
            project, new, path = _add(session, project, file, chosen.get(file.file), roles)
        except FileError as error:
            refusals.append(error)
            continue
        records += new
        if uses:
            images[path] = file.file
    if records:
        session.document.commit(f"Add {some_of([r.name for r in records], 2)}", project, gesture)
        for path, original in images.items():
            Originals.of(session).link(path, original)
        session.notify(f"Added {some_of([record.name for record in records])}.")
    report_refusals(session.prompts, refusals)
    return records


def _read(path: Path, roles: Sequence[str], only: Kind | None) -> _Read:
    file = media_files.read_media(path)
    if only and media_files.suffixes_like(path) != FROM_FILES[only][1]:
        raise FileError(path, f"a {only.noun} cannot be made from this kind of file")
    if not isinstance(file, ImageFile):
        return file, []
    uses = likely_uses(file, roles)
    if only and roles:
        uses = [use for use in uses if use.value.role in roles]
    elif only:
        uses = [use for use in uses if use.value.role != "sprite"]
    if not uses:
        width, height = file.size
        raise FileError(path, f"{width}×{height} pixels do not divide into a sprite's 3 frames by 4 rows")
    return file, uses


def _add(
    session: Session, project: Project, file: MediaFile, use: ImageUse | None, roles: Sequence[str]
) -> Addition:
    if isinstance(file, SoundFile):
        return add_sound(project, file, *roles[:1])
    if isinstance(file, FontFile):
        widths = session.art.measure_font(file.content)
        if not widths:
            raise FileError(file.file, "the font is damaged, or has no characters")
        return add_font(project, file, widths)
    return add_image(project, file, not_none(use))


def choose_media(session: Session, kind: Kind) -> list[Path]:
    return choose_files(session, f"Add {kind.noun}s", file_filter(*FROM_FILES[kind]), f"{kind.noun}s")


def report_refusals(prompts: Prompts, refusals: Sequence[FileError]) -> None:
    if refusals:
        lines = shortened([str(error) for error in refusals], _MOST_REFUSALS)
        prompts.show_error(f"{'These' if lines[1:] else 'This'} cannot be added.", "\n".join(lines))
