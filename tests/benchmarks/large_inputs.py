#!/usr/bin/env python3
"""Opens the largest platform example in the real window, shows each tab, and audits a bill of 1 GB beside it.

Usage: large_inputs.py BIN_FOLDER

Fails if the window ever stops answering for half a second, or if its memory passes 250 MB.
"""

import os
import sys
import tempfile
from pathlib import Path

from bill import write_bill
from measuring import measure, use_price_store_in

LONGEST_PAUSE, MOST_MEGABYTES = 500, 250


def main():
    with tempfile.TemporaryDirectory() as folder:
        use_price_store_in(folder)
        os.environ.update(XDG_CONFIG_HOME=folder, QT_LOGGING_RULES="default.warning=false")
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        bill = Path(folder, "bill.csv")
        write_bill(bill)
        run = measure([Path(sys.argv[1], "window_timer"), "platform-frontier-lab", bill])
    pauses = {step: float(pause) for step, pause in map(str.split, run.output.splitlines())}
    for step, pause in pauses.items():
        print(f"{step:10}{pause:6.0f} ms without answering")
    print(f"At most {run.megabytes:.0f} MB")
    return 0 if max(pauses.values()) <= LONGEST_PAUSE and run.megabytes <= MOST_MEGABYTES else 1


if __name__ == "__main__":
    sys.exit(main())
