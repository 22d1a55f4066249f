"""What a release offers to programs: its modules, names, signatures and routes, one to a line.

    python -m tests.released list > tests/data/released.txt    # at a release
    python -m tests.released check                             # prints what is broken

It runs as a process of its own, since importing some modules starts threads.
"""

import ast
import inspect
import os
import re
import sys
from importlib import import_module
from pathlib import Path

import django
from django.urls import URLResolver, get_resolver

RELEASED = Path(__file__).with_name("data") / "released.txt"
PACKAGES = ("config", "games", "rooms", "trophies")
# Machinery that was never offered; and a module that runs the command when it is imported.
NOT_OFFERED = ("rooms.live", "config.staticfiles", "config.settings.environment", "config.__main__")

Parameter = inspect.Parameter


def defined_in(body):
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            yield node.name, node
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            for target in getattr(node, "targets", None) or [node.target]:
                names = [each for each in ast.walk(target) if isinstance(each, ast.Name)]
                yield from ((each.id, node) for each in names if isinstance(each.ctx, ast.Store))


def parameters(thing):
    """Each as `name`, `name=` if optional, `*name` if keyword-only, or a bare `*` or `**`."""
    try:
        found = inspect.signature(thing).parameters.values()
    except (TypeError, ValueError):
        return ["*", "**"]
    rest = {Parameter.VAR_POSITIONAL: "*", Parameter.VAR_KEYWORD: "**"}
    return [
        rest.get(each.kind)
        or "*" * (each.kind is each.KEYWORD_ONLY)
        + each.name
        + "=" * (each.default is not each.empty)
        for each in found
    ]


def names():
    for file in sorted(file for package in PACKAGES for file in Path(package).rglob("*.py")):
        module = ".".join(file.with_suffix("").parts).removesuffix(".__init__")
        if module.startswith(NOT_OFFERED) or "migrations" in module:
            continue
        loaded = import_module(module)
        yield module
        yield from (f"{module}:{name}" for name in vars(loaded).get("__all__", ()))
        for name, node in defined_in(ast.parse(file.read_text()).body):
            if name.startswith("_") or name == "logger" or not hasattr(loaded, name):
                continue
            thing = getattr(loaded, name)
            yield describe(f"{module}:{name}", thing, node)
            for member, inner in defined_in(node.body if isinstance(node, ast.ClassDef) else ()):
                if not member.startswith("_") and hasattr(thing, member):
                    yield describe(f"{module}:{name}.{member}", getattr(thing, member), inner)


def describe(path, thing, node):
    is_called = callable(thing) and not isinstance(node, ast.Assign | ast.AnnAssign)
    return " ".join([path, *(["(", *parameters(thing)] if is_called else [])])


def routes(patterns=None, prefix=""):
    for each in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, f"{prefix}{each.pattern}")
        else:
            yield f"/{prefix}{each.pattern} {each.name or ''}".strip()


def takes_the_same_calls(then, now):
    def positional(listed):
        return [each.rstrip("=") for each in listed if not each.startswith("*")]

    optional_then = {each.strip("*=") for each in then if each.endswith("=")}
    named_then, named_now = ({each.strip("*=") for each in listed} for listed in (then, now))
    required_now = {each.strip("*") for each in now if not each.endswith("=")} - {""}
    return (
        positional(now)[: len(positional(then))] == positional(then)
        and (named_then <= named_now or "**" in now)
        and required_now <= named_then - optional_then
    )


def _spelled_out(route):
    """The admin's index of apps is one pattern that names them all, and a new app lengthens it."""
    apps = re.search(r"\(\?P<app_label>([\w|]+)\)", route)
    return [route.replace(apps[0], app) for app in apps[1].split("|")] if apps else [route]


def broken(lines):
    present = {each for route in routes() for each in _spelled_out(route)}
    for line in lines:
        if line.startswith("/"):
            if not present.issuperset(_spelled_out(line)):
                yield f"{line}: no such route"
            continue
        path, *call = line.split()
        module, _, name = path.partition(":")
        try:
            thing = import_module(module)
            for part in filter(None, name.split(".")):
                thing = getattr(thing, part)
        except (ImportError, AttributeError) as error:
            yield f"{path}: {error}"
            continue
        if call and not takes_the_same_calls(call[1:], parameters(thing)):
            yield f"{path}: took {call[1:]}, and now takes {parameters(thing)}"


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    django.setup()
    if sys.argv[1] == "list":
        print(*dict.fromkeys([*names(), *routes()]), sep="\n")
    else:
        print(*broken(RELEASED.read_text().splitlines()), "Checked.", sep="\n")
