"""What a session asks of the window that shows it. With no window, nothing answers."""

from enum import Enum, StrEnum, auto

from editor.analysis.finding.usage import Sought
from editor.analysis.progression.goals import Goal
from editor.document.edits.subjects import Subject
from editor.session.callbacks import Callbacks
from engine.model.geometry import OrderedPair
from engine.state.threads import Address


class WindowArea(StrEnum):
    """A part of the editor that can be shown, or have the keyboard. A panel's value is its title."""

    MAPS = "Maps"
    PALETTE = "Palette"
    LAYERS = "Layers"
    PLAYTEST = "Playtest"
    DEBUGGER = "Debugger"
    INSPECTOR = "Inspector"
    MINIMAP = "Minimap"
    HISTORY = "History"
    PROBLEMS = "Problems"
    PLAYTESTS = "Playtests"
    PROVER = "Prover"
    BALANCE = "Balance"
    USES = "Uses"
    CONFLICTS = "Conflicts"
    MAP = auto()  # the canvas, or the world view in its place
    GAME = auto()
    TILE_SEARCH = auto()
    TEXT_SEARCH = auto()
    RULE_LIST = auto()
    DATABASE = auto()


class WindowCommand(Enum):
    ZOOM_IN = auto()
    ZOOM_OUT = auto()
    ACTUAL_SIZE = auto()
    FIT = auto()
    RESET_LAYOUT = auto()
    APPLY_THEME = auto()
    QUIT = auto()


class Requests:
    def __init__(self) -> None:
        self.message = Callbacks[str]()  # a passing line for the status bar
        self.show_panel = Callbacks[WindowArea]()
        self.focus = Callbacks[WindowArea]()  # give it the keyboard
        self.window = Callbacks[WindowCommand]()
        self.reveal = Callbacks[OrderedPair]()  # scroll to this cell of the current map
        self.edit_script = Callbacks[()]()  # make room for the subject's script
        self.edit_words = Callbacks[()]()  # give the keyboard to the words of the selected text
        self.show_script = Callbacks[()]()  # scroll to that script, and leave the keyboard where it is
        self.show_command = Callbacks[Address, bool]()  # of that script, and whether to open its form
        self.stage_script = Callbacks[str, int]()  # that of this event's page, on the map
        self.follow_command = Callbacks[Address]()  # the designer has chosen it in its script
        self.play_from = Callbacks[Goal]()  # open the game just before it, as a player could come there
        self.look_up = Callbacks[Subject | None]()  # in the Database window
        self.find_uses = Callbacks[Sought]()
        self.open_manual = Callbacks[str]()  # at this page
