from collections import Counter
from types import SimpleNamespace

from config.server.webserver import SWEEP_STEPS, WebServer


class Connection:
    def __init__(self, checked):
        self.checked = checked

    def check_timeouts(self):
        self.checked.append(self)


def test_a_sweep_checks_every_open_connection_once_and_few_at_a_time():
    checked = []
    connections = {Connection(checked): {} for _ in range(10 * SWEEP_STEPS)}
    sweep = WebServer.sweep(SimpleNamespace(connections=connections))

    next(sweep)
    assert len(checked) == 10

    connections.popitem()
    for _ in range(SWEEP_STEPS - 1):
        next(sweep)
    assert Counter(checked) == dict.fromkeys(connections, 1)

    connections[newcomer := Connection(checked)] = {}
    for _ in range(SWEEP_STEPS):
        next(sweep)
    assert checked.count(newcomer) == 1
