"""The engine's strength, speed and memory. `docs/engine.md` records the results."""

from importlib import import_module


def _later(name, summary):
    def run():
        module = import_module(f"{__name__}.{'scan' if name == 'scan' else 'targets'}")
        getattr(module, name.replace("-", "_"))()

    run.__doc__ = summary
    return run


BENCHMARKS = {
    f"engine-{name}": _later(name, summary)
    for name, summary in {
        "scan": "200 International games against Scan 2.0, at 100 ms a move.",
        "tables": "What the endgame tables take to build.",
        "won-endings": "Level 8 in won endings of four pieces, against the best defence.",
        "international": "100 International games against dame-rs, at 100 ms a move.",
        "speed": "International nodes a second, beside dame-rs.",
        "american": "100 American games against rapid-draughts at depth 7.",
        "levels": "Each level against the one below, and level 1 against random moves.",
        "endgames": "Level 8 with two kings against one, and three against two.",
        "memory": "The peak memory of a process that compiles, or loads, the engine and plays.",
    }.items()
}
