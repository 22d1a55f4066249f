"""Runs the `crownhead` command as a user would, with no settings but those given."""

import re
import signal
import subprocess
import tempfile
from pathlib import Path

from config.server.launcher.process import spawn, wait_for
from config.server.launcher.site import CROWNHEAD, child_environment
from tests.harness.environment import clean_environment, scratch_data_dir
from tests.harness.site import free_port


def environment(**settings):
    nowhere = {"CROWNHEAD_DATA_DIR": scratch_data_dir().path}
    given = {name: str(value) for name, value in {**nowhere, **settings}.items()}
    return child_environment({**clean_environment(), **given})


def crownhead(*arguments, **settings):
    """Run a subcommand to its end. Keywords are environment variables."""
    return subprocess.run(
        [*CROWNHEAD, *map(str, arguments)],
        env=environment(**settings),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=120,
    )


def refusal(result):
    """The one line that a failed command printed."""
    assert result.returncode != 0
    assert result.stdout == ""
    (line,) = result.stderr.splitlines()
    return line


class Serve:
    """`crownhead serve`, from its start until it has printed its address."""

    def __init__(self, data_dir, *arguments, **settings):
        self.settings = settings
        self.data_dir = data_dir
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.arguments = ["--data-dir", str(data_dir), "--port", str(self.port), *arguments]

    def __enter__(self):
        self._output = tempfile.NamedTemporaryFile()
        self.process = spawn(
            [*CROWNHEAD, "serve", *self.arguments],
            signal.SIGTERM,
            env=environment(**self.settings),
            stdout=self._output,
            stderr=self._output,
        )
        wait_for(lambda: self.addresses or self.process.poll() is not None, 120)
        assert self.addresses, self.output
        return self

    def __exit__(self, *exception):
        self.process.terminate()
        self.process.wait()
        self._output.close()

    @property
    def output(self):
        return Path(self._output.name).read_text()

    @property
    def addresses(self):
        return re.findall(r"(?:ready at|open) (https?://\S+)/", self.output)
