from importlib.metadata import version

import pytest

from config import cli
from tests.harness.command import crownhead, refusal
from tests.harness.site import free_port


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["serv"], "Unknown command 'serv'"),
        (["two\nlines"], "Unknown command"),
        (["serve", "--port", "70000"], "from 1 to 65535"),
        (["serve", "--port", "8²"], "from 1 to 65535"),
        (["serve", "--webs", "0"], "from 1 to 64, not '0'"),
        (["serve", "--data-dir", ""], "name is empty"),
        (["serve", "--data-dir", "/dev/null/data"], "Cannot keep data in /dev/null/data"),
        (["serve", "--colour"], "unrecognized arguments: --colour"),
        (["restore"], "required: file"),
        (["restore", "/no/such/backup.tar"], "Cannot read /no/such/backup.tar"),
        (["backup", "--data-dir", "/no/such/site"], "no database in /no/such/site"),
    ],
)
def test_bad_input_gets_one_line(arguments, cause, monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["crownhead", *arguments])
    monkeypatch.setattr("django.setup", lambda: None)  # A second one would tie logging to capsys.

    with pytest.raises(SystemExit) as stopped:
        cli.main()

    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
    assert stopped.value.code == 1


def test_the_version_is_told_before_any_setting_is_read(monkeypatch, capsys):
    monkeypatch.delattr("django.setup")

    cli.run(["--version"])

    assert capsys.readouterr().out == f"{version('crownhead')}\n"


def test_a_database_that_is_not_running_gets_one_line():
    result = crownhead("migrate", DATABASE_URL=f"postgresql://127.0.0.1:{free_port()}/crownhead")

    assert refusal(result).startswith("The database does not answer")


@pytest.mark.parametrize(
    "arguments",
    [("perft", "--variant", "american", "--depth", "1"), ("makemigrations", "--dry-run")],
)
def test_commands_that_need_no_database_make_no_files(arguments, tmp_path):
    result = crownhead(
        *arguments, CROWNHEAD_DATA_DIR=tmp_path / "data", CROWNHEAD_CACHE_DIR=tmp_path / "cache"
    )

    assert (result.returncode, result.stderr) == (0, "")
    assert not list(tmp_path.iterdir())
