"""What the stand-ins for model servers share."""

import threading
from http.server import ThreadingHTTPServer


class FakeServer(ThreadingHTTPServer):
    """It serves on a free loopback port from the moment it is made."""

    daemon_threads = True

    def __init__(self, handler):
        super().__init__(("127.0.0.1", 0), handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests = []
        self.closing = threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def hang(self, _):
        self.closing.wait()
        return ""

    def handle_error(self, *_):
        """A client that hangs up is what several tests are about."""

    def close(self):
        self.closing.set()
        self.shutdown()
        self.server_close()
