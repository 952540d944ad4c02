"""Taking an example, rolling again, and putting it down."""

from dataclasses import replace

from editor.by_example.example import example_of
from editor.by_example.ink import study
from editor.painting.surfaces import RefusedError
from editor.session.actions import Action, can_paint
from editor.session.holding import hold_example
from editor.session.session import Session
from editor.ui.by_example.tool import ExampleTool


@Action(
    "example.take",
    "Paint by example",
    "mdi6.forest",
    "Shift+E",
    can_paint,
    lambda session: session.example,
    focuses_map=True,
)
def take_example(session: Session) -> None:
    """Takes the selected piece of the map as an example, and paints new ground in its style."""
    region = session.selection.region
    if region is None and session.example:
        put_down(session)
    elif region is None:
        session.notify("First select a piece of a map as the example: press R and drag.")
    else:
        try:
            example = example_of(session.current_map, region)
        except RefusedError as error:
            session.notify(str(error))
            return
        hold_example(session, example)
        session.notify("Paint with any tool, on any map. U rolls again, and Shift+E puts the example down.")
        project = session.project
        session.background.start(lambda _: study(project, example), lambda _: None)


def put_down(session: Session) -> None:
    """The tools paint the stamp again."""
    session.update(brush=replace(session.brush, example=None))


def _can_roll(session: Session) -> object:
    return can_paint(session) and session.example and session.drag is None


@Action("example.roll", "Roll again", "mdi6.dice-multiple-outline", "U", _can_roll, focuses_map=True)
def roll_again(session: Session) -> None:
    """Grows other ground in place of the last stroke by example. It stays one undo step."""
    ExampleTool.of(session).roll_again()
