"""The files that are made from the code and the data. Run this to write them again."""

import json
import re
from pathlib import Path

import click

import maneuvers
from maneuvers.api import built_in
from maneuvers.apps.cli import cli
from maneuvers.apps.shared.listing import cards_in
from maneuvers.apps.shared.schemas import SCHEMAS, file_name, rulebook_schema
from maneuvers.common import limits
from maneuvers.common.errors import CODES
from maneuvers.rules.writing.marks import marked

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
SECTION = re.compile(r"(?s)(<!-- generated: (\S+) -->\n).*?(<!-- end -->)")


def schemas():
    return {
        ROOT / "schemas" / file_name(kind, game): marked(
            json.dumps(make(game and built_in.BuiltIns().game(game)), indent=1), "json"
        )
        + "\n"
        for kind, make in SCHEMAS.items()
        for game in (None, *built_in.game_ids())
    }


def table(headings, rows):
    return "\n".join(f"| {' | '.join(row)} |" for row in (headings, ["---"] * len(headings), *rows)) + "\n"


def keys():
    schema = rulebook_schema()
    records = schema["$defs"]
    steps = [each["$ref"].rpartition("/")[2] for each in records["Step"]["anyOf"][1:]]
    shared = {name: field for name, field in records["Say"]["properties"].items() if name != "say"}
    typed = records["Field"]["properties"]
    records["Step"] |= {"properties": shared, "description": "Every kind of step or effect takes these."}

    def section(title, record, level="##", without=()):
        rows = [
            (f"**`{name}`**" if name in record.get("required", ()) else f"`{name}`", field["description"])
            for name, field in record["properties"].items()
            if name not in without or field["description"] != without[name]["description"]
        ]
        note = " It also takes the keys of a field." if without is typed else ""
        return f"{level} {title}\n\n{record['description']}{note}\n\n{table(('Key', 'Meaning'), rows)}"

    first = ["Maneuver", "Choice", "Requirement", "Modifier", "Condition", "Step"]
    rest = ["Example", "Play", "Expect", "Field", "Trait", "Key", "GearField", "Roll"]
    rest += [name for name in records if name not in first + steps + rest]
    return "\n".join(
        [section("Rulebook", schema), *(section(name, records[name]) for name in first)]
        + [section(name.removesuffix("Step").lower(), records[name], "###", shared) for name in steps]
        + [
            section(
                re.sub(r"(?<=.)([A-Z])", r" \1", name).capitalize(),
                records[name],
                without=typed if name in ("Trait", "Key", "GearField") else (),
            )
            for name in rest
        ]
    )


def commands():
    root = click.Context(cli, info_name="maneuvers", terminal_width=100, **cli.context_settings)
    helps = {
        name: (command := cli.get_command(root, name)).get_help(click.Context(command, root, name))
        for name in cli.list_commands(root)
    }
    return "\n".join(f"## {name}\n\n```text\n{text}\n```\n" for name, text in helps.items())


def generated_section(name):
    if name.startswith("examples/"):
        language = "python" if name.endswith(".py") else "yaml"
        return f"```{language}\n# {Path(name).name}\n{(ROOT / 'docs' / name).read_text(encoding='utf-8')}```\n"
    if name == "codes":
        return table(("Code", "Meaning"), [(f"`{code}`", meaning) for code, meaning in CODES.items()])
    if name == "limits":
        return table(("Limit", "At most"), [(f"`{each.name}`", f"{each.most:,} {each.what}") for each in limits.ALL])
    return {"keys": keys, "commands": commands}[name]()


def pages():
    def filled(found):
        return found[1] + generated_section(found[2]) + found[3]

    return {path: SECTION.sub(filled, path.read_text(encoding="utf-8")) for path in PAGES}


def card_words():
    """Every built-in card, a line for each thing that it says."""
    lines = []
    for card in cards_in(maneuvers.load(), None):
        lines += ["", f"{card.id}: {card.name}", f"  {card.summary}"]
        lines += [f"  {fact.label}: {fact.value}" for fact in card.facts]
        lines += [f"  You choose {option.label}: {option.text}" for option in card.options]
        for section in card.sections:
            lines += [f"  {section.heading}", *(f"    - {line.in_full()}" for line in section.lines)]
        lines += [f"  {label}: {text}" for label, text in card.conditions]
    return {ROOT / "tests" / "card_words.txt": "\n".join(lines[1:]) + "\n"}


if __name__ == "__main__":
    for path, text in (schemas() | pages() | card_words()).items():
        path.write_text(text, encoding="utf-8")
