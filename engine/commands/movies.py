"""A movie that takes the whole screen."""

import math
from typing import Annotated

from pydantic import Field

from engine.commands.base import EventCommand, no_effects
from engine.commands.context import ScriptContext
from engine.model.containers import UNFIT_MOVIE, movie_in
from engine.model.fields import Kind, Ref
from engine.model.project import Project
from engine.model.tagged import register
from engine.state.entities import TICKS_PER_SECOND
from engine.state.screens import Prompt, RunningMovie


@register
class PlayMovie(EventCommand):
    """Shows a movie over the whole screen, and waits until it ends. Any music goes on meanwhile."""

    kind, title, group = "play_movie", "Movie", "Screen"
    icon = "mdi6.movie-open-outline"
    only_speaks = True
    declared_effects = no_effects
    also = "play video film webm mp4"

    movie: Annotated[str, Ref(Kind.SOUND, roles=("movie",))] = Field(
        default="", description="Drop a WebM or MP4 file on the window to add one."
    )
    can_skip: bool = Field(default=True, description="After its first second, a key or a click ends it.")

    def summary(self, project: Project) -> str:
        return f"Play the movie {project.name_of(Kind.SOUND, self.movie)}"

    def run(self, context: ScriptContext) -> None:
        context.require(Kind.SOUND, self.movie)
        path = context.project.sounds[self.movie].path
        content = context.project.assets.get(path)
        if tracks := movie_in(content):
            movie = RunningMovie(self.movie, math.ceil(tracks.seconds * TICKS_PER_SECOND), self.can_skip)
            context.open(prompt=Prompt("", ((),), movie=movie))
        else:  # the story goes on without it
            cause = f"the file {path} is {'missing' if content is None else UNFIT_MOVIE}"
            context.transaction.report(context.origin.place(context.project), cause)
