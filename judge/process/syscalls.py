"""A seccomp filter for the marks that Landlock would let one run leave for the next."""

import functools
import os
import struct
import sys

assert sys.platform != "win32"

_ARCHITECTURES = {"x86_64": 0xC000003E, "aarch64": 0xC00000B7}
# Each call's number on those two; None where there is no such call.
Calls = dict[str, tuple[int, int | None]]

# These two kinds go to broker.py. Opens are listed by the argument that holds their flags.
_CHMODS: Calls = {
    "chmod": (90, None),
    "fchmod": (91, 52),
    "fchmodat": (268, 53),
    "fchmodat2": (452, 452),
}
_OPENS: dict[int, Calls] = {1: {"open": (2, None)}, 2: {"openat": (257, 56)}}
_WRITES, _APPENDS = 0o3, 0o2000
# A file's owner, times and attributes. These do nothing and succeed, so that `shutil.copy2` still
# works in the scratch folder.
_IGNORED: Calls = {
    "chown": (92, None),
    "fchown": (93, 55),
    "lchown": (94, None),
    "fchownat": (260, 54),
    "utime": (132, None),
    "utimes": (235, None),
    "futimesat": (261, None),
    "utimensat": (280, 88),
    "setxattr": (188, 5),
    "lsetxattr": (189, 6),
    "fsetxattr": (190, 7),
    "setxattrat": (463, 463),
    "removexattr": (197, 14),
    "lremovexattr": (198, 15),
    "fremovexattr": (199, 16),
    "removexattrat": (466, 466),
    "file_setattr": (469, 469),
}
# Objects that outlive their process, and io_uring, whose work the filter would not see.
_MISSING: Calls = {
    "shmget": (29, 194),
    "semget": (64, 190),
    "msgget": (68, 186),
    "mq_open": (240, 180),
    "add_key": (248, 217),
    "request_key": (249, 218),
    "keyctl": (250, 219),
    "io_uring_setup": (425, 425),
}
# Settings that the next run would inherit from the keeper, by the argument that names a process.
_ONLY_ON_ITSELF: dict[int, Calls] = {
    0: {
        "prlimit64": (302, 261),
        "sched_setparam": (142, 118),
        "sched_setscheduler": (144, 119),
        "sched_setaffinity": (203, 122),
        "sched_setattr": (314, 274),
    },
    1: {"setpriority": (141, 140), "ioprio_set": (251, 30)},
}
_IOCTL: Calls = {"ioctl": (16, 29)}
_SETS_FILE_FLAGS = (0x40086602, 0x40087602, 0x40086604, 0x401C5820)

_LOAD, _IF_EQUAL, _IF_ANY_BIT, _GIVE = 0x20, 0x15, 0x45, 0x06
_NUMBER, _ARCHITECTURE, _ARGUMENTS = 0, 4, 16
_ALLOW, _ASK = (_GIVE, 0, 0, 0x7FFF0000), (_GIVE, 0, 0, 0x7FC00000)
_SUCCEED, _EPERM, _ENOSYS = ((_GIVE, 0, 0, 0x50000 | errno) for errno in (0, 1, 38))

Code = list[tuple[int, int, int, int]]


def brokered_name(number: int) -> str:
    column = list(_ARCHITECTURES).index(os.uname().machine)
    calls = _CHMODS | _OPENS[1] | _OPENS[2]
    return next(name for name, numbers in calls.items() if numbers[column] == number)


@functools.cache
def seccomp_filters() -> str:
    """As a keeper takes them. The second is for where something else, such as WSL or a container,
    has the one listener that the kernel allows."""
    return f"{_filter(brokered=True).hex()},{_filter(brokered=False).hex()}"


def _filter(brokered: bool) -> bytes:
    machine = os.uname().machine
    if machine not in _ARCHITECTURES:
        return b""
    column = list(_ARCHITECTURES).index(machine)

    def when(values: list[int | None], body: Code) -> Code:
        return [
            step for v in values if v is not None for step in [(_IF_EQUAL, 0, len(body), v), *body]
        ]

    def on(calls: Calls, body: Code) -> Code:
        return when([numbers[column] for numbers in calls.values()], body)

    code = [(_LOAD, 0, 0, _ARCHITECTURE), (_IF_EQUAL, 1, 0, _ARCHITECTURES[machine]), _ALLOW]
    code += [(_LOAD, 0, 0, _NUMBER), *on(_IGNORED, [_SUCCEED]), *on(_MISSING, [_ENOSYS])]
    code += on(_CHMODS, [_ASK if brokered else _SUCCEED])
    if brokered:
        # Some programs open their output anew to append each line, and asking would slow them.
        if_it_writes = [(_IF_ANY_BIT, 2, 0, _APPENDS), (_IF_ANY_BIT, 0, 1, _WRITES), _ASK, _ALLOW]
        for index, calls in _OPENS.items():
            code += on(calls, [(_LOAD, 0, 0, _ARGUMENTS + 8 * index), *if_it_writes])
    for index, calls in _ONLY_ON_ITSELF.items():
        code += on(calls, [(_LOAD, 0, 0, _ARGUMENTS + 8 * index), *when([0], [_ALLOW]), _EPERM])
    code += on(
        _IOCTL, [(_LOAD, 0, 0, _ARGUMENTS + 8), *when([*_SETS_FILE_FLAGS], [_EPERM]), _ALLOW]
    )
    return b"".join(struct.pack("HBBI", *step) for step in [*code, _ALLOW])
