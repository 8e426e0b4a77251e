"""A stand-in for Ollama, for the faults that the real one cannot be made to have."""

import json
import re
import threading
from http.server import BaseHTTPRequestHandler

from tests.fake_server import FakeServer


def cooperate(request):
    """Turns "The … is called …" into a question with its answer, and talks past anything else."""
    found = re.search(r"^\d+ The (.+) is called (?:an? )?(\w+)", task_in(request), re.MULTILINE)
    return worded(f"What is the name of the {found[1]}?", found[2]) if found else worded("What?")


def worded(question, *answer, kind="subject matter"):
    """A reply that does for a section's survey and for a question alike."""
    survey = {"language": "English", "kind": kind}
    return json.dumps(survey | {"question": question, "answer": list(answer or ["nothing"])})


def wants_a_question(request):
    return "question" in (request.get("format") or {}).get("properties", ())


def task_in(request):
    """The last turn with notes in it. Those before it are the worked examples."""
    return [each["content"] for each in request["messages"] if "<notes>" in each["content"]][-1]


class FakeOllama(FakeServer):
    def __init__(self):
        super().__init__(_Handler)
        self.shown = (200, {"model_info": {}})
        self.reply = cooperate
        self.done_reason = "stop"
        self.gives_odds = True
        self.pull = self.download
        self.hung_up = threading.Event()

    def lack_the_model(self):
        self.shown = (404, {"error": "model not found"})

    def download(self):
        """What Ollama reports as it pulls a model of two layers."""
        yield {"status": "pulling manifest"}
        for digest, total in (("weights", 2_000_000_000), ("template", 1000)):
            yield {"status": "pulling", "digest": digest, "total": total}
            yield {"status": "pulling", "digest": digest, "total": total, "completed": total}
        self.shown = (200, {"model_info": {}})
        yield {"status": "success"}

    def stall(self):
        """A download that stays a quarter done."""
        while not self.closing.wait(0.02):
            yield {"digest": "weights", "total": 2_000_000_000, "completed": 500_000_000}

    @property
    def tasks(self):
        """What it was set in each call for a question."""
        return [task_in(each) for each in self.sent_to("/api/chat") if wants_a_question(each)]

    def sent_to(self, path):
        return [body for where, _, body in self.requests if where == path]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        server.requests.append((self.path, self.headers, request))
        if self.path == "/api/pull":
            self._stream(server.pull())
            return
        status, body = 200, {"response": ""}
        if self.path == "/api/show":
            status, body = server.shown
        elif self.path == "/api/embed":
            body = {"embeddings": [[len(text), 1, 2] for text in request["input"]]}
        elif self.path == "/api/chat":
            message = {"role": "assistant", "content": server.reply(request)}
            body = {"message": message, "done": True, "done_reason": server.done_reason}
            if request.get("logprobs") and server.gives_odds:
                token = {"token": message["content"], "logprob": -0.01}
                body["logprobs"] = [token | {"top_logprobs": [token]}]
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def _stream(self, reports):
        self.send_response(200)
        self.end_headers()
        try:
            for report in reports:
                self.wfile.write(json.dumps(report).encode() + b"\n")
        except ConnectionError:
            self.server.hung_up.set()

    def log_message(self, *_):
        pass
