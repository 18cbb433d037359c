import re
import subprocess
import sys
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from judge.cli import commands
from judge.cli.group import COMMANDS, group


def loaded_by(*words):
    code = f"import sys\nfrom judge.cli.group import group\ngroup({words}, standalone_mode=False)\nprint(*sys.modules, file=sys.stderr)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    return set(done.stderr.split())


def test_help_imports_nothing_heavy():
    assert not loaded_by("--help") & {"yaml", "psutil", "jinja2", "judge.model"}


def test_a_command_loads_no_other():
    loaded = {name for name in loaded_by("run", "--help") if name.startswith("judge.cli.commands.")}
    assert loaded == {"judge.cli.commands.run"}


def test_every_file_is_a_listed_command():
    files = Path(commands.__file__).parent.glob("[a-z]*.py")
    assert {file.stem.removesuffix("_") for file in files} == set(COMMANDS)


def test_a_mistyped_command_gets_a_suggestion(desk):
    if not hasattr(click.exceptions, "NoSuchCommand"):
        pytest.skip("this click makes no suggestions")
    assert "'export'" in desk.judge("exprot").err


@pytest.mark.parametrize("name", COMMANDS)
def test_a_long_help_puts_its_common_options_first(name):
    text = CliRunner().invoke(group, [name, "--help"], catch_exceptions=False).output
    options = re.findall(r"(?m)^  -", text.partition("Other options:")[0])
    assert 1 <= len(options) <= 10
