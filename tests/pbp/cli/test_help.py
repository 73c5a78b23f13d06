import subprocess
import sys

from click.testing import CliRunner

from pbp.cli import MODULES, load_command, pbp


def test_the_list_of_commands_says_what_each_says_of_itself():
    listed = " ".join(CliRunner().invoke(pbp, ["--help"]).output.split())
    for name in MODULES:
        assert f"{name} {load_command(name).get_short_help_str(70)}" in listed


def test_the_list_loads_no_command():
    command = [sys.executable, "-X", "importtime", "-m", "pbp", "--help"]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "click" in imported
    assert not any(name in imported for name in ("jinja2", "pbp.referee", "engines"))
