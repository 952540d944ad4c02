"""A player's options in a browser."""

from engine.model.project import Project
from engine.player.web.page import BrowserPage
from engine.session.player_options import PlayerOptions, in_system_language
from engine.storage.options_file import dump_options, load_options
from engine.storage.save_stores import saves_name


def stored_options(page: BrowserPage, project: Project) -> PlayerOptions:
    """As they were last left for this game. Where the storage is blocked, they hold for this visit."""
    key = f"tilewright/{saves_name(project)}/options"
    options = in_system_language(load_options(page.stored(key)), project, page.language())
    return PlayerOptions(options, lambda changed: page.store(key, dump_options(changed)))
