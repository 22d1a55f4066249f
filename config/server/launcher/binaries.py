"""Finds Postgres, Redis and Caddy on this machine, or else installs them from conda-forge."""

import fcntl
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from config.datadir import cache_dir
from config.server.launcher import LaunchError, process
from config.server.launcher.process import Account

OLDEST_POSTGRES = 14  # Django's own limit.
DOWNLOADED_POSTGRES = 18
DOWNLOADED_VALKEY = 9
OLDEST_CADDY = (2, 6)
POSTGRES_PROGRAMS = ("postgres", "initdb", "pg_dump", "pg_restore")

# Where packages put Postgres when they keep it off PATH.
POSTGRES_FOLDERS = (
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "opt/homebrew/opt/postgresql@*/bin",
    "usr/local/opt/postgresql@*/bin",
)


def postgres_folder(account: Account, major: int | None = None, oldest: int = 0) -> Path:
    """The folder of Postgres's programs. An existing cluster opens only with its own `major`."""
    for folder in _system_postgres_folders():
        if all(account.can_reach(folder / name) for name in POSTGRES_PROGRAMS):
            found = _version(folder / "postgres", "--version")[0]
            if found == major or (major is None and found >= max(oldest, OLDEST_POSTGRES)):
                return folder
    return _download("postgresql", major or max(oldest, DOWNLOADED_POSTGRES), account)


def redis_program(account: Account) -> Path:
    for name in ("redis-server", "valkey-server"):
        found = shutil.which(name) if _may_use_system() else None
        if found and account.can_reach(Path(found)):
            return Path(found)
    return _download("valkey-server", DOWNLOADED_VALKEY, account) / "valkey-server"


def caddy_program() -> Path:
    found = shutil.which("caddy") if _may_use_system() else None
    if found and _version(Path(found), "version") >= OLDEST_CADDY:
        return Path(found)
    return _download("caddy", OLDEST_CADDY[0], Account.current()) / "caddy"


def _may_use_system() -> bool:
    choice = os.environ.get("CROWNHEAD_SERVERS") or "system"
    if choice not in ("system", "download"):
        raise LaunchError(f"CROWNHEAD_SERVERS must be system or download, not {choice!r}.")
    return choice == "system"


def _system_postgres_folders() -> Iterator[Path]:
    if not _may_use_system():
        return
    if on_path := shutil.which("postgres"):
        yield Path(on_path).resolve().parent
    for pattern in POSTGRES_FOLDERS:
        yield from sorted(Path("/").glob(pattern), reverse=True)


def _version(program: Path, question: str) -> tuple[int, ...]:
    answer = subprocess.run([program, question], capture_output=True, text=True).stdout
    return tuple(map(int, re.findall(r"\d+", answer)[:2])) or (0,)


def _download(package: str, major: int, account: Account) -> Path:
    """Install `package` in the user's cache unless it is there, and give its programs' folder."""
    shelf = cache_dir() / "servers"
    prefix = shelf / f"{package}-{major}"
    finished = prefix / ".installed"
    if not finished.exists():
        for folder in (shelf.parent, shelf):
            if not folder.exists():
                folder.mkdir(parents=True, exist_ok=True)
                folder.chmod(0o755)  # Whatever the umask, the servers' account must get in.
        with (shelf / ".lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not finished.exists():
                print(f"Downloading {package} {major} from conda-forge (once)...", file=sys.stderr)
                shutil.rmtree(prefix, ignore_errors=True)
                installer = Path(__file__).with_name("conda.py")
                process.run(
                    f"download {package} {major} (connect to the internet, or install it yourself)",
                    [sys.executable, "-P", installer, f"{package} {major}.*", prefix],
                    umask=0o022,
                )
                finished.touch()
    if not account.can_reach(prefix / "bin"):
        raise LaunchError(
            f"The servers run as user {account.uid}, who cannot reach {prefix}. "
            "Set CROWNHEAD_CACHE_DIR to a folder that all users may enter."
        )
    return prefix / "bin"
