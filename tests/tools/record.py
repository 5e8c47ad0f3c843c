"""Records what the engine does on seeded cases, and compares a checkout with such a recording.

    python tests/tools/record.py digests               rewrite tests/recorded.txt, after a change of the rules
    python tests/tools/record.py record FOLDER         record every case in full, before a change of the engine
    python tests/tools/record.py compare FOLDER [PART...]
    python tests/tools/record.py show CASE             print one case, with its house rules

A case is named KIND/RULES/NUMBER, and a PART is the start of a name or a pattern, such as `odds` or `*/sos`.
It uses only the public interface, so PYTHONPATH can point it at any checkout.
"""

import argparse
import difflib
import gzip
import hashlib
import json
import math
import re
import sys
from collections import Counter
from fnmatch import fnmatch
from pathlib import Path

from recorded_cases import SIMULATED_RUNS, case_names, run_case

DIGESTS = Path(__file__).parents[1] / "recorded.txt"
# Simulations may draw their dice in another order, so they agree if they are within so many standard errors.
STANDARD_ERRORS = 4.5


def digest(name):
    return hashlib.sha256("\n".join(run_case(name)).encode()).hexdigest()[:12]


def write_digests():
    DIGESTS.write_text("".join(f"{name} {digest(name)}\n" for name in case_names(brief=True)), encoding="utf-8")


def selected(parts):
    return [
        name
        for name in case_names()
        if not parts or any(fnmatch(name, part) or fnmatch(name, f"{part.rstrip('/')}/*") for part in parts)
    ]


def path_of(folder, name):
    return folder / f"{name}.txt.gz"


def record(folder, parts):
    for name in selected(parts):
        path = path_of(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(gzip.compress(json.dumps(run_case(name)).encode()))


def first_difference(old, new):
    """The call whose result differs first, the scene that it was given, and the start of the difference."""
    if old == new:
        return []
    same = next(
        (index for index, pair in enumerate(zip(old, new, strict=False)) if pair[0] != pair[1]), min(len(old), len(new))
    )
    context = [[line for line in old[:same] if line.startswith(mark)][-1:] for mark in ("scene ", "> ")]
    start = max(0, same - 3)
    diff = list(difflib.unified_diff(old[start : same + 12], new[start : same + 12], lineterm="", n=3))[3:]
    return [*context[0], *context[1], *(narrowed(line, old[same : same + 1] + new[same : same + 1]) for line in diff)]


def narrowed(line, differing):
    """A long line is cut down to the part where the two first differ."""
    if len(line) < 240:
        return line
    if len(differing) < 2 or line[1:] not in differing:
        return line[:240] + "..."
    at = next((index for index, pair in enumerate(zip(*differing, strict=False)) if pair[0] != pair[1]), 0)
    return f"{line[0]}...{line[max(1, at - 100) : at + 140]}..."


def figures(result):
    """Each mean of a simulation, with a generous guess at its standard deviation in one fight."""
    shares = {f"{key} {who}": share for key in ("wins", "down") for who, share in result[key].items()}
    shares |= {"draws": result["draws"], "stalemates": result["stalemates"]}
    counts = {f"{who} used {id}": count for who, used in result["used"].items() for id, count in used.items()}
    counts |= {f"{who} idle": count for who, count in result["idle"].items()} | {"rounds": result["rounds"]}
    return {name: (share, math.sqrt(share * (1 - share)) + 0.02) for name, share in shares.items()} | {
        name: (count, 0.6 * count + math.sqrt(count) + 0.02) for name, count in counts.items()
    }


def statistical_differences(old, new):
    if not (old[-1].startswith("{") and new[-1].startswith("{")):
        return first_difference(old, new)
    before, after = figures(json.loads(old[-1])), figures(json.loads(new[-1]))
    differences = []
    for name in before | after:
        (was, spread), (now, new_spread) = before.get(name, (0, 0)), after.get(name, (0, 0))
        if abs(was - now) > STANDARD_ERRORS * math.hypot(spread, new_spread) / math.sqrt(SIMULATED_RUNS):
            differences.append(f"{name}: was {was:.3f}, now {now:.3f}")
    return differences


def compare(folder, parts, most_shown):
    ran, failed = Counter(), []
    for name in selected(parts):
        old, new = json.loads(gzip.decompress(path_of(folder, name).read_bytes())), run_case(name)
        differences = (statistical_differences if name.startswith("simulations") else first_difference)(old, new)
        ran[name.split("/")[0]] += 1
        if differences:
            failed.append(name)
            if len(failed) <= most_shown:
                print(f"=== {name} (- recorded, + now)", *differences, "", sep="\n", flush=True)
    for kind, count in ran.items():
        names = [re.sub("^.*?/", "", name) for name in failed if name.startswith(f"{kind}/")]
        print(f"{kind}: {len(names)} of {count} differ", *names[:12])
    return bool(failed) or not ran


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("digests")
    commands.add_parser("show").add_argument("case")
    for name in ("record", "compare"):
        command = commands.add_parser(name)
        command.add_argument("folder", type=Path)
        command.add_argument("parts", nargs="*")
    command.add_argument("--show", type=int, default=3, help="how many differing cases to print")
    options = parser.parse_args()
    if options.command == "digests":
        write_digests()
    elif options.command == "show":
        print(*run_case(options.case), sep="\n")
    elif options.command == "record":
        record(options.folder, options.parts)
    else:
        sys.exit(compare(options.folder, options.parts, options.show))


if __name__ == "__main__":
    main()
