"""Static files, compressed and cacheable for ever, with no `collectstatic` step.

All files share one version, a hash of their contents, which is a folder in their URLs. So a
module's relative imports stay within its own version, which hashed file names would not give.
"""

import fcntl
import hashlib
import os
import posixpath
import re
import shutil
import tempfile
from contextlib import suppress
from functools import cache, lru_cache
from io import BytesIO
from pathlib import Path
from typing import Any, BinaryIO, cast

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http.request import HttpHeaders
from django.utils.encoding import filepath_to_uri
from servestatic import ServeStaticASGI
from servestatic.compress import Compressor

from config.datadir import cache_dir
from rooms.sockets.precedence import precedence

Headers = tuple[tuple[bytes, bytes], ...]

KEPT_ANSWERS = 256
_DECIDING = {b"accept-encoding", b"if-modified-since", b"if-none-match", b"if-range", b"range"}
_SIBLING_IMPORT = re.compile(rb'^@import "([\w-]+\.css)";$', re.MULTILINE)


def sources() -> dict[str, bytes]:
    found: dict[str, bytes] = {}
    for finder in finders.get_finders():
        for name, storage in finder.list([".*"]):
            found.setdefault(name, Path(storage.path(name)).read_bytes())
    return {name: _joined(name, found) for name in found}


def _joined(name: str, files: dict[str, bytes]) -> bytes:
    """A style sheet with the sheets that it imports from its own folder put in their places."""
    if not name.endswith(".css"):
        return files[name]
    folder = posixpath.dirname(name)
    return _SIBLING_IMPORT.sub(
        lambda line: _joined(posixpath.join(folder, line[1].decode()), files), files[name]
    )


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
    # Brotli's best takes seconds, which the admin's many files are not worth at a first start.
    ours, admins = Compressor(quiet=True), Compressor(quiet=True, use_brotli=False)
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        compressor = admins if name.startswith("admin/") else ours
        if compressor.should_compress(name):
            compressor.compress(path)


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
        # A page asks for dozens, and the general joining of URLs would be a tenth of its cost.
        return f"{self.base_url}{bundle().name}/{filepath_to_uri(name)}"


class StaticFiles(ServeStaticASGI):
    """Answers in front of Django, so a file passes no middleware and waits in no line.

    ServeStatic chooses the file and its headers. It would also start a thread to read each, which
    costs 1.5 ms of processor time, fifty times in a first visit. So the usual answers are kept.
    """

    def __init__(self, application: Any) -> None:
        versioned = f"{settings.STATIC_URL}{bundle().name}/"
        super().__init__(application, max_age=0, immutable_file_test=f"^{versioned}")
        for prefix in (versioned, settings.STATIC_URL):
            self.add_files(bundle(), prefix)
        self._answer = lru_cache(KEPT_ANSWERS)(self._read)

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        if scope["path"] not in self.files:
            await self.application(scope, receive, send)
            return
        await precedence.let_moves_pass()
        asked = tuple((name, value) for name, value in scope["headers"] if name in _DECIDING)
        status, headers, body = self._answer(scope["method"], scope["path"], asked)
        await send({"type": "http.response.start", "status": status, "headers": headers})
        await send({"type": "http.response.body", "body": body})

    def _read(self, method: str, path: str, asked: Headers) -> tuple[int, Headers, bytes]:
        meta = {
            HttpHeaders.to_wsgi_name(name.decode()): value.decode("latin-1")
            for name, value in asked
        }
        response = self.files[path].get_response(method, meta)
        with cast(BinaryIO, response.file or BytesIO()) as file:
            body = file.read()
        pairs = [*response.headers, ("X-Content-Type-Options", "nosniff")]
        headers = ((name.encode(), value.encode()) for name, value in pairs if value is not None)
        return response.status, tuple(headers), body
