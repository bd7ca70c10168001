#!/usr/bin/env python3
"""Checks docs/reference.md against the headers, which it reads as clang-format lays them out.

Every public name must appear in backticks. Config's fields, Squad's methods and each enum's enumerators must appear
in the entry for their type: a heading or a table row that starts with its name.
"""
import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGE = (ROOT / "docs/reference.md").read_text(encoding="utf-8")


def public_code(header):
    detail = r"^namespace (retinue::)?detail \{.*?^\}  // namespace (retinue::)?detail$"
    return re.sub(r"//.*", "", re.sub(detail, "", header.read_text(encoding="utf-8"), flags=re.M | re.S))


CODE = "\n".join(public_code(header) for header in sorted((ROOT / "include").rglob("*.hpp")))


def body_of(name):
    """The public part of a class."""
    return re.search(rf"^(?:struct|class) {name} \{{(.*?)^(?:\}};|  private:)", CODE, re.M | re.S)[1]


def entry_for(name):
    heading = re.search(rf"^(#+) `{name}\b.*\n", PAGE, re.M)
    if heading:
        return re.split(rf"^#{{1,{len(heading[1])}}} ", PAGE[heading.end() :], flags=re.M)[0]
    return "".join(re.findall(rf"^\| `{name}\b[^|]*(\|.*)", PAGE, re.M))


def missing(kind, names, text):
    if not names:
        yield f"{kind}: none found in the headers, so this check no longer understands them"
    for name in dict.fromkeys(names):
        if not re.search(rf"`{name}\b", text):
            yield f"{kind}: {name} is not in the reference"


def config_faults():
    fields = re.findall(r"^    (?!using)[\w:<>]+ (\w+)(?: = (.*)|\{\});", body_of("Config"), re.M)
    rows = dict(re.findall(r"^\| `(\w+)` \| `?([^|`]*)`? \|", entry_for("Config"), re.M))
    yield from missing("Config", [name for name, _ in fields], " ".join(f"`{name}`" for name in rows))
    for name in rows.keys() - dict(fields).keys():
        yield f"Config: {name} is in the reference, and is not a field"
    for name, default in fields:
        default = re.sub(r"^S\((.*)\)$|^\w+::(\w+)$", r"\1\2", default)
        if default and rows.get(name, default) != default:
            yield f"Config: {name} defaults to {default}, and the reference says {rows[name]}"


def faults():
    yield from config_faults()
    methods = re.findall(r"^    (?!template|explicit)[\[\w][^(=\n]* (\w+)\(", body_of("Squad"), re.M)
    yield from missing("Squad", methods, entry_for("Squad"))
    enums = re.findall(r"^enum class (\w+)[^{;]*\{([^}]*)\}", CODE, re.M)
    for name, body in enums:
        if body.strip():
            yield from missing(name, re.findall(r"(\w+)[^,]*", body), entry_for(name))
    types = re.findall(r"^(?:struct|class|enum class|concept|using) (\w+)", CODE, re.M)
    yield from missing("Types", types, PAGE)
    values = re.findall(r"^(?!template|concept|using)[\[\w][^(=\n{]* (\w+)(?:\(| =)", CODE, re.M)
    yield from missing("Functions and constants", values, PAGE)


if __name__ == "__main__":
    found = list(faults())
    print("\n".join(found) or "The reference names everything.")
    sys.exit(bool(found))
