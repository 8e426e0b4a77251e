"""Two ways of seeing who connects to what."""

import re
import socketserver
import sys
import threading

import pytest

from tests.support import need

_ADDRESS = re.compile(r'sin6?_port=htons\((?P<port>\d+)\)[^"}]*"(?P<host>[^"]+)"')
_MODULE = re.compile(r'execve\(.*"-m", (?:"recite.system.child_main", )?"([\w.]+)"')


class Bystander(socketserver.TCPServer):
    """A port that should get no callers. It keeps the first line of each, and refuses it."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Listening)
        self.port = self.server_address[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.heard = []
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def close(self):
        self.shutdown()
        self.server_close()


class _Listening(socketserver.StreamRequestHandler):
    def handle(self):
        self.server.heard.append(self.rfile.readline().decode("latin-1"))
        while self.rfile.readline().strip():
            pass
        self.wfile.write(b"HTTP/1.0 403 Forbidden\r\n\r\n")


class Trace:
    """What commands and all their descendants ask of the kernel, in Python or in native code."""

    def __init__(self, file):
        if sys.platform != "linux":
            pytest.skip("only Linux has strace")
        need("strace")
        self._file = file
        self.prefix = [
            *("strace", "--follow-forks", "--seccomp-bpf", "--quiet=all", "--signal=none"),
            *("--trace=execve,connect,sendto,sendmsg,sendmmsg", "--string-limit=40"),
            *(f"--output={file}", "--output-append-mode"),
        ]

    def addresses(self):
        """Where each connection and datagram went, a look-up of a name among them."""
        return {f"{each['host']}:{each['port']}" for each in _ADDRESS.finditer(self._text())}

    def modules(self):
        """Those that were run with `python -m`, or in a child process."""
        return set(_MODULE.findall(self._text()))

    def _text(self):
        return self._file.read_text(encoding="utf-8")
