"""Compares the prover with brute force: python -m tests.fuzz.proofs FIRST COUNT, or FILE.json for one game"""

import argparse
import gc
import time
from collections import Counter, defaultdict
from pathlib import Path

from tests.fuzz.proofs import saved
from tests.fuzz.proofs.comparison import MOST_TICKS, compare
from tests.fuzz.proofs.games import larger_game, small_game
from tests.fuzz.proofs.shrinking import shrunk


def _save_shrunk(game, comparison, path, most_ticks):
    def is_alike(smaller):
        other = compare(smaller, 2 * most_ticks)
        if comparison.disagreement:
            return other.disagreement == comparison.disagreement
        return other.said == "unknown" and other.doubt == comparison.doubt

    path.parent.mkdir(parents=True, exist_ok=True)
    saved.save(shrunk(game, is_alike), path)
    print(f"Saved as {path}", flush=True)


def _run(given):
    counts, doubts, shrinks = Counter(), defaultdict(list), given.shrink
    for seed in range(int(given.first), int(given.first) + given.count):
        game = (larger_game if given.larger else small_game)(seed)
        if given.only and given.only not in game.features:
            continue
        result = compare(game, given.ticks)
        if not result.truth:
            counts["too large"] += 1
        elif result.disagreement:
            counts["disagree"] += 1
            print(f"{seed}: {result.disagreement} ({', '.join(game.features)})", flush=True)
        elif result.said == "unknown":
            counts["unknown"] += 1
            doubts[result.doubt].append(seed)
        else:
            counts["agree"] += 1
            counts[" or ".join(result.truth)] += 1
        if shrinks and (result.disagreement or (given.count == 1 and result.said == "unknown")):
            shrinks -= 1
            _save_shrunk(game, result, given.into / f"{seed}.json", given.ticks)
        if seed % 50 == 0:
            gc.collect()
    for doubt, seeds in sorted(doubts.items(), key=lambda pair: -len(pair[1])):
        print(f"{len(seeds)} unknown, since {doubt}: {seeds[:4]}")
    print(dict(sorted(counts.items())), f"in {time.process_time():.0f} s")
    return counts["disagree"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first", help="the first seed, or a saved game")
    parser.add_argument("count", type=int, nargs="?", default=1)
    parser.add_argument("--ticks", type=int, default=MOST_TICKS, help="a game that takes more is passed over")
    parser.add_argument(
        "--larger", action="store_true", help="games of several quests, which need more ticks"
    )
    parser.add_argument("--only", metavar="FEATURE", help="such as “timer”")
    parser.add_argument("--shrink", type=int, default=3, metavar="N", help="the first so many disagreements")
    parser.add_argument("--into", type=Path, default=saved.CASES, help="the folder for those")
    given = parser.parse_args()
    if given.first.endswith(".json"):
        result = compare(saved.load(given.first), 100_000)
        print(
            f"Brute force: {' or '.join(result.truth)}. {result.disagreement}\n{result.said}: {result.detail}"
        )
        return result.disagreement
    gc.freeze()
    gc.disable()
    return _run(given)


raise SystemExit(bool(main()))
