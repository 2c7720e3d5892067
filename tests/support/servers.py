"""A real server in a thread, which spares a new process the import of torch."""

import socket
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

from ntm_viz.api.app import create_app
from ntm_viz.api.server import Server
from tests.support.trainings import InProcessLauncher


@contextmanager
def serving(models, root_path="", launcher=InProcessLauncher):
    """With the real `Launcher`, merely opening Train starts a process that imports torch."""
    ready, app = threading.Event(), create_app(models, allow_training=True)
    app.state.services.jobs.launcher = launcher()
    server = Server(app, ready.set, root_path)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        assert ready.wait(300)
        try:
            port = listener.getsockname()[1]
            yield SimpleNamespace(port=port, url=f"http://127.0.0.1:{port}", models=models)
        finally:
            server.should_exit = True
            thread.join()


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def serving_files(folder):
    """A plain file host. It yields its address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
