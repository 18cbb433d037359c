"""Keeps a C or C++ build's tracing to the user's own lines, and finds those lines again.

The compiler also instruments the library's templates, whose branches would drown the program's own.
"""

import bisect
import re
import shutil
import struct
from collections.abc import Collection
from pathlib import Path

from judge.programs import toolchain

FLAGS = ("-O0", "-g1", "-w", "-fsanitize-coverage=trace-pc,trace-cmp")

_ROW = re.compile(r"^(\S.*?) +(\d+|-) +0x([0-9a-f]+)", re.M)
_CALLBACK = re.compile(r"([0-9a-f]{16}) .* (__sanitizer_cov_trace_\w+)$", re.M)
_FUNCTION = re.compile(r"([0-9a-f]{16}) +\w+ FUNC ")
_CALL, _CALL_SIZE, _NO_OPERATION = b"\xe8", 5, b"\x0f\x1f\x44\x00\x00"
_SEGMENT, _LOADED = struct.Struct("<I4xQQ8xQ"), 1

Lines = list[tuple[int, list[int]]]  # each line, with the sites that show that it has run


def keep_own_sites(binary: Path, source_name: str) -> Lines:
    """Takes out every other call of the tracer. Empty if the binary is not understood."""
    readelf = shutil.which("readelf")
    if not readelf:
        return []
    listing = toolchain.ask([readelf, "-W", "--syms", "--debug-dump=decodedline", str(binary)])
    callbacks = {int(address, 16): name for address, name in _CALLBACK.findall(listing)}
    rows = [
        (int(address, 16), int(line) if line != "-" and Path(name).name == source_name else 0)
        for name, line, address in _ROW.findall(listing)
    ]
    rows.sort(key=lambda row: (row[0], row[1] > 0))
    if not callbacks or not rows:
        return []
    image, starts = bytearray(binary.read_bytes()), [address for address, _ in rows]
    shift = _address_of_start(image, starts[-1] - 1)
    blocks = []  # the return address of each call that begins a basic block
    at = max(starts[0] - shift, 0)
    while (at := image.find(_CALL, at + 1, starts[-1] - shift)) >= 0:
        after = at + _CALL_SIZE + shift
        target = after + int.from_bytes(image[at + 1 : at + _CALL_SIZE], "little", signed=True)
        if target not in callbacks:
            continue
        if not rows[bisect.bisect_right(starts, at + shift) - 1][1]:
            image[at : at + _CALL_SIZE] = _NO_OPERATION
        elif callbacks[target].endswith("_pc"):
            blocks.append(after)
    binary.write_bytes(image)
    lines: dict[int, set[int]] = {}
    functions = sorted({0, *(int(address, 16) for address in _FUNCTION.findall(listing))})
    for (start, line), end in zip(rows, starts[1:]):
        if line:  # its code is in the block that was open at its start, and those that begin in it
            function = functions[bisect.bisect_right(functions, start) - 1]
            entry = bisect.bisect_right(blocks, function)  # a prologue comes before any block
            first = max(bisect.bisect_right(blocks, start + _CALL_SIZE) - 1, entry)
            last = max(bisect.bisect_right(blocks, end), first + 1)
            lines.setdefault(line, set()).update(blocks[first:last])
    return [(line, sorted(sites)) for line, sites in sorted(lines.items()) if sites]


def _address_of_start(image: bytearray, address: int) -> int:
    """Where the file would begin in memory, going by the segment that holds `address`."""
    table, size, count = struct.unpack_from("<Q14xHH", image, 32)
    for number in range(count):
        kind, offset, start, length = _SEGMENT.unpack_from(image, table + number * size)
        if kind == _LOADED and start <= address < start + length:
            return int(start - offset)
    return 0


def unreached(lines: Lines, reached: Collection[int]) -> list[int]:
    return [line for line, sites in lines if not any(site in reached for site in sites)]
