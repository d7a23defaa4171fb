#!/usr/bin/env python3
"""Advises on a job, and on the same job with a thousand times the files, the epochs or the GPUs.

Usage: scaling.py BIN_FOLDER

Fails if the advice takes over 1.5 times the instructions, or the process more memory than the noise between runs.
"""
import copy
import json
import sys
import tempfile
from pathlib import Path

from measuring import instructions, measure, use_price_store_in

JOB = {"format": 1,
       "dataset": {"files": 10_000_000, "file_size": {"mean": "110 KB", "stdev": "70 KB"}},
       "compute": {"gpu": "H100", "gpus": 64},
       "training": {"profile": "resnet50", "epochs": 90},
       "checkpoint": {"size": "2 GB", "every": "30 min", "keep": 3}}
SCALED = [("dataset", "files"), ("training", "epochs"), ("compute", "gpus")]
MEMORY_NOISE = 1.02


def cost_of(cli, job, folder):
    path = Path(folder, "job.stoker")
    path.write_text(json.dumps(job))
    command = [cli, "advise", path, "--format", "json"]
    megabytes = min(measure(command).megabytes for _ in range(3))
    return instructions(command, within="stoker::training::advise(*"), megabytes


def main():
    cli = Path(sys.argv[1], "stoker-cli")
    passed = True
    with tempfile.TemporaryDirectory() as folder:
        use_price_store_in(folder)
        base_work, base_memory = cost_of(cli, JOB, folder)
        print(f"{'the job':16}{base_work:6.0f} M instructions{'':9}{base_memory:6.1f} MB")
        for section, key in SCALED:
            job = copy.deepcopy(JOB)
            job[section][key] *= 1000
            work, memory = cost_of(cli, job, folder)
            print(f"{key + ' × 1,000':16}{work:6.0f} M instructions ({work / base_work:.2f} ×){memory:6.1f} MB")
            passed &= work <= 1.5 * base_work and memory <= MEMORY_NOISE * base_memory
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
