"""Change notices. Each names what has changed, and wakes only those who watch one of those things."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from editor.session.callbacks import call_guarded


class Change(Enum):
    """What can change in a session. Opening another project changes all of it but STROKE."""

    DOCUMENT = auto()  # another project was opened, or none
    FOLDER = auto()
    SAVED = auto()  # what is on disk
    SAVED_ASSETS = auto()
    MODIFIED = auto()  # whether there are unsaved edits
    DAMAGE = auto()  # the files that cannot be read, or the conflicts of a merge
    HISTORY = auto()  # the undo steps
    PROJECT = auto()  # any edit, which also names those of the next that it touches
    SETTINGS = auto()
    RECORDS = auto()  # the database's tables
    ART = auto()  # the tilesets, or the files of images, sounds and fonts
    PREFABS = auto()
    MAP_LIST = auto()  # which maps there are, with their names and folders
    CELLS = auto()  # the current map, apart from its entities, events and markers
    LAYERS = auto()  # the current map's layers, apart from their cells
    THINGS = auto()  # the current map's entities, events, markers and objects
    STROKE = auto()  # comes alone for each move of a brush; the others follow when the stroke ends
    VIEW = auto()  # any of the ViewState
    MAP = auto()  # which map is current
    LAYER = auto()  # which layer is current, and who chose it
    SUBJECT = auto()
    PAGE = auto()
    REGION = auto()
    MODE = auto()
    TOOL = auto()
    TOOL_OPTIONS = auto()  # any of the ToolState
    BRUSH = auto()
    OVERLAYS = auto()
    PATH = auto()
    DRAG = auto()  # one has begun or ended
    CLIPBOARD = auto()


# A feature's state is announced under its class, and a feature may have an enumeration of its own.
Topic = Enum | type


@dataclass(eq=False)
class Watcher:
    wake: Callable[[], object]
    topics: frozenset[Topic]
    active: bool = True  # if not, notices pass it by


class Notices:
    def __init__(self) -> None:
        self._watchers: list[Watcher] = []
        self._by_topic: dict[Topic, list[Watcher]] = {}  # for notices of one topic, which come most often
        self._due: dict[Watcher, None] = {}

    def subscribe(self, wake: Callable[[], object], *topics: Topic) -> Watcher:
        """From now on `wake` is called once for each notice that names any of the topics."""
        self._watchers.append(Watcher(wake, frozenset(topics)))
        self._by_topic.clear()
        return self._watchers[-1]

    def unsubscribe(self, watcher: Watcher) -> None:
        """It is not woken again, even by a notice that is under way."""
        self._watchers.remove(watcher)
        self._by_topic.clear()
        self._due.pop(watcher, None)

    def announce(self, *topics: Topic) -> None:
        """Wakes the watchers in the order in which they subscribed. All have run when it returns."""
        for watcher in self._watching(topics):
            if watcher.active:
                self._due[watcher] = None
        while self._due:
            watcher = next(iter(self._due))
            del self._due[watcher]
            call_guarded(watcher.wake)

    def _watching(self, topics: tuple[Topic, ...]) -> list[Watcher]:
        found = self._by_topic.get(topics[0]) if len(topics) == 1 else None
        if found is None:
            notice = frozenset(topics)
            found = [watcher for watcher in self._watchers if not notice.isdisjoint(watcher.topics)]
            if len(topics) == 1:
                self._by_topic[topics[0]] = found
        return found
