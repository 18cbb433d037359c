"""`judge listen`: adds the problems that Competitive Companion sends."""

import queue
import re
import socketserver
import sys
import threading
from collections import Counter
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler
from typing import Any

from judge.formats import companion
from judge.formats.companion import Offer
from judge.model import caps
from judge.model.errors import ConfigError
from judge.model.files import shown
from judge.workflows.context import Context
from judge.workflows.listen.contest_folders import ContestFolders, Received
from judge.workflows.problem.options import Options


class _Server(socketserver.ThreadingTCPServer):
    allow_reuse_address = sys.platform != "win32"  # where it would let two share the port
    daemon_threads = True
    request_queue_size = 64
    inbox: queue.Queue[Offer | str]

    def handle_error(self, request: Any, client_address: Any) -> None:
        self.inbox.put("a request broke off")


class _Handler(BaseHTTPRequestHandler):
    server: _Server
    timeout = 5

    def do_POST(self) -> None:
        status, news = self._read()
        self.server.inbox.put(news)
        self.send_response(status)
        self.send_header("Content-Length", "0")
        self.end_headers()

    def _read(self) -> tuple[int, Offer | str]:
        origin, length = self.headers.get("Origin"), self.headers.get("Content-Length", "")
        # A page can reach loopback under a name of its own, so the Host counts too.
        local = re.fullmatch(
            r"(localhost|127\.0\.0\.1|\[::1\])(:\d+)?", self.headers.get("Host", "localhost")
        )
        if not local or (origin is not None and not re.match(r"[\w-]+-extension://", origin)):
            return 403, "refused a request from a web page"
        if not re.fullmatch(r"[0-9]{1,18}", length):
            return 411, "refused a request with no length"
        if int(length) > caps.COMPANION_BYTES:
            return 413, f"refused a request over the limit of {caps.COMPANION_BYTES >> 20} MiB"
        body = self.rfile.read(int(length))
        if self.headers.get_content_type() != "application/json" and not body.startswith(b"json"):
            return 415, "refused a request that is not JSON"
        try:
            return 200, companion.parse(body)
        except ValueError as error:
            return 400, f"refused a request that is not a problem: {error}"

    def log_message(self, format: str, *args: Any) -> None:
        """Refusals reach the user as warnings."""


def listen(context: Context, options: Options, port: int, once: bool) -> Iterator[Received]:
    folders = ContestFolders(context, options)  # its errors come now, before the contest begins
    try:
        server = _Server(("127.0.0.1", port), _Handler)
    except OSError as error:
        raise ConfigError(
            f"cannot listen on port {port}: {error.strerror}; choose another with --port"
        ) from None
    server.inbox = queue.Queue()
    arrived: Counter[str] = Counter()
    with server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        context.note(
            f"listening on 127.0.0.1:{server.server_address[1]} for {shown(folders.base)}; "
            "click the extension's +"
        )
        try:
            while True:
                try:
                    news = server.inbox.get(timeout=0.5)
                except queue.Empty:
                    continue
                if isinstance(news, str):
                    context.warn(news)
                    continue
                try:
                    yield folders.add(news)
                except ConfigError as error:
                    context.warn(f"{news.title} was not added: {error}")
                arrived[news.batch] += 1
                if once and arrived[news.batch] >= news.batch_size:
                    return
        finally:
            server.shutdown()
