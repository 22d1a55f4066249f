"""Static files, compressed and cacheable for ever, with no `collectstatic` step.

All files share one version, a hash of their contents, which is a folder in their URLs. So a
module's relative imports stay within its own version, which hashed file names would not give.
"""

import fcntl
import gzip
import hashlib
import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import brotli  # type: ignore[import-untyped]
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.core.files.storage import FileSystemStorage

from config.datadir import cache_dir

COMPRESSIBLE = {".css", ".html", ".ico", ".js", ".json", ".mjs", ".svg", ".txt", ".webmanifest"}


def sources() -> dict[str, bytes]:
    found: dict[str, bytes] = {}
    for finder in (finders.FileSystemFinder(), finders.AppDirectoriesFinder()):
        for name, storage in finder.list([".*"]):
            found.setdefault(name, Path(storage.path(name)).read_bytes())
    return found


def version_of(files: dict[str, bytes]) -> str:
    digest = hashlib.sha256()
    for name, content in sorted(files.items()):
        digest.update(f"{name}\0{len(content)}\0".encode() + content)
    return digest.hexdigest()[:12]


@cache
def bundle() -> Path:
    """The folder, named for its version, that holds this process's compressed files."""
    try:
        return _open_bundle(cache_dir() / "static")
    except OSError:
        return _open_bundle(Path(tempfile.mkdtemp(prefix="crownhead-static-")))


def _open_bundle(shelf: Path) -> Path:
    files = sources()
    folder = shelf / version_of(files)
    shelf.mkdir(parents=True, exist_ok=True)
    with (shelf / ".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not folder.is_dir():
            _remove_unused(shelf)
            _write(files, shelf / "draft")
            (shelf / "draft").rename(folder)
        # Held until the process ends, to show that the bundle is being served.
        fcntl.flock(os.open(folder, os.O_RDONLY), fcntl.LOCK_SH)
    return folder


def _write(files: dict[str, bytes], folder: Path) -> None:
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        if path.suffix in COMPRESSIBLE:
            Path(f"{path}.gz").write_bytes(gzip.compress(content, mtime=0))
            Path(f"{path}.br").write_bytes(brotli.compress(content, quality=7))


def _remove_unused(shelf: Path) -> None:
    for folder in filter(Path.is_dir, list(shelf.iterdir())):
        handle = os.open(folder, os.O_RDONLY)
        with suppress(BlockingIOError):
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
            # Renamed first, so that half a bundle is never left under a version's name.
            shutil.rmtree(folder.rename(folder.with_suffix(".old")))
        os.close(handle)


class VersionedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return super().url(f"{bundle().name}/{name}")


class BundleFinder(finders.BaseFinder):
    """Shows the bundle to ServeStatic, under its version."""

    def find(self, path: str, find_all: bool = False, **kwargs: Any) -> Any:
        return []

    def list(self, ignore_patterns: Iterable[str] | None) -> Iterator[tuple[str, Any]]:
        folder = bundle()
        storage = FileSystemStorage(folder)
        storage.prefix = folder.name  # type: ignore[attr-defined]
        for path in filter(Path.is_file, folder.rglob("*")):
            yield str(path.relative_to(folder)), storage
