"""A child process that can be started again, and that does not outlive us."""

import ctypes
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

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
