"""`menu-entry`: what the title or the party menu lacks, or cannot show."""

from collections.abc import Iterator

from editor.analysis.checks.problem import Problem, warning
from editor.analysis.checks.survey import Survey
from engine.commands.scenes import Save
from engine.model.fields import Kind
from engine.model.items import Role
from engine.model.menu_entries import OWN_EVENT
from engine.model.project import Project
from engine.model.scripts import every_command
from engine.rules.events.addresses import every_holder

_CODE = "menu-entry"


def check(survey: Survey) -> Iterator[Problem]:
    project, settings = survey.project, survey.project.settings
    title, party = settings.title_menu, settings.party_menu
    for menu in (title, party):
        for entry in menu.entries:
            if entry.does == OWN_EVENT and not entry.name.strip():
                event = project.name_of(Kind.EVENT, entry.event)
                yield warning(
                    _CODE, (settings, menu), f"the entry for {event} is called nothing", entry.event
                )
    on_the_title, in_the_menu = ({entry.does for entry in menu.entries} for menu in (title, party))
    if "new_game" not in on_the_title:
        yield warning(_CODE, (settings, title), "it has no New game, so the game puts one first", "new_game")
    saves_anywhere = settings.save_anywhere and (settings.autosave or "save" in in_the_menu)
    if "load" not in on_the_title and (saves_anywhere or _saves(project)):
        yield warning(_CODE, (settings, title), "games can be saved, but it has no entry to load one", "load")
    if "items" not in in_the_menu:
        for key in sorted({use.target for use in survey.played(Kind.ITEM)} & project.items.keys()):
            if (item := project.items[key]).role is Role.KEY_ITEM and item.event:
                yield warning(
                    _CODE, (settings, party), f"it has no Items, so {item.label} cannot be used", key
                )


def _saves(project: Project) -> bool:
    scripts = (page.script for holder in every_holder(project) for page in holder.pages)
    return any(isinstance(command, Save) for script in scripts for command in every_command(script))
