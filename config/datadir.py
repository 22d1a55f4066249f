"""Where things are kept. Settings import this module, so naming a path never creates it."""

import hashlib
import os
import re
import secrets
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

DATABASE_NAME = "crownhead"
DATABASE_USER = "crownhead"
SECRET_KEY_FILE = "secret-key"
PUSH_KEY_FILE = "push-key"

# A socket's whole path has about 100 bytes, and Postgres splits its socket setting at commas.
_FIT_FOR_SOCKETS = re.compile(r"[\w./-]{1,80}", re.ASCII)


def is_root() -> bool:
    return os.geteuid() == 0


def _absolute(path: str | Path) -> Path:
    # pathlib's own methods raise for a user with no home, and for a loop of links.
    return Path(os.path.realpath(os.path.expanduser(path)))  # noqa: PTH111


def _user_folder(variable: str, in_home: str, for_root: str) -> Path:
    # Postgres never runs as root, and no other account can reach root's home.
    if is_root():
        return Path(for_root)
    return _absolute(os.environ.get(variable) or in_home) / "crownhead"


def cache_dir() -> Path:
    """The folder for what can be made again, shared by all of one user's sites."""
    if chosen := os.environ.get("CROWNHEAD_CACHE_DIR"):
        return _absolute(chosen)
    return _user_folder("XDG_CACHE_HOME", "~/.cache", "/var/cache/crownhead")


@dataclass(frozen=True, slots=True)
class DataDir:
    """One site's private database, sockets, logs and keys."""

    path: Path

    @classmethod
    def at(cls, path: str | Path) -> "DataDir":
        return cls(_absolute(path))

    @classmethod
    def from_environment(cls) -> "DataDir":
        usual = _user_folder("XDG_DATA_HOME", "~/.local/share", "/var/lib/crownhead")
        return cls.at(os.environ.get("CROWNHEAD_DATA_DIR") or usual)

    @property
    def cluster(self) -> Path:
        return self.path / "postgres"

    @property
    def logs(self) -> Path:
        return self.path / "logs"

    @property
    def sockets(self) -> Path:
        inside = self.path / "run"
        if _FIT_FOR_SOCKETS.fullmatch(str(inside)):
            return inside
        # Not TMPDIR: every shell has to arrive at the same short path.
        return Path("/tmp") / f"crownhead-{hashlib.sha256(bytes(self.path)).hexdigest()[:16]}"

    @property
    def database_url(self) -> str:
        host = quote(str(self.sockets), safe="")
        return f"postgresql://{DATABASE_USER}@{host}:5432/{DATABASE_NAME}"

    @property
    def redis_url(self) -> str:
        return f"unix://{self.sockets}/redis.sock"

    def read_key(self, name: str) -> str:
        """A generated key, or "" if this user cannot read one."""
        try:
            return (self.path / name).read_text().strip()
        except OSError:
            return ""

    def write_key(self, name: str, key: str) -> None:
        draft = self.path / f"{name}.new"
        draft.unlink(missing_ok=True)
        with open(draft, "x", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
            file.write(f"{key}\n")
            file.flush()
            os.fsync(file.fileno())
        draft.replace(self.path / name)

    def ensure_keys(self) -> None:
        """The push key is a P-256 private key, which is a random number of 32 bytes."""
        for name, size in ((SECRET_KEY_FILE, 50), (PUSH_KEY_FILE, 32)):
            if not self.read_key(name):
                self.write_key(name, secrets.token_urlsafe(size))
