"""Runs the judge's command line in a fork of a server that has imported it, which halves a test."""

import multiprocessing
import os
import subprocess
import sys
import tempfile

_PRELOADED = [
    *("click", "yaml", "json", "psutil", "platformdirs", "judge.cli.invocation", "judge.cli.group"),
    *(
        "judge.workflows.run.on_tests",
        "judge.workflows.explain.diagnosis",
        "judge.workflows.stress.search",
    ),
    *("judge.report.terminal", "judge.report.documents", "judge.language"),
    *("judge.formats.yaml.workspace", "judge.formats.packages", "judge.programs.isolation"),
]
_READ_AT_START = ("PYTHON", "LANG", "LC_", "LD_")
_context = multiprocessing.get_context("forkserver")
_context.set_forkserver_preload(_PRELOADED)
_server_settings = []


def can_run(env):
    """Not if a variable that Python reads as it starts differs from the server's."""
    if not _server_settings:
        from multiprocessing import forkserver

        _server_settings.append(_settings(os.environ))
        forkserver.ensure_running()
    return _settings(env) == _server_settings[0]


def _settings(env):
    return {name: value for name, value in env.items() if name.startswith(_READ_AT_START)}


def run(words, cwd, env, timeout):
    with tempfile.NamedTemporaryFile() as out, tempfile.NamedTemporaryFile() as err:
        process = _context.Process(target=_main, args=(words, cwd, env, out.name, err.name))
        process.start()
        process.join(timeout)
        if process.exitcode is None:
            process.kill()
            raise subprocess.TimeoutExpired(words, timeout)
        return subprocess.CompletedProcess(words, process.exitcode, out.read(), err.read())


def _main(words, cwd, env, out, err):
    from judge.cli import main

    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    tempfile.tempdir = None
    for fd, path in enumerate((os.devnull, out, err)):
        opened = os.open(path, os.O_RDWR | os.O_APPEND)
        os.dup2(opened, fd)
        os.close(opened)
    sys.argv = ["judge", *words]
    main()
