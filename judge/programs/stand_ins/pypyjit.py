"""For CPython, in place of the module by which a solution tunes PyPy's compiler."""


def set_param(*args: object, **named: object) -> None:
    pass
