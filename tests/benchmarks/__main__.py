"""Run the named benchmarks, or all of them."""

import argparse
import pkgutil
import sys
import time
import traceback
from importlib import import_module

from tests import benchmarks


def discover(package=benchmarks):
    found = {}
    for module in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
        if not module.ispkg:
            continue
        for name, benchmark in import_module(module.name).BENCHMARKS.items():
            if name in found:
                raise ValueError(f"Two benchmarks are called {name}.")
            found[name] = benchmark
    return found


def main(arguments, known):
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="name")
    parser.add_argument("--list", action="store_true", help="name the benchmarks and stop")
    options = parser.parse_args(arguments)
    if unknown := [name for name in options.names if name not in known]:
        return f"There is no benchmark called {unknown[0]!r}. Choose from {', '.join(known)}."
    if options.list:
        for name, benchmark in known.items():
            summary = (benchmark.__doc__ or "").strip().partition("\n")[0]
            print(f"{name:24}{summary}".rstrip())
        return None

    failed = []
    for name in options.names or known:
        print(f"== {name}", flush=True)
        started = time.monotonic()
        try:
            known[name]()
        except Exception:
            # The others may take an hour, so one that breaks must not cost them their turn.
            traceback.print_exc()
            failed.append(name)
        print(f"({time.monotonic() - started:.0f} s)\n", flush=True)
    return f"Did not finish: {', '.join(failed)}." if failed else None


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:], discover()))
