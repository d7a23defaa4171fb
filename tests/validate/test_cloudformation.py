import unittest

from cfnlint.config import ConfigMixIn
from cfnlint.decode import cfn_yaml
from cfnlint.runner import Runner

from api_models import operation, value_faults
from exports import broken, exports, files, without_newer

# The package's own launcher is broken, and loading the rules is slow, so one runner serves all.
LINTER = Runner(ConfigMixIn(regions=["us-east-1"]))

# cfn-lint knows none of FSx's enums, but these resources take the API's own keys.
OPERATIONS = {
    "AWS::FSx::FileSystem": ("fsx", "CreateFileSystem"),
    "AWS::FSx::Volume": ("fsx", "CreateVolume"),
    "AWS::FSx::StorageVirtualMachine": ("fsx", "CreateStorageVirtualMachine"),
    "AWS::FSx::DataRepositoryAssociation": ("fsx", "CreateDataRepositoryAssociation"),
}


def complaints(text):
    return [f"{match.rule.id} {match.message}" for match in LINTER.validate_template(cfn_yaml.loads(text))]


def literals(value):
    """Without what only a deployment can resolve."""
    if isinstance(value, dict):
        return {key: literals(each) for key, each in value.items() if not is_function(each)}
    return [literals(each) for each in value if not is_function(each)] if isinstance(value, list) else value


def is_function(value):
    return isinstance(value, dict) and any(key == "Ref" or key.startswith("Fn::") for key in value)


def enum_faults(text):
    for resource in cfn_yaml.loads(text)["Resources"].values():
        if resource["Type"] in OPERATIONS:
            properties = literals(resource["Properties"])
            properties.get("OntapConfiguration", {}).pop("SizeInBytes", None)  # Text here, a number in the API.
            yield from value_faults(operation(*OPERATIONS[resource["Type"]]).input_shape, properties, resource["Type"])


class CloudFormation(unittest.TestCase):
    maxDiff = None

    def test_every_case_is_valid(self):
        found = [f"{case}: {each}" for case, path in files("cloudformation/*.yaml") for each in complaints(path.read_text())]
        self.assertEqual("\n".join(without_newer("cfn-lint", found)), "")

    def test_fsx_values_are_the_apis(self):
        found = [f"{case}: {each}" for case, path in files("cloudformation/*.yaml") for each in enum_faults(path.read_text())]
        self.assertEqual("\n".join(each for each in found if "-3: " not in each), "")  # See newer.json.

    def test_a_broken_template_fails(self):
        text = (exports()["lustre-persistent-2"] / "cloudformation/template.yaml").read_text()
        self.assertIn("StorageSize", str(complaints(broken(text, "StorageCapacity:", "StorageSize:"))))
        self.assertIn("PERSISTENT_9", str(list(enum_faults(broken(text, "PERSISTENT_2", "PERSISTENT_9")))))
