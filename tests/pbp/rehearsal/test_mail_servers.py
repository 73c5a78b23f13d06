import socket
from datetime import UTC, datetime

import pytest

from pbp.mail.courier import Courier
from pbp.mail.inbox import Inbox
from pbp.rehearsal.mail_servers import MailServers

RAW = b"Subject: vote Bo\r\n\r\nThanks\r\n"


def arrivals(servers):
    return [(arrival.at, arrival.raw) for batch in Inbox(servers.imap).read("") for arrival in batch.arrivals]


def test_only_mail_for_the_gm_lands_in_the_inbox_and_at_the_given_clocks_time():
    noon = datetime(2021, 7, 1, 12, tzinfo=UTC)
    with MailServers(now=lambda: noon) as servers:
        with Courier(servers.smtp) as courier:
            courier.send("ada@players.example", "GM+k3y@pbp.example", RAW)
            courier.send(servers.address, "ada@players.example", RAW)
        assert arrivals(servers) == [(noon, RAW)]
    assert [delivery.recipient for delivery in servers.received] == [
        "GM+k3y@pbp.example",
        "ada@players.example",
    ]


@pytest.mark.parametrize("raw", [b"", b"\xff\x00", b"From: ann@\r\nMessage-ID: <>\r\nReferences: <\r\n\r\nx"])
def test_a_broken_mail_is_served_as_it_is(raw):
    with MailServers() as servers:
        servers.deliver(raw)
        assert [served for _, served in arrivals(servers)] == [raw]


def test_the_servers_stop_quietly_though_clients_are_still_connected(caplog):
    with MailServers() as servers:
        clients = [
            socket.create_connection((each.host, each.port), 20) for each in (servers.imap, servers.smtp)
        ]
        assert all(client.recv(1000) for client in clients)
    for client in clients:
        with client, client.makefile("rb") as rest:
            rest.read()
    assert caplog.text == ""
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection((servers.imap.host, servers.imap.port))
