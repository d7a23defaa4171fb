#!/usr/bin/env python3
"""Times a 32 × 32 map of winners on one thread and on two, turn about.

Usage: map.py BIN_FOLDER

Fails unless the results are identical and two threads are at least 1.7 times as fast.
"""
import sys
import tempfile
from pathlib import Path

from measuring import EXAMPLES, measure, use_price_store_in

ROUNDS = 3


def main():
    command = [Path(sys.argv[1], "stoker-cli"), "sweep", EXAMPLES / "vision-pretraining.stoker",
               "--vary", "dataset.size=1TB..1PB:32", "--vary", "training.epochs=1..1000:32", "--threads"]
    with tempfile.TemporaryDirectory() as folder:
        use_price_store_in(folder)
        rounds = [[measure(command + [threads]) for threads in ("1", "2")] for _ in range(ROUNDS)]
    one, two = (min(run.seconds for run in runs) for runs in zip(*rounds))
    outputs = {run.output for runs in rounds for run in runs}
    cells = len(rounds[0][0].output.splitlines()) - 1
    print(f"{cells:,} cells, {'identical' if len(outputs) == 1 else 'DIFFERENT'}")
    print(f"one thread {one:.1f} s, two {two:.1f} s: {one / two:.2f} times as fast")
    return 0 if len(outputs) == 1 and one >= 1.7 * two else 1


if __name__ == "__main__":
    sys.exit(main())
