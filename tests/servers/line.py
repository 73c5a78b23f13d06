"""A relay on loopback that can go down, or hang or break in the middle of a server's reply."""

import socket
import threading
from contextlib import suppress
from dataclasses import replace

from tests.servers.dovecot import HOST, free_ports


class BadLine:
    """`settings` are the server's, by way of this relay. Replies stop at `fails_at`, if it is set."""

    def __init__(self, settings, fails_at=None, *, hangs=False, whole_lines=False):
        self.fails_at = fails_at
        self.hangs = hangs
        self.whole_lines = whole_lines
        self.connections = 0
        self.on_reply = lambda: None
        """Called before each piece of a reply is passed on."""
        self._server = (settings.host, settings.port)
        # A port that was asked for by number stays ours while the line is down.
        self._listener = socket.create_server((HOST, *free_ports(1)))
        self._sockets = []
        self.settings = replace(settings, port=self._listener.getsockname()[1])

    def __enter__(self):
        self.come_up()
        return self

    def __exit__(self, *_):
        _close(self._listener)
        self.cut()

    def go_down(self):
        """Connections are refused until `come_up`."""
        self._listener.shutdown(socket.SHUT_RDWR)
        self._acceptor.join()
        self.cut()

    def come_up(self):
        self._listener.listen()
        self._acceptor = threading.Thread(target=self._accept, daemon=True)
        self._acceptor.start()

    def cut(self):
        """Only those that are open now, however quickly the client comes back."""
        for connection in [self._sockets.pop() for _ in range(len(self._sockets))]:
            _close(connection)

    def _accept(self):
        with suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                self.connections += 1
                try:
                    server = socket.create_connection(self._server)
                except ConnectionError:
                    _close(client)
                    continue
                for side in client, server:
                    side.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
                self._sockets += [client, server]
                threading.Thread(target=self._relay, args=(client, server, False), daemon=True).start()
                threading.Thread(target=self._relay, args=(server, client, True), daemon=True).start()

    def _relay(self, source, target, is_reply):
        with suppress(OSError):
            while data := source.recv(65536):
                while self.whole_lines and not data.endswith(b"\n") and (rest := source.recv(65536)):
                    data += rest
                if is_reply:
                    self.on_reply()
                if is_reply and (fails_at := self.fails_at) is not None and fails_at in data:
                    target.sendall(data[: data.index(fails_at)])
                    if self.hangs:
                        return
                    break
                target.sendall(data)
        _close(target)


def _close(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
    connection.close()
