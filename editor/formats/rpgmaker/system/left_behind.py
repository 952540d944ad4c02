"""Tells of the sounds and settings of System.json that have no place here."""

from collections.abc import Iterator

from editor.formats.rpgmaker.conversion import Conversion
from editor.formats.rpgmaker.documents import MakerData
from editor.formats.rpgmaker.system.documents import SystemData

_SOUNDS = {5: "saving", 6: "loading", 13: "a boss's second collapse", 19: "evading magic"}


class _TitleWindowData(MakerData):
    offset_x: float = 0
    offset_y: float = 0
    background: int = 0


class _FontsData(MakerData):
    main_font_filename: str = ""
    number_font_filename: str = ""


class _OptionsData(MakerData):
    advanced: _FontsData = _FontsData.model_construct()
    title_command_window: _TitleWindowData = _TitleWindowData.model_construct()
    item_categories: tuple[bool | None, ...] = ()
    opt_key_items_number: bool | None = True
    opt_splash_screen: bool | None = False


def _settings(options: _OptionsData) -> Iterator[str]:
    if options.advanced.number_font_filename not in ("", options.advanced.main_font_filename):
        yield "the font for numbers"
    if any(options.title_command_window.model_dump().values()):
        yield "the place and background of the title's menu"
    if not all(options.item_categories):
        yield "the hiding of item categories"
    if not options.opt_key_items_number:
        yield "the hiding of key items' numbers"
    if options.opt_splash_screen:
        yield "the splash screen"


def report_what_stays_behind(conversion: Conversion, system: SystemData) -> None:
    """Only what the game makes use of."""
    file = conversion.game.data_file("System.json")
    if uses := [_SOUNDS[at] for at, each in enumerate(system.sounds) if at in _SOUNDS and each and each.name]:
        conversion.report.note(file, f"No sound plays here for {', '.join(uses)}.")
    if settings := list(_settings(conversion.game.system_as(_OptionsData))):
        conversion.report.note(file, f"These settings stayed behind: {', '.join(settings)}.")
