import ast
import json
import os
import re
import unittest

import jsonschema

from exports import HERE, WORK, broken, distinct, exports, files, filled, in_parallel, run


def written(name, text):
    (WORK / name).write_text(text)
    return WORK / name


def fstab_errors(text):
    for line in text.splitlines():
        if line and not line.startswith("#") and line.split()[1].startswith(str(WORK)):
            os.makedirs(line.split()[1], exist_ok=True)
    done = run("findmnt", "--verify", "--tab-file", written("fstab", text))
    # An EBS label exists only on its node.
    errors = [line for line in done.stdout.splitlines() if "[E]" in line and "LABEL=stoker-ebs" not in line]
    return errors + re.findall(r"parse error at.*", done.stderr)


def fio_parses(path):
    values = {"SAMPLE": str(WORK), "FILES": "2", "READERS": "2", "PACE": "0", "RUNTIME": "1"}
    return run("fio", "--parse-only", "--warnings-fatal", path, env={**os.environ, **values}).returncode == 0


class Syntax(unittest.TestCase):
    def test_shellcheck(self):
        paths = [path for _, path in distinct("**/*.sh")]
        reports = in_parallel(lambda start: run("shellcheck", "--format=gcc", *paths[start::8]), range(8))
        self.assertEqual("".join(report.stdout + report.stderr for report in reports)[:4000], "")
        text = (exports()["efs-elastic"] / "mount/mount.sh").read_text()
        wrong = broken(text, '"${FILE_SYSTEM_ID}:/"', "${FILE_SYSTEM_ID}:/")
        self.assertIn("SC2086", run("shellcheck", written("broken.sh", wrong)).stdout)

    def test_findmnt(self):
        for case, path in files("mount/fstab"):
            self.assertEqual(fstab_errors(filled(case, path)), [], case)
        text = filled("lustre-efa", exports()["lustre-efa"] / "mount/fstab")
        self.assertTrue(fstab_errors(broken(text, "relatime,flock", "relatime, flock")))

    def test_fio(self):
        for case, path in distinct("fio/*.fio"):
            self.assertTrue(fio_parses(path), case)
        text = (exports()["lustre-efa"] / "fio/read.fio").read_text()
        self.assertFalse(fio_parses(written("broken.fio", broken(text, "rw=read", "rw=reed"))))

    def test_python_suits_amazon_linux(self):
        for case, path in files("**/*.py"):
            self.assertNotIn("canary", ast.dump(ast.parse(path.read_text(), feature_version=(3, 9))), case)

    def test_benchmark_cases_fit_the_schema(self):
        schema = HERE / "../../../shared/measurements/case.schema.json"
        if not schema.exists():
            self.skipTest("The schema is not beside the repository.")
        validator = jsonschema.Draft7Validator(json.loads(schema.read_text()))
        for case, path in files("fio/case.json"):
            self.assertEqual([error.message for error in validator.iter_errors(json.loads(path.read_text()))], [], case)
