#!/usr/bin/env python3
"""Counts the instructions of one advice and of the whole `stoker-cli advise`, for every example of one job.

Usage: advice.py BIN_FOLDER

Fails above 150 million for the README's job or 250 million for an example, or if --exhaustive answers otherwise.
The count with --format json has no target.
"""
import json
import sys
import tempfile
from pathlib import Path

from measuring import EXAMPLES, instructions, measure, readme_job_in, use_price_store_in

README_LIMIT, EXAMPLE_LIMIT = 150, 250
OTHER_KINDS = ("platform-", "serving-")


def main():
    cli, timer = Path(sys.argv[1], "stoker-cli"), Path(sys.argv[1], "advice_timer")
    passed = True
    print(f"{'':26}{'M instructions':>27}{'pruned':>20}{'exhaustive':>20}")
    print(f"{'':26}{'advice':>9}{'process':>9}{'as JSON':>9}" + f"{'ms':>9}{'candidates':>11}" * 2)
    with tempfile.TemporaryDirectory() as folder:
        use_price_store_in(folder)
        for example in sorted(each for each in EXAMPLES.glob("*.stoker") if not each.name.startswith(OTHER_KINDS)):
            command = [cli, "advise", example, "--format", "json"]
            pruned, exhaustive = (json.loads(measure(command + flag).output) for flag in ([], ["--exhaustive"]))
            same = pruned["options"] == exhaustive["options"]
            advice = instructions(command, within="stoker::training::advise(*")
            process, as_json = instructions([cli, "advise", example]), instructions(command)
            times = "".join(f"{float(ms):9.1f}{int(candidates):11,}"
                            for ms, candidates in map(str.split, measure([timer, example]).output.splitlines()))
            counts = f"{advice:9.0f}{process:9.0f}{as_json:9.0f}"
            print(f"{example.stem:26}{counts}{times}{'' if same else '  DIFFERENT'}", flush=True)
            passed &= same and process <= EXAMPLE_LIMIT
        readme = instructions([cli, "advise", readme_job_in(folder)])
    print(f"The README's job takes {readme:.0f} M instructions in all.")
    passed &= readme <= README_LIMIT
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
