"""What a command or a condition must provide, and what stands in for those of a missing plug-in."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import ClassVar, Literal, NamedTuple, get_args

from engine.commands.context import CommandError, ScriptContext
from engine.commands.effects import Anything, Effects
from engine.commands.exits import ON, Exit, Exits, Flow
from engine.model.frozen import FrozenMap
from engine.model.project import Project
from engine.model.scripts import Command, Condition
from engine.model.shapes import title_of
from engine.model.tagged import StandIn
from engine.state.threads import FrameKind

Block = tuple[Command, ...]


class Enter(NamedTuple):
    block: Block
    kind: FrameKind = "block"
    source: str | None = None  # if it is written in another event
    arguments: FrozenMap[str, int | str] | None = None  # the variables that a call has for itself
    ownerless: bool = False  # a call that has no own switches


class Leave(NamedTuple):
    """Out of the innermost frame of this kind."""

    kind: FrameKind


class Pause(NamedTuple):
    ticks: int = 0
    entity: str | None = None  # until its forced route is done


class Jump(NamedTuple):
    """To the first command of the same script that has this `jump_label`."""

    label: str


Next = Block | Enter | Leave | Jump | Pause | None


Group = Literal[
    "Message", "Flow", "Memory", "Party", "Movement", "World", "Screen", "Sound", "Scene", "Battle"
]
Waiting = Literal["player", "time"]


class EventCommand(Command):
    """Declares a command whole: fields, help, summary line and behaviour. Every field needs a default."""

    icon: ClassVar[str] = "mdi6.code-tags"
    group: ClassVar[Group] = "Flow"
    is_remark: ClassVar[bool] = False  # shown dimmed
    rare_block: ClassVar[str | None] = None  # the key of one that is not shown while it is empty
    is_offered: ClassVar[bool] = True  # in the list of commands to add
    also: ClassVar[str] = ""  # other words that find it
    asks: ClassVar[bool] = False  # the player or chance has a say in it
    open_ended: ClassVar[bool] = False  # it asks for what cannot all be tried, such as a name
    offers_options: ClassVar[bool] = False  # the player picks one of its blocks
    only_speaks: ClassVar[bool] = False  # `run` only opens a screen, so it may run again to show an edit

    @classmethod
    def flaws(cls) -> Iterator[str]:
        yield from super().flaws()
        if cls.group not in get_args(Group):
            yield f"its group should be one of {', '.join(get_args(Group))}"

    def summary(self, project: Project) -> str:
        """One line for a designer to read."""
        return self.title

    def block_title(self, key: str, project: Project) -> str:
        """The heading of one of its `blocks`, or "" for none."""
        return title_of(type(self), key)

    def declared_effects(self) -> Effects:
        """All that it may change, apart from its blocks. The less, the less the prover has to follow."""
        return (Anything(),)

    def control_flow(self) -> Exits:
        """Where the script may go on, as `run` and `resume` say. Unless declared: on, or into any block."""
        blocks = self.blocks()
        return (ON, *[Exit(Flow.BLOCK, key) for key in blocks]) if blocks else (ON,)

    def may_raise(self) -> bool:
        """Whether it can fail, and so end its script, though all that it names is there."""
        return False

    def declared_wait(self) -> Waiting | None:
        """What the next command has to wait for. Only the editor asks, to mark the command."""
        return "player" if self.only_speaks else None

    def offered_answers(self, context: ScriptContext) -> tuple[int, ...]:
        """Those that its screen offers, if that is a list of choices."""
        return ()

    @property
    def jump_label(self) -> str | None:
        """The name by which a jump comes here."""
        return None

    @abstractmethod
    def run(self, context: ScriptContext) -> Next:
        """Do the work. A block that is returned runs next; an opened screen holds the script up."""

    def resume(self, context: ScriptContext, answer: int | str | None) -> Next:
        """Called when the screen that it opened has closed."""
        return None


def no_effects(command: EventCommand) -> Effects:
    """The `declared_effects` of a command that only shows, sounds or steers."""
    return ()


def waits_for_the_player(command: EventCommand) -> Waiting:
    """The `declared_wait` of a command that opens a screen."""
    return "player"


def waits_if_told(command: EventCommand) -> Waiting | None:
    """The `declared_wait` of a command that has a `wait` field, and takes time unless its `seconds` are 0."""
    fields = vars(command)
    return "time" if fields["wait"] and fields.get("seconds", 1) else None


class EventCondition(Condition):
    # Whether it asks only about the party, own switches and what its fields name. The prover relies on it.
    is_plain: ClassVar[bool] = False

    @abstractmethod
    def summary(self, project: Project) -> str:
        """Words that can follow “If”."""

    @abstractmethod
    def holds(self, context: ScriptContext) -> bool:
        """Must not change the world."""

    def as_it_is(self, context: ScriptContext) -> str:
        """What it finds, where its summary does not tell that: words such as “it is 2”."""
        return ""


def holds(condition: Condition | None, context: ScriptContext) -> bool:
    assert condition is None or isinstance(condition, EventCondition)
    if condition is None:
        return True
    context.transaction.activity.ran_undeclared |= not condition.is_plain
    return bool(condition.holds(context))  # a plug-in's may answer with a count


def words_for(condition: Condition, project: Project) -> str:
    assert isinstance(condition, EventCondition)
    return condition.summary(project)


class MissingCommand(StandIn, EventCommand):
    """It belongs to a plug-in that is not installed. It is kept as it is, and works again once that is."""

    icon = "mdi6.puzzle-remove-outline"

    def summary(self, project: Project) -> str:
        return self.lack

    def run(self, context: ScriptContext) -> None:
        raise CommandError(self.lack)


class MissingCondition(StandIn, EventCondition):
    """It belongs to a plug-in that is not installed. It is kept as it is, and works again once that is."""

    def summary(self, project: Project) -> str:
        return f"({self.lack})"

    def holds(self, context: ScriptContext) -> bool:
        raise CommandError(self.lack)
