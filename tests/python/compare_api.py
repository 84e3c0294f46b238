"""Compares two of rustdoc's JSON files: all that the first promises, the second must promise too.

Each crate becomes a set of promises, such as "this path is a function with this signature" or
"this enum has exactly these variants". Additions make further promises, and so pass.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Json = Any
# No program on stable Rust can name these traits.
UNSTABLE = {"Freeze", "StructuralPartialEq", "TrivialClone", "UnsafeUnpin"}


def kind_of(item: Json) -> tuple[str, Json]:
    ((kind, inner),) = item["inner"].items()
    return kind, inner


class Crate:
    def __init__(self, file: str, released: "Crate | None" = None) -> None:
        self.doc = json.loads(Path(file).read_text(encoding="utf-8"))
        self.public = dict(self.exports(self.item(self.doc["root"]), ""))
        # An item with several paths goes by one that the release had.
        old = released.public if released else self.public
        paths = sorted(self.public, key=lambda path: (path in old, path))
        self.names = {self.public[path]["id"]: path for path in paths}

    def item(self, number: int) -> Json:
        return self.doc["index"][str(number)]

    def exports(self, module: Json, prefix: str) -> Iterator[tuple[str, Json]]:
        for item in map(self.item, module["inner"]["module"]["items"]):
            name = item["name"]
            if use := item["inner"].get("use"):
                name, item = use["name"], self.item(use["id"])
                if use["is_glob"]:
                    yield from self.exports(item, prefix)
                    continue
            if "module" in item["inner"]:
                yield from self.exports(item, f"{prefix}{name}::")
            else:
                yield prefix + name, item

    def plain(self, value: Json) -> Json:
        """A signature without what callers cannot see: item numbers, and how a type was spelt."""
        if isinstance(value, list):
            return [self.plain(part) for part in value]
        if not isinstance(value, dict):
            return value
        if "id" in value and "path" in value:
            name = self.names.get(value["id"], value["path"].split("::")[-1])
            return [name, self.plain(value["args"])] if value["args"] else name
        return {key: self.plain(part) for key, part in value.items() if part not in (None, [])}

    def text(self, *values: Json) -> str:
        return json.dumps(self.plain(list(values)), ensure_ascii=False).replace('"', "")

    def promises(self) -> set[str]:
        return {it for path, item in self.public.items() for it in self.of_item(path, item)}

    def of_item(self, path: str, item: Json) -> Iterator[str]:
        kind, inner = kind_of(item)
        if kind == "function":
            signature, header = inner["sig"], dict(inner["header"])
            if header.pop("is_const"):
                yield f"{path} is const"
            inputs = [[name == "self", it] for name, it in signature["inputs"]]
            parts = inputs, signature["output"], inner["generics"], header
            yield f"{path} is fn {self.text(*parts)}"
        elif kind in ("struct", "enum", "trait"):
            yield f"{path} is {kind} {self.text(inner['generics'], inner.get('bounds'))}"
            yield from getattr(self, f"of_{kind}")(path, item)
            for impl in map(self.item, inner.get("impls", [])):
                yield from self.of_impl(path, impl["inner"]["impl"])
        elif kind in ("constant", "static", "type_alias", "assoc_const", "assoc_type"):
            yield f"{path} is {kind} {self.text(inner['type'])}"
        else:
            sys.exit(f"{path} is a {kind}, which this script cannot compare")

    def of_struct(self, path: str, item: Json) -> Iterator[str]:
        """The fields of a struct or a variant."""
        shape = kind_of(item)[1]["kind"]
        fields, hidden = [], False
        if isinstance(shape, dict) and "tuple" in shape:
            fields, hidden = [it for it in shape["tuple"] if it is not None], None in shape["tuple"]
        elif isinstance(shape, dict):
            (named,) = shape.values()
            fields, hidden = named["fields"], named["has_stripped_fields"]
        fields = [self.item(field) for field in fields]
        for field in fields:
            yield f"{path}.{field['name']} is {self.text(field['inner']['struct_field'])}"
        if not hidden and is_exhaustive(item):
            yield f"{path} has exactly the fields {sorted(field['name'] for field in fields)}"

    def of_enum(self, path: str, item: Json) -> Iterator[str]:
        variants = [self.item(variant) for variant in item["inner"]["enum"]["variants"]]
        for number, variant in enumerate(variants):
            # Casts and postcard both see a variant's number.
            yield f"{path}::{variant['name']} is variant {number}"
            yield from self.of_struct(f"{path}::{variant['name']}", variant)
        if is_exhaustive(item):
            yield f"{path} has exactly {len(variants)} variants"

    def of_trait(self, path: str, item: Json) -> Iterator[str]:
        inner = item["inner"]["trait"]
        members = [self.item(member) for member in inner["items"]]
        for member in members:
            yield from self.of_item(f"{path}::{member['name']}", member)
        required = sorted(it["name"] for it in members if not kind_of(it)[1].get("has_body"))
        yield f"{path} requires exactly {required}"
        if inner["is_dyn_compatible"]:
            yield f"{path} can be dyn"

    def of_impl(self, path: str, impl: Json) -> Iterator[str]:
        trait, members = impl["trait"], impl["items"]
        if impl["blanket_impl"] or impl["is_negative"]:
            return
        if trait:
            if trait["path"].split("::")[-1] in UNSTABLE:
                return
            path = f"{path} as {self.text(trait)}"
            yield f"{path} for {self.text(impl['for'], impl['generics'])}"
        for member in map(self.item, members):
            if not trait or "assoc_type" in member["inner"]:
                yield from self.of_item(f"{path}::{member['name']}", member)


def is_exhaustive(item: Json) -> bool:
    return "non_exhaustive" not in item["attrs"]


def main() -> None:
    released = Crate(sys.argv[1])
    promised = released.promises()
    broken = sorted(promised - Crate(sys.argv[2], released).promises())
    if broken or not promised:
        sys.exit("\n  ".join([f"{len(broken)} of {len(promised)} promises are broken:", *broken]))
    print(f"{len(promised)} promises are kept")


if __name__ == "__main__":
    main()
