#!/usr/bin/env python3
"""Times `stoker-cli prices import --apply` against jq on a synthetic EC2 offer file of us-east-1's size.

Usage: offer_import.py BIN_FOLDER [MEGABYTES]

Fails unless both find the same prices, the import takes under 150 MB, and it is three times as fast.
"""
import json
import os
import subprocess
import sys
import tempfile
from decimal import Decimal

from measuring import measure, use_price_store_in

SYSTEMS = ["Linux", "Windows", "RHEL", "SUSE", "Ubuntu Pro"]
VARIANTS = [(system, tenancy, status, software) for system in SYSTEMS for tenancy in ("Shared", "Dedicated")
            for status in ("Used", "UnusedCapacityReservation", "AllocatedCapacityReservation")
            for software in ("NA", "SQL Web", "SQL Std")]
JQ = """.terms.OnDemand as $terms | .products[] | . as $product | .attributes
  | select(.operation == "RunInstances" and .operatingSystem == "Linux" and .tenancy == "Shared"
           and .capacitystatus == "Used" and .preInstalledSw == "NA" and (.instanceType | startswith("other") | not))
  | "\\(.instanceType) \\($terms[$product.sku][].priceDimensions[].pricePerUnit.USD)" """


def product(sku, kind, variant):
    system, tenancy, status, software = variant
    attributes = {
        "servicecode": "AmazonEC2", "location": "US East (N. Virginia)", "locationType": "AWS Region",
        "instanceType": kind, "currentGeneration": "Yes", "instanceFamily": "GPU instance", "vcpu": "192",
        "physicalProcessor": "AMD EPYC 7R13 Processor", "clockSpeed": "2.95 GHz", "memory": "2048 GiB",
        "storage": "8 x 3840 GB SSD", "networkPerformance": "3200 Gigabit", "processorArchitecture": "64-bit",
        "tenancy": tenancy, "operatingSystem": system, "licenseModel": "No License required",
        "usagetype": "BoxUsage:" + kind, "operation": "RunInstances" if system == "Linux" else "RunInstances:0002",
        "availabilityzone": "NA", "capacitystatus": status, "classicnetworkingsupport": "false",
        "dedicatedEbsThroughput": "80000 Mbps", "ecu": "NA", "enhancedNetworkingSupported": "Yes", "gpuMemory": "NA",
        "intelAvxAvailable": "No", "intelAvx2Available": "No", "intelTurboAvailable": "No",
        "marketoption": "OnDemand", "normalizationSizeFactor": "384", "preInstalledSw": software,
        "regionCode": "us-east-1", "servicename": "Amazon Elastic Compute Cloud", "vpcnetworkingsupport": "true"}
    return {"sku": sku, "productFamily": "Compute Instance", "attributes": attributes}


def term(sku, code, usd, attributes):
    rate = f"{sku}.{code}.6YS6EN2CT7"
    return {f"{sku}.{code}": {
        "offerTermCode": code, "sku": sku, "effectiveDate": "2026-12-01T00:00:00Z",
        "priceDimensions": {rate: {
            "rateCode": rate, "description": f"${usd} per Instance Hour (synthetic)", "beginRange": "0",
            "endRange": "Inf", "unit": "Hrs", "pricePerUnit": {"USD": usd}, "appliesTo": []}},
        "termAttributes": attributes}}


def reservations(sku):
    terms = {}
    for number, lease in enumerate(["1yr", "3yr"] * 2):
        terms |= term(sku, f"RESERVED{number:02}", "1.0000000000",
                      {"LeaseContractLength": lease, "OfferingClass": "standard", "PurchaseOption": "No Upfront"})
    return terms


def write_offer(path, kinds, size):
    """Lays out one instance type's products once, and repeats that text for each type."""
    def section(make):
        members = {f"@SKU@{number:03}": make(f"@SKU@{number:03}", variant) for number, variant in enumerate(VARIANTS)}
        return json.dumps(members, indent=2, separators=(",", " : "))[2:-2].replace("\n", "\n    ")

    sections = [section(lambda sku, variant: product(sku, "@TYPE@", variant)),
                section(lambda sku, variant: term(sku, "JRTCKXETXF", "@USD@" if variant == VARIANTS[0] else "9.0", {})),
                section(lambda sku, variant: reservations(sku))]

    def filled(text, number, kind):
        return text.replace("@SKU@", f"{number:013}").replace("@TYPE@", kind).replace("@USD@", f"{number + 1}.2500000000")

    count = size // sum(len(filled(text, 0, "other100.xlarge")) for text in sections) + 1
    kinds = kinds + [f"other{number}.xlarge" for number in range(count - len(kinds))]
    openings = ['{"formatVersion" : "v1.0", "disclaimer" : "Synthetic", "offerCode" : "AmazonEC2", "version" : "1",\n'
                '"publicationDate" : "2026-12-01T00:00:00Z", "products" : {\n',
                '},\n"terms" : {"OnDemand" : {\n', '},\n"Reserved" : {\n']
    with open(path, "w", encoding="ascii") as file:
        for opening, text in zip(openings, sections):
            file.write(opening)
            for number, kind in enumerate(kinds):
                file.write((",\n" if number else "") + filled(text, number, kind))
        file.write("}}}\n")


def instance_prices(cli):
    table = subprocess.check_output([cli, "prices", "show", "--region", "us-east-1", "--format", "json"])
    return {row["item"]: row["usd"] for row in json.loads(table, parse_float=Decimal)
            if row["service"] == "ec2" and "/" not in row["item"]}


def main():
    cli = os.path.join(sys.argv[1], "stoker-cli")
    with tempfile.TemporaryDirectory() as folder:
        use_price_store_in(folder)
        offer = os.path.join(folder, "offer.json")
        write_offer(offer, list(instance_prices(cli)), int(sys.argv[2] if len(sys.argv) > 2 else 480) * 10**6)
        _, seconds, memory = measure([cli, "prices", "import", offer, "--apply"])
        lines, jq_seconds, jq_memory = measure(["jq", "-r", JQ, offer])
        expected = {kind: Decimal(usd) for kind, usd in map(str.split, lines.splitlines())}
        same = expected == instance_prices(cli)
        print(f"{os.path.getsize(offer) / 1e6:.0f} MB, {len(expected)} prices, {'the same' if same else 'DIFFERENT'}")
        print(f"stoker-cli {seconds:5.1f} s {memory:6.0f} MB\njq         {jq_seconds:5.1f} s {jq_memory:6.0f} MB")
        print(f"{jq_seconds / seconds:.1f} times as fast")
    return 0 if same and memory < 150 and jq_seconds >= 3 * seconds else 1


if __name__ == "__main__":
    sys.exit(main())
