"""Everything that the README and the docs show is run, and must print what they say."""

import doctest
import re
import shlex

import generated
import pytest
import yaml

import maneuvers

BLOCK = re.compile(r"(?ms)^```(\w*)\n(.*?)^```$")


def run_yaml(block, write, run):
    name, mistaken, base = re.match(r"# (\S+\.yaml)(?:, with (?:(a mistake)|(\S+)))?\n", block).groups()
    write(block, name)
    if name == ".pre-commit-config.yaml":
        (hook,) = yaml.safe_load(block)["repos"][0]["hooks"]
        for formula, status in (("Wits", 0), ("Witts", 1)):
            write(f"game: wod\nmaneuvers: {{move: {{pool: {formula}}}}}", "house-rules/house.yaml")
            assert run(*shlex.split(hook["entry"])[1:]).exit_code == status
        return
    assert bool(maneuvers.validate(*filter(None, (base, name)))) == bool(mistaken)
    if "examples:" in block:
        assert run("test", name).exit_code == 0


def run_console(block, run):
    for command, shown in re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", block):
        program, *words = shlex.split(command)
        result = run(*words)
        assert program == "maneuvers"
        assert doctest.OutputChecker().check_output(shown, result.output, doctest.ELLIPSIS), (
            f"$ {command}\n{result.output}"
        )
        assert result.exit_code == ("error:" in shown or "Refused" in shown)


@pytest.mark.parametrize("page", generated.PAGES, ids=lambda page: page.name)
def test_every_block_runs_as_shown(page, write, run):
    names = {}
    for language, block in BLOCK.findall(page.read_text(encoding="utf-8")):
        assert language in ("yaml", "console", "pycon", "sh", "text")
        if language == "yaml":
            run_yaml(block, write, run)
        elif language == "console":
            run_console(block, run)
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(block, names, page.name, str(page), 0)
            assert doctest.DocTestRunner().run(test, clear_globs=False).failed == 0
            names = test.globs


@pytest.mark.parametrize("page", generated.PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8")):
        assert (page.parent / target).exists(), target


def test_the_generated_parts_are_not_stale():
    stale = [path.name for path, text in generated.pages().items() if text != path.read_text(encoding="utf-8")]
    assert stale == [], "run: python tests/generated.py"
