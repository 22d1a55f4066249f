"""The engine. Only `levels` may be imported by a web process: the rest loads numba."""
