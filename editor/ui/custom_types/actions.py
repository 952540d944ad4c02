"""Making, editing and leaving templates."""

from editor.document.edits import template_edits
from editor.document.edits.map_edits import unused_name
from editor.document.edits.subjects import InTable
from editor.document.edits.template_edits import OfTemplate
from editor.document.edits.template_links import Linkable, pattern_of, with_all_in_step
from editor.document.edits.thing_edits import thing_of
from editor.document.edits.type_edits import with_present_names
from editor.session.actions import Action, map_open
from editor.session.asserts import not_none
from editor.session.navigation import inspect_subject
from editor.session.session import Session
from engine.model.fields import Kind


def _selected(session: Session) -> Linkable | None:
    thing = thing_of(session.project, session.selection.subject)
    return thing if isinstance(thing, Linkable) else None


def _linked(session: Session) -> Linkable | None:
    thing = _selected(session)
    return thing if pattern_of(session.project, thing) else None


def _template(session: Session) -> str | None:
    """That of the selected thing, or the one that is chosen among the prefabs."""
    subject = session.selection.subject
    if isinstance(subject, InTable) and subject.kind is Kind.PREFAB:
        return subject.id if OfTemplate(subject.id).read(session.project) else None
    thing = _linked(session)
    return thing.template if thing else None


@Action("template.new", "Make a template…", "mdi6.link-plus", enabled=_selected)
def make_template(session: Session) -> None:
    """Keeps the selected object or entity among the prefabs. All that is stamped from it stays linked."""
    thing = not_none(_selected(session))
    if name := session.prompts.ask_name(
        "New template", unused_name(thing.name, session.project.prefabs.values())
    ):
        made = template_edits.make_template(session.project, session.current_map, thing, name)
        session.commit(f"Add the template {name}", made)
        session.notify(f"Stamp {name} from the Prefabs page, or copy this one. All of them stay linked.")


@Action("template.edit", "Edit the template", "mdi6.pencil-outline", enabled=_template)
def edit_template(session: Session) -> None:
    """Shows it in the Inspector, where a change reaches all that is linked to it."""
    key, thing = not_none(_template(session)), _linked(session)
    subject = template_edits.shown_on(session.map, key) if session.map else OfTemplate(key)
    inspect_subject(session, OfTemplate(key, thing.position) if thing else subject)


@Action("template.detach", "Detach from the template", "mdi6.link-off", enabled=_linked)
def detach(session: Session) -> None:
    """The selected thing stays as it is, and follows its template no more."""
    detached = template_edits.detach(session.project, session.current_map, not_none(_linked(session)))
    session.commit("Detach from the template", detached)


@Action("template.update", "Update classes and templates", "mdi6.update", enabled=map_open)
def update_all(session: Session) -> None:
    """After a merge, gives teammates' things the present names of classes, and their templates' changes."""
    updated = with_all_in_step(with_present_names(session.project))
    session.notify("All is up to date." if updated is session.project else "All is now up to date.")
    session.commit("Update classes and templates", updated)
