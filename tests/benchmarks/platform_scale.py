#!/usr/bin/env python3
"""Plans 50 jobs on 20 datasets over 36 months, and then ten times as many jobs.

Usage: platform_scale.py BIN_FOLDER

Fails if the plan takes over 50 times the instructions of the README's job, or ten times the jobs over 15 times as long.
"""

import json
import random
import sys
import tempfile
from pathlib import Path

from measuring import instructions, measure, readme_job_in, use_price_store_in

KINDS = [("resnet50", "110 KB"), ("vit", "400 KB"), ("clip", "200 MB"), ("unet3d", "146 MB"), ("cosmoflow", "3 MB")]
DATASETS, MONTHS = 20, 36
MOST_INSTRUCTIONS, MOST_TIME = 50, 15


def platform_with(jobs):
    dice = random.Random(1)
    datasets = [
        {
            "id": f"data{index}",
            "team": f"team{index % 6}",
            "size": f"{dice.randint(1, 60)} TB",
            "file_size": KINDS[index % len(KINDS)][1],
            "growth_per_month": dice.choice([0, 0.02, 0.04]),
            "hot_share": dice.choice([1, 1, 0.3]),
            "from_month": dice.choice([1, 1, 1, 7, 13]),
        }
        for index in range(DATASETS)
    ]
    runs = [
        {
            "id": f"job{index}",
            "team": f"team{index % 6}",
            "dataset": f"data{index % DATASETS}",
            "gpus": dice.choice([8, 8, 16, 32, 64, 128]),
            "runs_per_month": dice.randint(1, 8),
            "training": {"profile": KINDS[index % len(KINDS)][0], "epochs": dice.randint(2, 40)},
            "checkpoint": {"size": f"{dice.randint(1, 100)} GB", "every": "30 min", "keep": 3},
        }
        for index in range(jobs)
    ]
    return {
        "kind": "platform",
        "months": MONTHS,
        "cluster": {"instance": "p5.48xlarge"},
        "datasets": datasets,
        "jobs": runs,
        "homes": {"users": 100, "growth_per_month": 0.02},
    }


def main():
    with tempfile.TemporaryDirectory() as folder:
        use_price_store_in(folder)

        def command_for(scenario, name):
            path = Path(folder, name + ".stoker")
            path.write_text(json.dumps(scenario))
            return [Path(sys.argv[1], "stoker-cli"), "advise", path, "--format", "csv"]

        few, many = command_for(platform_with(50), "few"), command_for(platform_with(500), "many")
        job = instructions([few[0], "advise", readme_job_in(folder)], within="stoker::training::advise(*")
        plan = instructions(few, within="stoker::platform::advise(*")
        short, long = (min(measure(command).seconds for _ in range(3)) for command in (few, many))
    print(f"the README's job {job:8,.0f} M instructions")
    print(f"50 jobs          {plan:8,.0f} M instructions {plan / job:6.1f} times {short:6.1f} s")
    print(f"500 jobs         {'':23} {long / short:6.1f} times {long:6.1f} s")
    return 0 if plan <= job * MOST_INSTRUCTIONS and long <= short * MOST_TIME else 1


if __name__ == "__main__":
    sys.exit(main())
