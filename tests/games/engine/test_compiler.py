import shutil
from pathlib import Path

import pytest

from games.engine import compiler

PACKAGE = Path(compiler.__file__).parent


@pytest.fixture
def choose_folder():
    return compiler.cache_folder.__wrapped__


def test_a_change_to_any_compiled_module_moves_the_cache(tmp_path):
    copy = shutil.copytree(PACKAGE, tmp_path / "engine")
    digests = {compiler.source_digest(copy)}
    compiled = [path for path in copy.rglob("*.py") if "games.engine.compiler" in path.read_text()]
    for path in [*compiled, copy / "kernels/bits.py", copy / "kernels/workspace.py"]:
        path.write_text(path.read_text() + "\n")
        digests.add(compiler.source_digest(copy))
    assert len(digests) == len(compiled) + 3


def test_the_cache_goes_where_the_environment_says(tmp_path, monkeypatch, choose_folder):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    assert choose_folder().parent == tmp_path


def test_an_unusable_cache_folder_is_passed_over(tmp_path, monkeypatch, choose_folder):
    (tmp_path / "file").touch()
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "file"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    assert choose_folder().parent == tmp_path / "crownhead"

    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "file"))
    assert choose_folder().stat().st_mode & 0o777 == 0o700
