"""How the engine's inner loops are compiled, and where the machine code is kept."""

import hashlib
from collections.abc import Callable
from functools import cache, cached_property
from inspect import signature
from pathlib import Path
from types import SimpleNamespace
from typing import Any, TypeVar, cast

import numba
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.registry import CPUDispatcher
from numba.np import arrayobj

from games.engine.folders import writable_folder

Function = TypeVar("Function", bound=Callable[..., Any])

COMPILED_MODULES = (
    "compiler",
    "kernels/*",
    "searcher",
    "tablebase/retrograde",
    "trainer/bouts",
    "trainer/*_fit",
)

# Kernels allocate nothing, so they need no reference counts; numba would update them at each call.
_OPTIONS: dict[str, Any] = {
    "nogil": True,
    "error_model": "numpy",
    "_nrt": False,
    "no_cfunc_wrapper": True,
}


class _Part(JITCodeLibrary):
    """A kernel's code, left for the entry point that links it to optimise and assemble.

    numba would do both for each kernel, and again for each caller above it.
    """

    @property
    def codegen(self) -> Any:
        return SimpleNamespace(set_env=lambda *_: None)

    def get_pointer_to_function(self, name: str) -> int:
        return 0

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _PartCompiler(Compiler):
    def __init__(self, typing: Any, target: Any, _library: None, *rest: Any) -> None:
        super().__init__(typing, target, _Part(target.codegen(), "kernel"), *rest)

    def compile_extra(self, function: Callable[..., Any]) -> Any:
        """No kernel counts from the end of an array, so none pays to test an index's sign."""
        arrays: Any = arrayobj
        usual = arrays.fix_integer_index
        arrays.fix_integer_index = lambda context, builder, kind, index, _size: context.cast(
            builder, index, kind, numba.intp
        )
        try:
            return super().compile_extra(function)
        finally:
            arrays.fix_integer_index = usual


class _Kernel(CPUDispatcher):
    """A way in from Python is slow to compile, so it is made only if Python asks for it."""

    def __init__(self, function: Callable[..., Any], **options: Any) -> None:
        flags = {**_OPTIONS, **options, "nopython": True, "no_cpython_wrapper": True}
        super().__init__(function, targetoptions=flags, pipeline_class=_PartCompiler)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self._way_in(*signature(self.py_func).bind(*args, **kwargs).args)

    @cached_property
    def _way_in(self) -> Any:
        return numba.njit(**_OPTIONS)(lambda *args: self(*args))


def kernel(function: Function) -> Function:
    """Compile a function when its first caller is compiled."""
    return cast(Function, _Kernel(function))


def inlined(function: Function) -> Function:
    """A kernel that is small or hot enough to be copied into its callers."""
    return cast(Function, _Kernel(function, forceinline=True))


def entry_point(function: Function) -> Function:
    """A kernel that Python calls. It is stored on disk together with all that it calls."""
    settings: Any = numba.config
    usual, settings.CACHE_DIR = settings.CACHE_DIR, str(cache_folder())
    try:
        return cast(Function, numba.njit(cache=True, **_OPTIONS)(function))
    finally:
        settings.CACHE_DIR = usual


@cache
def cache_folder() -> Path:
    """A writable folder named after the sources.

    numba notices a change only in an entry point's own file, and would otherwise keep running
    old code from the others.
    """
    return writable_folder(f"engine-{source_digest(Path(__file__).parent)}")


def source_digest(package: Path) -> str:
    paths = sorted(path for name in COMPILED_MODULES for path in package.glob(f"{name}.py"))
    sources = b"".join(path.read_bytes() for path in paths)
    return hashlib.sha256(sources).hexdigest()[:16]
