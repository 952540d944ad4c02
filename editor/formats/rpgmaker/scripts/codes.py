"""Which function converts which command."""

from editor.formats.rpgmaker.scripts import (
    actors,
    audio,
    battles,
    conditions,
    flow,
    memory,
    messages,
    movement,
    party,
    screen,
)
from editor.formats.rpgmaker.scripts.source import Handler, StatementHandler

# The ends of blocks, and further lines that have lost their command.
WITHOUT_EFFECT = frozenset({0, 401, 404, 405, 408, 412, 505, 604, 605, 655, 657})
HANDLERS: dict[int, Handler] = {
    **actors.HANDLERS,
    **audio.HANDLERS,
    **battles.HANDLERS,
    **flow.HANDLERS,
    **memory.HANDLERS,
    **movement.HANDLERS,
    **party.HANDLERS,
    **screen.HANDLERS,
}
# Of those that have further lines or branches.
STATEMENT_HANDLERS: dict[int, StatementHandler] = {
    101: messages.show_text,
    102: messages.show_choices,
    103: messages.input_number,
    104: messages.select_item,
    105: messages.scrolling_text,
    108: flow.comment,
    111: conditions.conditional_branch,
    301: battles.battle,
    302: party.shop,
    355: flow.script_call,
    357: flow.plugin_call,
}
