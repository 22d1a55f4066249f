"""Where the engine keeps what it can make again: its machine code and its endgame tables."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path


def writable_folder(name: str) -> Path:
    """In the cache if that can be written, else for this process alone."""
    user_cache = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")  # noqa: PTH111
    for parent in (os.environ.get("NUMBA_CACHE_DIR"), f"{user_cache}/crownhead"):
        if parent and _is_writable(folder := Path(parent, name)):
            return folder
    private = tempfile.mkdtemp(prefix="crownhead-engine-")
    atexit.register(shutil.rmtree, private, ignore_errors=True)
    (folder := Path(private, name)).mkdir(0o700)
    return folder


def _is_writable(folder: Path) -> bool:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return False
    return True
