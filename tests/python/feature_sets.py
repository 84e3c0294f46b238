"""Reads `cargo metadata`, and prints the sets of the core's features that are worth a build."""

import json
import sys

BOARDS = ("board", "plane")


def implied(features: dict[str, list[str]], names: list[str]) -> frozenset[str]:
    """The features that `names` turn on."""
    known = [name for name in names if name in features]
    return frozenset(known).union(*(implied(features, features[name]) for name in known))


def main() -> None:
    packages = json.load(sys.stdin)["packages"]
    features = next(it["features"] for it in packages if it["name"] == "matein-core")
    default = features.pop("default")
    sets = [[], default, list(features)]
    for name in features:
        sets.append([name])
        if implied(features, [name]).isdisjoint(BOARDS):
            sets += [[name, board] for board in BOARDS]
    for names in sorted({",".join(sorted(implied(features, names))) for names in sets}):
        print(names)


if __name__ == "__main__":
    main()
