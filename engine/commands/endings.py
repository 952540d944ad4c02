"""Commands that end the game."""

from typing import Annotated, Any

from pydantic import Field

from engine.commands.base import EventCommand, Next, Pause, no_effects, waits_for_the_player
from engine.commands.context import ScriptContext
from engine.commands.exits import Exit, Exits, Flow
from engine.commands.flow import Wait
from engine.model.fields import Dialogue, Hint, Kind, MusicRef, Ref, Words
from engine.model.project import Project
from engine.model.tagged import register
from engine.state.game import Request
from engine.state.screens import Menu
from engine.state.sound import SoundChoice
from engine.state.tuning import choose


def _wins_field() -> Any:
    return Field(
        default=False,
        title="The game is won here",
        description="It then counts as an ending, as after credits. Players see no difference.",
    )


@register
class GameOver(EventCommand):
    """Ends the game badly, and goes back to the title."""

    kind, title, group = "game_over", "Game over", "Scene"
    icon = "mdi6.skull-outline"
    declared_effects = no_effects
    declared_wait = waits_for_the_player
    also = "die lose"

    wins: bool = _wins_field()

    def summary(self, project: Project) -> str:
        return f"{self.title}, as an ending" if self.wins else self.title

    def control_flow(self) -> Exits:
        return (Exit(Flow.WIN if self.wins else Flow.LOSE),)

    def run(self, context: ScriptContext) -> None:
        if self.wins:
            context.transaction.globals.ending = ""
        context.open(menus=(Menu("game_over", numbers=(context.transaction.tick,)),))
        context.transaction.seats.change_stage(context.seat, music="")


@register
class ToTitle(EventCommand):
    """Goes back to the title at once. What has not been saved is lost."""

    kind, title, group = "to_title", "To the title", "Scene"
    icon = "mdi6.home-outline"
    declared_effects = no_effects
    declared_wait = waits_for_the_player
    also = "return screen quit restart"

    wins: bool = _wins_field()

    def summary(self, project: Project) -> str:
        return f"{self.title}, as an ending" if self.wins else self.title

    def control_flow(self) -> Exits:
        return (Exit(Flow.WIN if self.wins else Flow.LOSE),)

    def run(self, context: ScriptContext) -> Next:
        if self.wins:  # for a tick, since the title belongs to a new game
            context.transaction.globals.ending = ""
            return Wait(seconds=0), ToTitle()
        context.transaction.seats.change(context.seat, request=Request("restart"))
        return Pause(1)  # so that nothing after it runs


@register
class Ending(EventCommand):
    """Ends the game well: shows a last screen, and goes back to the title."""

    kind, title, group = "ending", "Ending", "Scene"
    icon = "mdi6.flag-checkered"
    declared_effects = no_effects
    declared_wait = waits_for_the_player
    also = "win finish credits the end"

    name: Words = Field(default="", description="Its heading, if the game has several. Otherwise “The End”.")
    text: Annotated[Dialogue, Hint.UNSTYLED] = Field(
        default="", description="Last words or credits. Long text rolls."
    )
    picture: Annotated[str, Ref(Kind.PICTURE, roles=("background", "picture"))] | None = Field(
        default=None, description="Shows behind them."
    )
    music: MusicRef | None = Field(default=None, description="Plays meanwhile.")

    def summary(self, project: Project) -> str:
        return f"Ending: {self.name}" if self.name else "Ending"

    def control_flow(self) -> Exits:
        return (Exit(Flow.WIN),)

    def run(self, context: ScriptContext) -> None:
        voice, transaction = context.voice, context.transaction
        heading = voice.line(context.source, self.name) or voice.term("the_end")
        words = heading, voice.line(context.source, self.text), self.picture or ""
        context.open(menus=(Menu("ending", words, (transaction.tick,)),))
        transaction.globals.ending = self.name
        if self.music:
            choose(transaction, context.seat, "music", SoundChoice(self.music))
