import sys
%if restores
from concurrent.futures import ThreadPoolExecutor
%end

from botocore.exceptions import ClientError

from store import open_store

home = open_store("{{origin}}")


def archive():
    """S3 can only replace all of a bucket's rules, so the present ones are sent again."""
    try:
        rules = home.client.get_bucket_lifecycle_configuration(Bucket=home.bucket)["Rules"]
    except ClientError as error:
        if error.response["Error"]["Code"] != "NoSuchLifecycleConfiguration":
            raise
        rules = []
    rule = {
        "ID": "{{name}}",
        "Status": "Enabled",
        # Without a size, S3 would pass over objects under 128 KB.
        "Filter": {"And": {"Prefix": home.prefix, "ObjectSizeGreaterThan": 1}},
        "Transitions": [{"Days": {{transition_days}}, "StorageClass": "{{storage_class}}"}],
    }
    rules = [each for each in rules if each.get("ID") != rule["ID"]] + [rule]
    home.client.put_bucket_lifecycle_configuration(Bucket=home.bucket, LifecycleConfiguration={"Rules": rules})
%if restores


def restore_one(entry):
    request = {"Days": {{restore_days}}, "GlacierJobParameters": {"Tier": "{{restore_tier}}"}}
    try:
        home.client.restore_object(Bucket=home.bucket, Key=home.prefix + entry.name, RestoreRequest=request)
    except ClientError as error:
        if error.response["Error"]["Code"] not in ("RestoreAlreadyInProgress", "InvalidObjectState"):
            raise


def restore():
    with ThreadPoolExecutor(64) as pool:
        print(sum(1 for _ in pool.map(restore_one, home.walk())), "objects are being restored.")
%end


if __name__ == "__main__":
%if restores
    actions = {"archive": archive, "restore": restore}
%else
    actions = {"archive": archive}
%end
    if len(sys.argv) != 2 or sys.argv[1] not in actions:
        sys.exit("Usage: storage_class.py " + "|".join(actions))
    actions[sys.argv[1]]()
