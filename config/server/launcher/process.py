"""Child processes, which can be started again and do not outlive us, and their account."""

import ctypes
import fcntl
import os
import pwd
import signal
import stat
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from config.datadir import is_root
from config.server.launcher import LaunchError

PR_SET_PDEATHSIG = 1
_prctl = ctypes.CDLL(None).prctl if sys.platform == "linux" else None

# Linux signals a child when the *thread* that started it ends, so one lasting thread starts all.
_starter = ThreadPoolExecutor(max_workers=1, thread_name_prefix="starter")


def spawn(command: Sequence[str | Path], orphan_signal: int, **options: Any) -> subprocess.Popen:
    """Start `command`, which is sent `orphan_signal` if we die, even by `kill -9`."""
    parent = os.getpid()

    # Popen calls this after changing user, which matters: that change clears the request.
    def tie_to_parent() -> None:
        if _prctl:
            _prctl(PR_SET_PDEATHSIG, int(orphan_signal), 0, 0, 0)
        if os.getppid() != parent:
            os._exit(1)

    def start() -> subprocess.Popen:
        # Its own session keeps Ctrl-C from it, so that we choose the order of stopping.
        return subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            start_new_session=True,
            preexec_fn=tie_to_parent,
            **options,
        )

    return _starter.submit(start).result()


def run(task: str, command: Sequence[str | Path], **options: Any) -> None:
    """Run `command` to its end. A failure is reported as "Could not `task`", with the cause."""
    child = spawn(
        command, signal.SIGKILL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, **options
    )
    try:
        output = child.communicate()[0]
    finally:
        child.kill()
        child.wait()
    if child.returncode:
        raise LaunchError(f"Could not {task}: {cause_in(output)}")


@contextmanager
def lent_handles() -> Iterator[list[int]]:
    """A list for file descriptors that a child inherits, and that we close afterwards."""
    handles: list[int] = []
    try:
        yield handles
    finally:
        for handle in handles:
            os.close(handle)


def cause_in(output: bytes) -> str:
    """The line of a program's output that best says why it failed."""
    lines = output.decode(errors="replace").strip().splitlines() or ["it gave no reason"]
    errors = [line for line in lines[-8:] if "FATAL:" in line or " error: " in line]
    return (errors or lines)[-1].strip()


class Process:
    """A long-running child. Its output goes to `log`, or else to our own."""

    stop_signal = signal.SIGTERM
    orphan_signal = signal.SIGKILL
    seconds_to_stop = 15.0

    def __init__(self, name: str, log: Path | None = None) -> None:
        self.name = name
        self.log = log
        self._child: subprocess.Popen | None = None

    def launch(self) -> None:
        """Start the process, without waiting for it to answer."""
        raise NotImplementedError

    def answers(self) -> bool:
        return self.running

    @property
    def pid(self) -> int | None:
        return self._child.pid if self._child else None

    @property
    def running(self) -> bool:
        return self._child is not None and self._child.poll() is None

    @property
    def exit_code(self) -> int | None:
        return self._child.poll() if self._child else None

    def start(self) -> None:
        if not self.running:
            self.launch()
        self.wait_until_ready()

    def wait_until_ready(self, timeout: float = 120) -> None:
        if not wait_for(lambda: not self.running or self.answers(), timeout):
            raise LaunchError(f"{self.name} did not answer within {timeout:.0f} seconds.")
        if not self.running:
            cause = cause_in(self.log.read_bytes()[-4000:]) if self.log else "see above."
            raise LaunchError(f"{self.name} did not start: {cause}")

    def ask_to_stop(self) -> None:
        if self._child:
            self._child.send_signal(self.stop_signal)

    def wait_until_stopped(self) -> None:
        if not wait_for(lambda: not self.running, self.seconds_to_stop):
            self.kill()

    def stop(self) -> None:
        self.ask_to_stop()
        self.wait_until_stopped()

    def kill(self) -> None:
        """`kill -9`."""
        if self._child:
            self._child.kill()
            self._child.wait()

    def restart(self) -> None:
        self.stop()
        self.start()

    def _spawn(
        self, command: Sequence[str | Path], env: Mapping[str, str] | None = None, **options: Any
    ) -> None:
        with self.log.open("ab") if self.log else nullcontext() as log:
            self._child = spawn(
                command, self.orphan_signal, env=env, stdout=log, stderr=log, **options
            )


def stop_all(processes: Sequence[Process]) -> None:
    for process in processes:
        process.ask_to_stop()
    for process in processes:
        process.wait_until_stopped()


def wait_for(condition: Callable[[], object], timeout: float) -> bool:
    deadline = time.monotonic() + timeout
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.03)
    return True


def try_lock(file: IO) -> bool:
    """Unlike a pid file, a lock cannot go stale: the kernel drops it with its holder."""
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


@dataclass(frozen=True, slots=True)
class Account:
    """Who runs the servers: an unprivileged user if we are root, whom Postgres refuses."""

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
