"""A game as a player has it, with slots in a folder."""

from engine import Input
from engine.rules.entities.population import at_the_title
from engine.storage.save_stores import FolderSaveStore
from tests.worlds import Game, session_of


class Sitting(Game):
    """Played through a session, which is what reads and writes the slots."""

    def __init__(self, project, folder):
        self.project, self.session = project, session_of(project, store=FolderSaveStore(folder))

    @property
    def state(self):
        return self.session.state

    def wait(self, ticks=1, **keys):
        for _ in range(ticks):
            self.session.tick(Input(**keys))
        return self

    def pick(self, start):
        return self.choose(next(label for label in self.menu if label.startswith(start)))

    def resume(self):
        self.session.run.state = at_the_title(self.state)
        return self.choose("Continue").pick("1.")
