"""Machine instructions that numba has no name for. Only compiled code can call these."""

from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

_I32, _I64 = ir.IntType(32), ir.IntType(64)


def _unary(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def typed(_context: Any, value: Any) -> Any:
        return types.int64(types.int64), lambda _c, builder, _s, args: emit(builder, args[0])

    return cast(Callable[[int], int], intrinsic(typed))


def _call(builder: Any, name: str, result: Any, *args: Any) -> Any:
    signature = ir.FunctionType(result, [arg.type for arg in args])
    return builder.call(cgutils.get_or_insert_function(builder.module, signature, name), args)


def _read_clock(builder: Any, clock: Any) -> Any:
    timespec = cgutils.alloca_once(builder, ir.LiteralStructType([_I64, _I64]))
    _call(builder, "clock_gettime", _I32, builder.trunc(clock, _I32), timespec)
    seconds, nanoseconds = cgutils.unpack_tuple(builder, builder.load(timespec), 2)
    return builder.add(builder.mul(seconds, _I64(10**9)), nanoseconds)


def _prefetch(builder: Any, address: Any) -> Any:
    pointer = builder.inttoptr(address, ir.IntType(8).as_pointer())
    _call(builder, "llvm.prefetch.p0", ir.VoidType(), pointer, _I32(0), _I32(3), _I32(1))
    return address


def _rotate(_context: Any, bits: Any, by: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return _call(builder, "llvm.fshl.i64", _I64, args[0], args[0], args[1])

    return types.int64(types.int64, types.int64), emit


count = _unary(lambda builder, bits: builder.ctpop(bits))
lowest = _unary(lambda builder, bits: builder.cttz(bits, cgutils.false_bit))
reverse = _unary(lambda builder, bits: _call(builder, "llvm.bitreverse.i64", _I64, bits))
clock_ns = _unary(_read_clock)
prefetch = _unary(_prefetch)

# Moves every bit by a signed distance. Bits that wrap round land outside the board.
shift = cast(Callable[[int, int], int], intrinsic(_rotate))
