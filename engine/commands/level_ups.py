"""Giving experience, and telling the player of the levels that it brings."""

from collections.abc import Iterable, Iterator
from typing import Any

from pydantic import Field

from engine.commands.context import ScriptContext
from engine.model.characters import Character
from engine.state.belongings import put_member
from engine.state.members import with_experience


def announce_field() -> Any:
    return Field(
        default=False,
        title="Announce",
        description="Tell the player who has gained a level, and what they learn.",
    )


def _news(context: ScriptContext, before: Character, after: Character) -> Iterator[str]:
    voice, abilities = context.voice, context.project.abilities
    yield voice.term("levelled", name=voice.name(after), amount=after.level)
    for key in after.abilities:
        if key not in before.abilities:
            yield voice.term("learns", name=voice.name(after), thing=voice.name(abilities[key]))


def give_experience(context: ScriptContext, gains: Iterable[tuple[Character, int]], announce: bool) -> None:
    """Each member gets their amount. What is announced has a page for each."""
    pages = []
    for member, amount in gains:
        grown = with_experience(context.project, member, amount)
        put_member(context.transaction, context.seat, grown)
        if announce and grown.level > member.level:
            pages.append("\n".join(_news(context, member, grown)))
    if pages:
        context.open(prompt=context.voice.prompt(context.source, "\n\n".join(pages), final=True))
