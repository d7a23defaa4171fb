import json
import re
import shutil
import unittest

from exports import TOOLS, WORK, broken, exports, files, run, without_newer

TOFU = TOOLS / "tofu/bin/tofu"


def plugins():
    """The package files the provider under Terraform's registry; OpenTofu looks under its own."""
    folder = WORK / "plugins"
    if not folder.exists():
        provider = next((TOOLS / "tofu/plugins").glob("*/hashicorp/aws/*/*"))
        link = folder / "registry.opentofu.org/hashicorp/aws" / provider.parent.name / provider.name
        link.parent.mkdir(parents=True)
        link.symlink_to(provider)
    return folder


def complaints(root):
    done = run(TOFU, f"-chdir={root}", "init", "-no-color", "-backend=false", f"-plugin-dir={plugins()}")
    assert done.returncode == 0, done.stderr
    report = json.loads(run(TOFU, f"-chdir={root}", "validate", "-json").stdout)
    return [
        f"{each.get('range', {}).get('filename', '').split('/')[0]}: {each['summary']} {each['detail']}"
        for each in report["diagnostics"]
    ]


class Terraform(unittest.TestCase):
    maxDiff = None

    def test_every_case_is_valid(self):
        # As modules of one root, which starts the slow provider once. The test below keeps a provider block.
        root, calls = WORK / "terraform", ""
        for case, main in files("terraform/main.tf"):
            shutil.copytree(main.parent, root / case)
            (root / case / "main.tf").write_text(re.sub(r'(?ms)^provider "aws" {.*?^}', "", main.read_text()))
            variables = re.findall(r'(?ms)^variable "(\w+)" {(.*?)^}', (main.parent / "variables.tf").read_text())
            passed = [f"{name} = var.anything\n" for name, body in variables if "default" not in body]
            calls += f'module "{case}" {{\nsource = "./{case}"\n{"".join(passed)}}}\n'
        (root / "main.tf").write_text('variable "anything" {}\n' + calls)
        self.assertEqual("\n".join(without_newer("OpenTofu", complaints(root))), "")

    def test_only_the_broken_line_fails(self):
        root = shutil.copytree(exports()["lustre-persistent-2"] / "terraform", WORK / "terraform-broken")
        (root / "main.tf").write_text(broken((root / "main.tf").read_text(), '"PERSISTENT_2"', '"PERSISTENT_9"'))
        [complaint] = complaints(root)
        self.assertIn("PERSISTENT_9", complaint)

    def test_the_format_is_canonical(self):
        exports()
        done = run(TOFU, "fmt", "-check", "-diff", "-recursive", WORK / "cases")
        self.assertEqual(done.returncode, 0, done.stdout[:3000] + done.stderr)
