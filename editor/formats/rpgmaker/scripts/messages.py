"""Texts, and the questions that may stand beside them."""

from collections.abc import Iterator
from typing import Any

from editor.formats.rpgmaker.art import GameArt
from editor.formats.rpgmaker.art.naming import within
from editor.formats.rpgmaker.documents import Table
from editor.formats.rpgmaker.scripts.outline import CANCELLED, Statement
from editor.formats.rpgmaker.scripts.places import MessageOrigins
from editor.formats.rpgmaker.scripts.source import NEVER, Branches, ListSource, equals
from editor.formats.rpgmaker.texts import TextConverter, as_text
from editor.formats.rpgmaker.texts.line_breaks import speaker_and_lines
from engine.commands.dialogue import AskNumber, Choose, Option, Say
from engine.commands.flow import Comment, If
from engine.commands.questions import ChooseItem
from engine.commands.scrolling import ScrollText
from engine.commands.switches import SetVariable
from engine.model.dialogue_style import Across, BoxBackground, BoxStyle, QuestionStyle
from engine.model.scripts import Command

_BACKGROUNDS: dict[int, BoxBackground] = {1: "dim", 2: "none"}
_PLACES = {0: "top", 1: "middle"}
_SIDES: dict[int, Across] = {0: "left", 1: "middle"}
_OWN_BRANCH, _KEY_ITEMS = -2, 2
_PIXELS_A_SECOND = 30 * 14 / 36  # at a speed of 1, where our lines are 14 high and theirs 36


def _box(message: Statement | None) -> dict[str, Any]:
    if message is None:
        return {}
    place, background = _PLACES.get(message.line.number(3, 2)), _BACKGROUNDS.get(message.line.number(2))
    return {"place": place or "automatic", "background": background or "window"}


def _spoken(source: ListSource, message: Statement | None) -> dict[str, Any]:
    """The fields `text`, `speaker` and `portrait`."""
    if message is None:
        return {}
    line, texts = message.line, source.conversion.shared(TextConverter)
    speaker, has_face = line.text(4), bool(line.text(0))
    lines = texts.unwrapped([each.text(0) for each in message.more], has_face)
    if not speaker:
        speaker, lines = speaker_and_lines(lines, has_face)
    return {
        "text": texts.passage(lines, source.note),
        "speaker": texts.words(speaker, source.note),
        "portrait": source.conversion.shared(GameArt).face(line.text(0), line.number(1)),
    }


def _from(source: ListSource, message: Statement | None, command: Command) -> Command:
    if message:
        source.conversion.shared(MessageOrigins).add(command, source.place, message.line.at)
    return command


def show_text(source: ListSource, statement: Statement, branches: Branches) -> Iterator[Command]:
    if not statement.more:  # no box opens
        yield _from(source, statement, Comment(note="A message with no text stood here."))
    else:
        yield _from(source, statement, Say(**_spoken(source, statement), box=BoxStyle(**_box(statement))))


def show_choices(source: ListSource, statement: Statement, branches: Branches) -> Iterator[Command]:
    line, message, texts = statement.line, statement.message, source.conversion.shared(TextConverter)
    choices, cancel, unused = list(line.raw(0) or ()), line.number(1, -1), dict(branches)
    if cancel >= len(choices):
        cancel = _OWN_BRANCH
    options = [
        Option(
            text=texts.words(as_text(choice), source.note, is_a_choice=True),
            cancel_key="also" if number == cancel < len(choices) - 1 else None,
            script=unused.pop(number + 1, ()),
        )
        for number, choice in enumerate(choices)
    ]
    if options and cancel < -1:
        options.append(Option(cancel_key="only", script=unused.pop(CANCELLED, ())))
    if options:
        side, background = _SIDES.get(line.number(3, 2)), _BACKGROUNDS.get(line.number(4))
        box = QuestionStyle(
            **_box(message), choices_side=side or "right", choices_background=background or "window"
        )
        starts_on = line.number(2) + 1 if 0 <= line.number(2) < min(99, len(choices)) else 0
        fields: dict[str, Any] = {
            "options": tuple(options),
            "can_cancel": cancel != -1,
            "starts_on": starts_on,
            "box": box,
        }
        yield _from(source, message, Choose(**_spoken(source, message), **fields))
    elif message:
        yield from show_text(source, message, {})
    yield from (If(condition=NEVER, then=block) for block in unused.values() if block)


def input_number(source: ListSource, statement: Statement, branches: Branches) -> Iterator[Command]:
    line, message = statement.line, statement.message
    if line.number(0) > 0:
        fields: dict[str, Any] = {
            "variable": source.variable(line.number(0)),
            "starts_as_it_is": True,
            "digits": within(line.number(1), 1, 9),
        }
        yield _from(
            source, message, AskNumber(**_spoken(source, message), **fields, box=BoxStyle(**_box(message)))
        )
    elif message:
        yield from show_text(source, message, {})


def select_item(source: ListSource, statement: Statement, branches: Branches) -> Iterator[Command]:
    """Ours gives the item's place in a list, which is then turned into its number."""
    line, message = statement.line, statement.message
    if line.number(0) <= 0:
        yield from show_text(source, message, {}) if message else ()
        return
    variable, sort = source.variable(line.number(0)), line.number(1) or _KEY_ITEMS
    rows = {number: source.row(Table.ITEMS, number) for number in source.numbers(Table.ITEMS)}
    numbers = [number for number, row in rows.items() if row.get("itypeId") == sort and row.get("name")]
    renumbering = (
        If(condition=equals(variable, place), then=(SetVariable(variable=variable, number=number),))
        for place, number in reversed(list(enumerate(numbers, 1)))
        if place != number
    )
    question = ChooseItem(
        **_spoken(source, message),
        wanted=tuple(source.id_of(Table.ITEMS, number) for number in numbers),
        offers="only_those_wanted",
        variable=variable,
        box=BoxStyle(**_box(message)),
        right=tuple(renumbering),
    )
    yield _from(source, message, question)


def scrolling_text(source: ListSource, statement: Statement, branches: Branches) -> Iterator[Command]:
    lines = [each.text(0) for each in statement.more]
    if lines:
        text, centred = source.conversion.shared(TextConverter).scrolling(lines, source.note)
        speed = within(statement.line.fraction(0, 2) * _PIXELS_A_SECOND, 5, 600)
        can_hurry = not statement.line.flag(1)
        yield ScrollText(text=text, speed=speed, centred=centred, background="none", can_hurry=can_hurry)
