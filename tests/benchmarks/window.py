#!/usr/bin/env python3
"""Times the real window from an edit to the repainted result, and follows its resident memory.

Usage: window.py BIN_FOLDER [EDITS [EXAMPLE]]

An edit is an arrow key in the size, GPU count or epochs, with each tab in view in turn; there are 10,000 unless
told otherwise. On the What if tab the time does not include the study, which fills in afterwards.
Fails if, on any tab, one edit in twenty takes over 150 ms, if memory passes 200 MB, or if it grows by more than
2 MB over the second half. Growth is judged from 4,000 edits on, when the 1,000 steps of undo have long been full.
The window is drawn off the screen unless QT_QPA_PLATFORM says otherwise.
"""
import os
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

TIME_LIMIT, MEMORY_LIMIT, GROWTH_LIMIT = 150, 200, 2
FEWEST_TO_JUDGE_GROWTH = 4000
EDITS_A_SAMPLE = 10
PARTS = 10


def resident_megabytes(process):
    kibibytes = subprocess.run(["ps", "-o", "rss=", "-p", str(process.pid)], capture_output=True, text=True).stdout
    return int(kibibytes.strip() or 0) * 1024 / 1e6


def run_edits(timer, example, edits):
    """Returns each tab's times in milliseconds, and the memory as it went."""
    times, memory = defaultdict(list), []
    with tempfile.TemporaryDirectory() as home:
        private = dict.fromkeys(["STOKER_DATA_DIR", "STOKER_SITE_DIR", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR"], home)
        # The offscreen platform warns at every change of layout.
        offscreen = {"QT_QPA_PLATFORM": "offscreen", "QT_LOGGING_RULES": "default.warning=false"}
        environment = {**offscreen, **os.environ, **private}
        with subprocess.Popen([timer, example, str(edits)], stdout=subprocess.PIPE, text=True,
                              env=environment) as process:
            for number, line in enumerate(process.stdout):
                tab, milliseconds = line.split()
                times[tab].append(float(milliseconds))
                if number % EDITS_A_SAMPLE == 0:
                    memory.append(resident_megabytes(process))
    if process.returncode != 0:
        sys.exit("window_timer failed")
    return times, [sample for sample in memory if sample > 0]


def report_times(times):
    print(f"{'ms':14}{'median':>8}{'95 %':>8}{'worst':>8}")
    passed = True
    for tab, each in times.items():
        slow = sorted(each)[len(each) * 95 // 100]
        print(f"{tab:14}{statistics.median(each):8.0f}{slow:8.0f}{max(each):8.0f}")
        passed &= slow <= TIME_LIMIT
    return passed


def report_memory(memory, edits):
    parts = [statistics.median(memory[part * len(memory) // PARTS:(part + 1) * len(memory) // PARTS])
             for part in range(PARTS)]
    growth = parts[-1] - parts[PARTS // 2 - 1]
    judged = edits >= FEWEST_TO_JUDGE_GROWTH
    print(f"Resident MB in each tenth of {edits:,} edits: " + " ".join(f"{part:.1f}" for part in parts))
    print(f"At most {max(memory):.1f} MB; {growth:+.1f} MB over the second half{'' if judged else ' (not judged)'}")
    return max(memory) <= MEMORY_LIMIT and (growth <= GROWTH_LIMIT or not judged)


def main():
    edits = int(sys.argv[2]) if len(sys.argv) > 2 else 10_000
    if edits < (PARTS + 2) * EDITS_A_SAMPLE:
        sys.exit(f"Ask for at least {(PARTS + 2) * EDITS_A_SAMPLE} edits.")
    example = sys.argv[3] if len(sys.argv) > 3 else "vision-pretraining"
    times, memory = run_edits(Path(sys.argv[1], "window_timer"), example, edits)
    return 0 if report_times(times) & report_memory(memory, edits) else 1


if __name__ == "__main__":
    sys.exit(main())
