"""Results that outlive a run, so that a long benchmark can be stopped and resumed.

They are kept only if `BENCH_JOURNAL` names a folder. Empty it when the code changes.
"""

import json
import os
from pathlib import Path


class Journal:
    def __init__(self, name):
        folder = os.environ.get("BENCH_JOURNAL")
        self.path = Path(folder, f"{name}.jsonl") if folder else None
        lines = self.path.read_text().splitlines() if self.path and self.path.exists() else []
        self.results = dict(map(json.loads, lines))

    def once(self, key, work, *arguments):
        """What `work` gives, as JSON, or what it gave under this key before."""
        if key not in self.results:
            line = json.dumps([key, work(*arguments)])
            self.results[key] = json.loads(line)[1]
            if self.path:
                self.path.parent.mkdir(parents=True, exist_ok=True)
                with self.path.open("a") as file:
                    print(line, file=file)
        return self.results[key]


def sample_size(usual):
    """`BENCH_GAMES` shortens a benchmark."""
    return int(os.environ.get("BENCH_GAMES") or usual)
