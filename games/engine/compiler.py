"""How the engine's inner loops are compiled, and where the machine code is kept."""

import atexit
import hashlib
import os
import shutil
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])

COMPILED_MODULES = (
    "alphabeta",
    "bits",
    "compiler",
    "evaluation",
    "movegen",
    "searcher",
    "stack",
    "table",
    "tuning",
    "workspace",
)

# Kernels allocate nothing, so they need no reference counts; numba would update them at each call.
_OPTIONS: dict[str, Any] = {
    "nogil": True,
    "error_model": "numpy",
    "_nrt": False,
    "no_cfunc_wrapper": True,
}


def kernel(function: Function) -> Function:
    """Compile a function when its first caller is compiled."""
    return cast(Function, numba.njit(**_OPTIONS)(function))


def inlined(function: Function) -> Function:
    """A kernel that is small or hot enough to be copied into its callers."""
    return cast(Function, numba.njit(forceinline=True, **_OPTIONS)(function))


def entry_point(function: Function) -> Function:
    """A kernel that Python calls. It is stored on disk together with all that it calls."""
    settings: Any = numba.config
    usual, settings.CACHE_DIR = settings.CACHE_DIR, str(cache_folder())
    try:
        return cast(Function, numba.njit(cache=True, **_OPTIONS)(function))
    finally:
        settings.CACHE_DIR = usual


@cache
def cache_folder() -> Path:
    """A writable folder named after the sources.

    numba notices a change only in an entry point's own file, and would otherwise keep running
    old code from the others.
    """
    name = f"engine-{source_digest(Path(__file__).parent)}"
    user_cache = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")  # noqa: PTH111
    for parent in (os.environ.get("NUMBA_CACHE_DIR"), f"{user_cache}/crownhead"):
        if parent and _is_writable(folder := Path(parent, name)):
            return folder
    private = tempfile.mkdtemp(prefix="crownhead-engine-")
    atexit.register(shutil.rmtree, private, ignore_errors=True)
    return Path(private)


def source_digest(package: Path) -> str:
    sources = b"".join((package / f"{name}.py").read_bytes() for name in COMPILED_MODULES)
    return hashlib.sha256(sources).hexdigest()[:16]


def _is_writable(folder: Path) -> bool:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return False
    return True
