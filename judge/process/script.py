"""Runs a Python file in this interpreter as `python FILE` would.

    python script.py FILE HOOK ARGUMENT...

A keeper prepares a `Script` once and runs it in each fork. HOOK, if not empty, is a Python file
whose `install()` is called once, `enter()` in each process that will run the file, and `begin()`
before each run. If it has `transformed(source)`, what that returns is compiled instead.

It runs under the solution's own Python, so it uses only the standard library of 3.8 and PyPy.
"""

from __future__ import annotations

import atexit
import builtins
import gc
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

# Importing these has no effect that a program could see, apart from the time that it takes.
_PRELOADED = (
    "array bisect collections copy dataclasses datetime decimal enum fractions functools heapq "
    "itertools json math operator queue random re statistics string threading typing argparse"
)
_Module = type(sys)


class Script:
    def __init__(self, path: str, hook: str = "") -> None:
        self.path = path
        with open(path, "rb") as file:
            source = file.read()
        folder = os.path.dirname(os.path.realpath(path))
        import_without_listing()
        del sys.path[0]
        self.hook: dict[str, Any] = {"__name__": "judge_hook"}
        if hook:
            with open(hook, "rb") as file:
                exec(compile(file.read(), hook, "exec", dont_inherit=True), self.hook)
            self.hook["install"]()
        tree = self.hook["transformed"](source) if "transformed" in self.hook else source
        self.code = compile(tree, path, "exec", dont_inherit=True)
        imported = _imported(source)
        if (
            not hook and "random" not in imported
        ):  # or each run would have to seed it, which is slow
            sys.modules.pop("random", None)
        for name in set(_PRELOADED.split()).intersection(imported):
            if not _is_module(folder, name):
                __import__(name)
        # A sibling hides a standard module, unless Python itself loaded that at start-up.
        for name in set(sys.modules).difference(
            sys.builtin_module_names, ("os", "io", "site", "abc")
        ):
            if name != "__main__" and "." not in name and _is_module(folder, name):
                sys.modules.pop(name, None)
        self.keeper = sys.modules.pop("script", None), sys.modules["__main__"]
        sys.path.insert(0, folder)
        self.known = set(sys.modules) - {"__main__"}
        gc.collect()
        if hasattr(gc, "freeze"):
            gc.freeze()  # or each fork's collections would copy every page
        self.new_main()

    def new_main(self) -> None:
        """Made after the freeze, since its files are flushed only if it can be collected."""
        path = self.path
        main = sys.modules["__main__"] = _Module("__main__")
        loader = sys.modules["_frozen_importlib_external"].SourceFileLoader("__main__", path)
        vars(main).update(__file__=path, __cached__=None, __builtins__=builtins, __loader__=loader)
        main.__annotations__ = {}

    def enter(self) -> None:
        if "enter" in self.hook:
            self.hook["enter"]()

    def run(self, args: list[str]) -> NoReturn:
        status = self.execute(args)
        if sys.implementation.name == "pypy":  # whose own shutdown is quick, and collects nothing
            sys.exit(status)
        os._exit(self.finish(status))

    def execute(self, args: list[str]) -> int:
        sys.argv = [self.path, *args]
        status = 0
        try:
            if "begin" in self.hook:
                self.hook["begin"]()
            exec(self.code, vars(sys.modules["__main__"]))
        except SystemExit as stop:
            status = _exit_status(stop.code)
        except BaseException as error:
            frames = error.__traceback__.tb_next if error.__traceback__ else None
            sys.excepthook(type(error), error.with_traceback(frames), frames)
            del frames
            status = 1
        return status

    def finish(self, status: int) -> int:
        """The visible part of the interpreter's shutdown; the rest costs more than a whole run."""
        threading: Any = sys.modules.get("threading")
        if hasattr(threading, "_shutdown") and threading.active_count() > 1:
            threading._shutdown()
        atexit._run_exitfuncs()
        flushed = _flush()
        sys.stdin, sys.stdout, sys.stderr = sys.__stdin__, sys.__stdout__, sys.__stderr__
        # Files that the program left open are flushed as its modules are collected. A collection
        # before that puts each buffer ahead of its file, as Python's own shutdown does.
        gc.collect()
        del sys.modules["__main__"]
        if len(sys.modules) != len(self.known):
            for name in set(sys.modules) - self.known:
                del sys.modules[name]
        gc.collect()
        _flush()
        return status if flushed else 120


class _Names:
    """The names in a folder, looked up one at a time."""

    def __init__(self, folder: str) -> None:
        self.folder = folder

    def __contains__(self, name: str) -> bool:
        if not os.access(os.path.join(self.folder, name), os.F_OK):
            return False
        ignores_case = os.access(os.path.join(self.folder, name.swapcase()), os.F_OK)
        return not ignores_case or name in os.listdir(self.folder)


def import_without_listing() -> None:
    """Python lists each folder that it imports from. To an observer, what it makes would then
    depend on every name in the folder, and not just on those that it looked for."""

    def fill_cache(finder: Any) -> None:
        finder._path_cache = _Names(finder.path)

    if sys.platform == "linux":
        sys.modules["_frozen_importlib_external"].FileFinder._fill_cache = fill_cache


def _imported(source: bytes) -> set[str]:
    """The words of its import statements. Loading any other module could hide a missing import,
    such as that of `collections.abc`."""
    statements = (part.split() for line in source.splitlines() for part in line.split(b";"))
    imports = [b" ".join(words) for words in statements if words[:1] in ([b"import"], [b"from"])]
    modules = b" ".join(statement.partition(b" import ")[0] for statement in imports)
    return set(modules.decode("latin-1").replace(",", " ").replace(".", " ").split())


def _is_module(folder: str, name: str) -> bool:
    names = _Names(folder)
    return f"{name}.py" in names or (name in names and "__init__.py" in _Names(f"{folder}/{name}"))


def _exit_status(code: object) -> int:
    if code is None:
        return 0
    if isinstance(code, int):
        return code & 0xFF
    print(code, file=sys.stderr)
    return 1


def _flush() -> bool:
    flushed = True
    for stream in (sys.stdout, sys.stderr):
        try:
            if stream is not None and not getattr(stream, "closed", False):
                stream.flush()
        except Exception:
            flushed = flushed and stream is not sys.stdout
    return flushed


if __name__ == "__main__":
    script = Script(sys.argv[1], sys.argv[2])
    script.enter()
    script.run(sys.argv[3:])
