"""The unprivileged account that runs the servers when we are root, which Postgres refuses."""

import os
import pwd
import stat
import subprocess
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from config.datadir import is_root
from config.server.launcher import LaunchError


@dataclass(frozen=True, slots=True)
class Account:
    uid: int
    gid: int

    @classmethod
    def current(cls) -> "Account":
        return cls(os.geteuid(), os.getegid())

    @classmethod
    def for_cluster(cls, cluster: Path) -> "Account":
        if not is_root():
            return cls.current()
        if cluster.exists() and (found := cluster.stat()).st_uid != 0:
            return cls(found.st_uid, found.st_gid)
        for name in ("postgres", "nobody"):
            with suppress(KeyError):
                entry = pwd.getpwnam(name)
                return cls(entry.pw_uid, entry.pw_gid)
        return cls(65534, 65534)

    @property
    def is_other(self) -> bool:
        return self.uid != os.geteuid()

    @property
    def popen_options(self) -> dict[str, Any]:
        if not self.is_other:
            return {}
        return {"user": self.uid, "group": self.gid, "extra_groups": [], "cwd": "/"}

    def can_reach(self, path: Path) -> bool:
        """Whether the account may enter this folder, or run this program."""
        if not self.is_other:
            return os.access(path, os.X_OK)
        return subprocess.run(["test", "-x", path], **self.popen_options).returncode == 0

    def make_private(self, folder: Path) -> None:
        """Make one of our own folders, which only this account can enter."""
        folder.mkdir(mode=0o700, exist_ok=True)
        found = folder.lstat()
        if stat.S_ISLNK(found.st_mode) or found.st_uid not in (self.uid, os.geteuid()):
            raise LaunchError(f"{folder} is a link or belongs to another user, so it is not used.")
        folder.chmod(0o700)
        if found.st_uid != self.uid:
            # Its contents too: a data folder that root has copied belongs to root.
            for path in (*folder.rglob("*"), folder):
                os.lchown(path, self.uid, self.gid)

    def way_into(self, folder: Path, handles: list[int]) -> str:
        """A path to `folder` for a child that runs as this account and inherits `handles`.

        If a folder above shuts the account out, the child goes in through a handle that we
        open, and nobody's permissions have to be loosened.
        """
        if self.can_reach(folder):
            return str(folder)
        if not Path("/proc/self/fd").is_dir():
            raise LaunchError(f"User {self.uid} cannot reach {folder}; choose another --data-dir.")
        handles.append(os.open(folder, os.O_RDONLY))
        return f"/proc/self/fd/{handles[-1]}"
