"""A loopback chat-completions endpoint that replies from a script."""

import json
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Raw:
    """A reply sent as it is, and not wrapped in a completion."""

    status: int = 200
    body: str = "{}"
    headers: dict = field(default_factory=dict)


class ScriptedModel:
    """Each step is an answer (dict), a reply's text (str), a `Raw`, or a function of the request. The last repeats."""

    def __init__(self, *script, delay=0):
        self.script, self.delay = script, delay
        self.calls, self.keys = [], []
        self.in_flight = self.most_in_flight = 0
        self._lock = threading.Lock()

    def __enter__(self):
        model = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                reply = model._reply(request, self.headers["Authorization"])
                body = reply.body.encode()
                self.send_response(reply.status)
                for name, value in {"Content-Type": "application/json", **reply.headers}.items():
                    self.send_header(name, value)
                self.send_header("Content-Length", str(len(body)))
                self.end_headers()
                self.wfile.write(body)

            def log_message(self, *args):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._server.handle_error = lambda *args: None  # a client that timed out has hung up
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self._server.shutdown()
        self._server.server_close()

    @property
    def settings(self):
        return {
            "JOBSPIDERS_LLM_BASE_URL": f"http://127.0.0.1:{self._server.server_port}/v1",
            "JOBSPIDERS_LLM_MODEL": "scripted",
        }

    def _reply(self, request, authorization):
        with self._lock:
            step = self.script[min(len(self.calls), len(self.script) - 1)]
            self.calls.append(request)
            self.keys.append(authorization)
            self.in_flight += 1
            self.most_in_flight = max(self.most_in_flight, self.in_flight)
        time.sleep(self.delay)
        with self._lock:
            self.in_flight -= 1
        step = step(request) if callable(step) else step
        if isinstance(step, Raw):
            return step
        message = {"role": "assistant", "content": step if isinstance(step, str) else json.dumps(step)}
        usage = {"prompt_tokens": 100, "completion_tokens": 10}
        return Raw(body=json.dumps({"choices": [{"message": message}], "usage": usage}))
