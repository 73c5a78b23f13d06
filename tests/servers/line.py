"""A relay on loopback that can hang or break in the middle of a server's reply."""

import socket
import threading
from contextlib import suppress
from dataclasses import replace


class BadLine:
    """`settings` are the server's, by way of this relay. Replies stop at `fails_at`, if it is set."""

    def __init__(self, settings, fails_at=None, *, hangs=False):
        self.fails_at = fails_at
        self.hangs = hangs
        self.connections = 0
        self._server = (settings.host, settings.port)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._sockets = []
        self.settings = replace(settings, port=self._listener.getsockname()[1])

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        _close(self._listener)
        self.cut()

    def cut(self):
        while self._sockets:
            _close(self._sockets.pop())

    def _accept(self):
        with suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                self.connections += 1
                server = socket.create_connection(self._server)
                self._sockets += [client, server]
                threading.Thread(target=self._relay, args=(client, server, False), daemon=True).start()
                threading.Thread(target=self._relay, args=(server, client, True), daemon=True).start()

    def _relay(self, source, target, is_reply):
        with suppress(OSError):
            while data := source.recv(65536):
                if is_reply and self.fails_at is not None and self.fails_at in data:
                    target.sendall(data[: data.index(self.fails_at)])
                    if self.hangs:
                        return
                    break
                target.sendall(data)
        _close(target)


def _close(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
    connection.close()
