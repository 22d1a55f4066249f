"""A second browser engine: the system's Firefox, driven by the standard WebDriver BiDi protocol.

Playwright drives only its own build of Firefox, which no distribution ships.
"""

import json
import os
import re
import shutil
import signal
import subprocess
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

from config.server.launcher.process import spawn, wait_for

PROGRAMS = ("firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox")
PROGRAM = next(filter(None, map(shutil.which, PROGRAMS)), None)


@contextmanager
def open_firefox(folder):
    assert PROGRAM, "This test needs Firefox. Install it (Debian: apt-get install firefox-esr)."
    log = folder / "firefox.log"
    with log.open("w") as output:
        process = spawn(
            [PROGRAM, "--headless", "--profile", folder, "--remote-debugging-port", "0"],
            signal.SIGKILL,
            env={**os.environ, "HOME": str(folder)},
            stdout=output,
            stderr=subprocess.STDOUT,
        )

    def address():
        return re.search(r"BiDi listening on (ws://\S+)\n", log.read_text())

    try:
        assert wait_for(address, 90), log.read_text()
        with connect(f"{address()[1]}/session", proxy=None, ping_interval=None) as line:
            yield Firefox(line)
    finally:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()


class Firefox:
    """One tab. Uncaught errors and CSP violations gather in `problems`."""

    def __init__(self, line):
        self.line, self.numbers, self.problems = line, count(1), []
        self._call("session.new", capabilities={})
        self._call("session.subscribe", events=["log.entryAdded"])
        self._call(
            "script.addPreloadScript",
            functionDeclaration="""() => addEventListener("securitypolicyviolation", (event) =>
              console.error(`CSP violation: ${event.violatedDirective} ${event.blockedURI}`))""",
        )
        self.tab = self._call("browsingContext.getTree")["contexts"][0]["context"]

    def goto(self, url):
        self._call("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def evaluate(self, expression):
        """The value of a JavaScript expression, if it is a simple one."""
        return self._evaluate(expression).get("value")

    def find(self, selector):
        """Wait for an element, through any change of page."""
        found = {}

        def is_there():
            try:
                found.update(self._evaluate(f"document.querySelector({json.dumps(selector)})"))
            except ProtocolError as error:
                found["error"] = str(error)
            return "sharedId" in found

        assert wait_for(is_there, 30), f"No {selector}: {found} {self.problems}"
        return {"sharedId": found["sharedId"]}

    def click(self, selector):
        origin = {"type": "element", "element": self.find(selector)}
        steps = [
            {"type": "pointerMove", "x": 0, "y": 0, "origin": origin},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
        ]
        self._perform("pointer", steps)

    def type(self, text):
        steps = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        self._perform("key", steps)

    def _perform(self, device, steps):
        source = {"type": device, "id": device, "actions": steps}
        self._call("input.performActions", context=self.tab, actions=[source])

    def _evaluate(self, expression):
        target = {"context": self.tab}
        answer = self._call(
            "script.evaluate", expression=expression, target=target, awaitPromise=False
        )
        assert answer["type"] == "success", answer["exceptionDetails"]["text"]
        return answer["result"]

    def _call(self, method, **parameters):
        number = next(self.numbers)
        self.line.send(json.dumps({"id": number, "method": method, "params": parameters}))
        while (message := json.loads(self.line.recv(timeout=60))).get("id") != number:
            if message["params"]["level"] == "error":
                self.problems.append(message["params"]["text"])
        if message["type"] == "error":
            raise ProtocolError(f"{method}: {message['message']}")
        return message["result"]


class ProtocolError(Exception):
    pass
