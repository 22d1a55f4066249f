"""The engine's strength, speed and memory. `docs/engine.md` records the results."""

from importlib import import_module


def _later(name, summary):
    def run():
        getattr(import_module(f"{__name__}.targets"), name)()

    run.__doc__ = summary
    return run


BENCHMARKS = {
    f"engine-{name}": _later(name, summary)
    for name, summary in {
        "international": "100 International games against dame-rs, at 100 ms a move.",
        "speed": "International nodes a second, beside dame-rs.",
        "american": "100 American games against rapid-draughts at depth 7.",
        "levels": "Each level against the one below, and level 1 against random moves.",
        "endgames": "Level 8 with two kings against one, and three against two.",
        "memory": "The peak memory of a process that compiles, or loads, the engine and plays.",
    }.items()
}
