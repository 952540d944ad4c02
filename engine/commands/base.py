"""What a command or a condition must provide, and what it is given."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from engine.model.fields import Kind
from engine.model.project import Project
from engine.model.scripts import Command, Condition
from engine.state.entities import Party
from engine.state.transaction import Transaction


class CommandError(Exception):
    """A command cannot do its work. The message is for the designer."""


@dataclass(frozen=True)
class ScriptContext:
    transaction: Transaction
    seat: int

    @property
    def party(self) -> Party:
        return self.transaction.party(self.seat)

    def require(self, kind: Kind, target: str) -> None:
        if not self.transaction.project.has(kind, target):
            raise CommandError(f"its {kind} no longer exists" if target else f"no {kind} is chosen")


class EventCommand(Command):
    """Declares a command whole: fields, help, summary line and behaviour. Every field needs a default."""

    icon: ClassVar[str] = "mdi6.code-tags"

    def summary(self, project: Project) -> str:
        """One line for a designer to read."""
        return self.title

    @abstractmethod
    def run(self, context: ScriptContext) -> tuple[Command, ...] | None:
        """Do the work. A block that is returned runs next; an opened prompt holds the script up."""


class EventCondition(Condition):
    @abstractmethod
    def summary(self, project: Project) -> str:
        """Words that can follow “If”."""

    @abstractmethod
    def holds(self, context: ScriptContext) -> bool:
        """Must not change the world."""
