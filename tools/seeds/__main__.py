"""Write the recorded cases and expressions as small inputs for the fuzzers: seeds FOLDER"""

import hashlib
import json
import sys
from collections.abc import Iterator
from pathlib import Path

CASES = Path(__file__).resolve().parents[2] / "tests/cases"


def seeds() -> Iterator[str]:
    for path in CASES.rglob("*.txtar"):
        files = path.read_text().partition("-- expected.json --")[0]
        yield files[files.find("\n-- ") :]
    for path in CASES.rglob("*.jsonl"):
        for line in path.read_text().rstrip("\n").split("\n"):
            # An unknown that needs no declaration stands in for those of the prelude.
            expression = json.loads(line)["expr"].replace("local.u.", "jsondecode(uuid()).")
            yield f'output "o" {{\n  value = {expression}\n}}\n'


def main() -> None:
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    for seed in seeds():
        (folder / hashlib.sha1(seed.encode()).hexdigest()).write_text(seed)


if __name__ == "__main__":
    main()
