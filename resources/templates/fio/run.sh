data=${DATA:-{{folder}}}
export READERS=${READERS:-{{readers}}} RUNTIME=${RUNTIME:-60} PACE={{pace}}
[[ ${1:-} != --flat-out ]] || PACE=0
command -v fio >/dev/null || { echo "Install the package fio first." >&2; exit 1; }

# fio wants numbered files, so it gets a folder of links to a sample of yours.
SAMPLE=$(mktemp -d)
export SAMPLE
trap 'rm -rf "$SAMPLE"' EXIT
FILES=$(python3 - "$data" <<'PYTHON'
import itertools, os, random, sys

def files():
    for folder, folders, names in os.walk(os.path.abspath(sys.argv[1])):
        random.shuffle(folders)
        random.shuffle(names)
        yield from (os.path.join(folder, name) for name in names)

readers = int(os.environ["READERS"])
%if small
# Each is read as one block, so it should be hardly larger.
fitting = (path for path in files() if {{block}} <= os.path.getsize(path) < 1.25 * {{block}})
%else
fitting = (path for path in files() if os.path.getsize(path) >= {{block}})
%end
paths = list(itertools.islice(fitting, readers * {{files_each}}))
if not paths:
    sys.exit(f"{sys.argv[1]} holds no files of the size that the scenario describes.")
each = max(1, len(paths) // readers)
for number in range(readers * each):
    os.symlink(paths[number % len(paths)], f"{os.environ['SAMPLE']}/{number // each}.{number % each}")
print(each)
PYTHON
)
export FILES
fio --readonly --output-format=json --output="$here/fio.json" "$here/read.fio"

python3 - "$here" <<'PYTHON'
import json, os, pathlib, sys

here = pathlib.Path(sys.argv[1])
text = (here / "fio.json").read_text()
rate, expected = json.loads(text[text.index("{") :])["jobs"][0]["read"]["bw_bytes"], {{expected}}
print(f"Read {rate / 1e6:.3f} MB/s on this node. Stoker expects at least {expected / 1e6:.3f} MB/s.")
%if calibrates
if os.environ["PACE"] == "0":
    cases = json.loads((here / "case.json").read_text())
    cases[0]["measured"]["value"] = rate
    cases[0]["clients"]["concurrency_per_node"] = int(os.environ["READERS"])
    cases[0]["data"]["run_seconds"] = float(os.environ["RUNTIME"])
    (here / "result.json").write_text(json.dumps(cases, indent=2) + "\n")
%end
if rate < 0.9 * expected:
    sys.exit("That falls short. See the troubleshooting list in README.md.")
PYTHON
