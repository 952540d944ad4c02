"""Makes a game smaller for as long as something stays true of it."""

import json

from tests.fuzz.proofs.saved import as_data, from_data

_BLOCKS = ("then", "otherwise", "body", "won", "lost", "fled")
_KEPT = ("id", "name", "kind", "position", "rows", "start", "party", "enough", "control", "markers", "speed")
_REFERENCES = ("item", "switch", "variable", "marker", "troop", "enemy", "event", "who", "vehicle", "status")


def _simpler(value):
    """Copies of some JSON with one part left out, or with a command's block in its place."""
    if isinstance(value, list):
        for number, each in enumerate(value):
            before, after = value[:number], value[number + 1 :]
            yield before + after
            for key in _BLOCKS if isinstance(each, dict) else ():
                if key in each:
                    yield before + each[key] + after
        for number, each in enumerate(value):
            yield from ([*value[:number], simpler, *value[number + 1 :]] for simpler in _simpler(each))
    elif isinstance(value, dict):
        keys = [key for key in value if key not in _KEPT + _REFERENCES]
        for key in keys:
            if key not in ("condition", "formula"):
                yield {other: each for other, each in value.items() if other != key}
        for key in keys:
            yield from (value | {key: simpler} for simpler in _simpler(value[key]))


def _has_what_it_names(data, whole):
    """Of the things and records that the whole game had."""
    text = json.dumps(data)
    names = (part.partition('"')[0] for part in whole.split('"id": "')[1:])
    return all(f'"id": "{name}"' in text or f'"{name}"' not in text for name in names if name != "ada")


def shrunk(game, is_still_so, most_tries=400):
    data, tried, skipped = as_data(game), set(), 0
    whole = json.dumps(data)
    while len(tried) < most_tries:
        # It goes on from where the last cut was made, and then comes round to those before.
        candidates = list(enumerate(_simpler(data)))
        for number, candidate in candidates[skipped:] + candidates[:skipped]:
            text = json.dumps(candidate)
            if text in tried or len(tried) >= most_tries or not _has_what_it_names(candidate, whole):
                continue
            try:
                smaller = from_data(candidate)
                is_a_game = smaller.project.settings.start.map in smaller.project.maps
            except (ValueError, LookupError):
                continue
            tried.add(text)
            if is_a_game and is_still_so(smaller):
                game, data, skipped = smaller, candidate, number
                break
        else:
            break
    return game
