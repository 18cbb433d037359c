"""Its input is the name of a habit and a number."""

import atexit
import builtins
import decimal
import functools
import io
import os
import random
import sys
import time

habit, number = input().split()
n = int(number)


class Farewell:
    def __del__(self):
        print("bye")


@functools.cache
def depth(k):
    return k and depth(k - 1) + 1


if habit == "globals":
    print(hasattr(builtins, "x"), hasattr(os, "x"), decimal.getcontext().prec)
    builtins.x = os.x = decimal.getcontext().prec = n + 1
if habit == "modules":
    import fractions

    import sibling

    sibling.seen.append(n)
    print(sibling.seen, hasattr(fractions, "x"))
    fractions.x = 1
if habit == "streams":
    print(sys.stdin.read(n))
    sys.stdout = io.StringIO()
    builtins.input = None
if habit == "buffered":
    out = open(1, "w")  # noqa: SIM115
    out.write(number)
    if n % 2:
        os._exit(0)
if habit == "exit":
    atexit.register(print, "last")
    farewell = Farewell()
    sys.exit(n)
if habit == "closes":
    print(n)
    sys.stdout.close()
    os.close(0)
if habit == "heap":
    print(len({str(i): [i] for i in range(n * 20000)}))
if habit == "recursion":
    print(sys.getrecursionlimit())
    sys.setrecursionlimit(10**6)
    print(depth(3000 * n), depth.cache_info().hits)
if habit == "environment":
    print(os.environ.get("X"), random.getstate() == random.Random(1).getstate())
    os.environ["X"] = "1"
    random.seed(1)
if habit == "arguments":
    print(sys.argv[1:])
if habit == "throws":
    print([1, 2][n])

if habit == "thread":
    import threading

    threading.Thread(target=print).start()
if habit == "process" and not os.fork():
    os._exit(0)
if habit == "file":
    open("note", "w").close()
if habit == "signal":
    import signal

    signal.alarm(100)

end = time.monotonic() + 5 * n
while habit == "spins" and time.monotonic() < end:
    pass
