"""Finds which new wording took the place of which old one."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

_ALIKE = 0.4  # how much of a text must remain for it to count as the same one
_MOST_LOOK_UPS, _MOST_COMPARED = 300, 8  # for each text, so that the work grows only as their number does


def reworded(new: Sequence[str], old: Sequence[str]) -> dict[str, str]:
    """Old texts by the new ones that follow them. Each is used once, the most alike first."""
    if len(new) == len(old) == 1:
        return {new[0]: old[0]}
    if not new:
        return {}
    holders: dict[str, list[int]] = defaultdict(list)
    for number, text in enumerate(old):
        for piece in _pieces(text, 3) | _pieces(text, 10):
            holders[piece].append(number)
    scores = []
    for text in new:
        pieces = _pieces(text, 3)
        for number in _likely(pieces | _pieces(text, 10), holders):
            others = _pieces(old[number], 3)
            score = 2 * len(pieces & others) / (len(pieces) + len(others))
            if score >= _ALIKE:
                scores.append((-score, number, text))
    pairs: dict[str, str] = {}
    taken = set()
    for _, number, text in sorted(scores):
        if text not in pairs and number not in taken:
            pairs[text] = old[number]
            taken.add(number)
    return pairs


def _pieces(text: str, length: int) -> set[str]:
    padded = f"  {text.casefold()}  "
    return {padded[start : start + length] for start in range(len(padded) - length + 1)}


def _likely(pieces: set[str], holders: Mapping[str, list[int]]) -> list[int]:
    """The few old texts that share most of the rarest pieces."""
    votes, room = Counter[int](), _MOST_LOOK_UPS
    for count, piece in sorted((len(holders[piece]), piece) for piece in pieces if piece in holders):
        votes.update(holders[piece][:room])
        room -= count
        if room <= 0:
            break
    return [number for number, _ in votes.most_common(_MOST_COMPARED)]
