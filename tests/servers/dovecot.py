"""A throw-away Dovecot on loopback, with one mailbox. Mark tests that use it with `needs_dovecot`."""

import grp
import itertools
import os
import pwd
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest

from pbp.mail.settings import ImapSettings
from tests.servers.certificates import make_certificate

HOST = "127.0.0.1"
PROGRAM = shutil.which("dovecot") or shutil.which("dovecot", path="/usr/sbin")
CONFIG = """
base_dir = {root}/run
state_dir = {root}/state
log_path = {root}/log
protocols = imap
listen = {host}
default_login_user = {login_user}
default_internal_user = {user}
default_internal_group = {group}
first_valid_uid = 1
mail_location = maildir:{root}/mail
mail_fsync = never
mail_max_userip_connections = 100
auth_failure_delay = 0
auth_mechanisms = plain xoauth2
ssl_cert = <{pem}
ssl_key = <{pem}
passdb {{
  driver = static
  mechanisms = plain
  args = password={password}
}}
passdb {{
  driver = static
  mechanisms = xoauth2
  args = password={access_token}
}}
userdb {{
  driver = static
  args = uid={user} gid={group} home={root}/mail
}}
namespace inbox {{
  inbox = yes
  mailbox Junk {{
    special_use = \\Junk
  }}
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {port}
  }}
  inet_listener imaps {{
    port = {tls_port}
  }}
}}
"""


def _why_unusable():
    if not PROGRAM or not Path("/usr/lib/dovecot/imap").exists():
        return "Dovecot is not installed (Debian's package is dovecot-imapd)"
    version = subprocess.run([PROGRAM, "--version"], capture_output=True, text=True).stdout
    return "" if version.startswith("2.3") else f"the tests' config is for Dovecot 2.3, not {version.strip()}"


WHY_UNUSABLE = _why_unusable()


def needs_dovecot(test):
    return pytest.mark.faults(pytest.mark.skipif(bool(WHY_UNUSABLE), reason=WHY_UNUSABLE)(test))


def free_ports(count):
    probes = [socket.create_server((HOST, 0)) for _ in range(count)]
    ports = [probe.getsockname()[1] for probe in probes]
    for probe in probes:
        probe.close()
    return ports


class Dovecot:
    """Runs while the `with` block lasts. `imap` is unencrypted, and `imap_tls` is the same mailbox by TLS."""

    def __init__(self, address="gm@pbp.example", password="open-sesame", access_token="access-1"):
        self.address = address
        self._secrets = {"password": password, "access_token": access_token}
        self._numbers = itertools.count(1)
        self._process = None

    def __enter__(self):
        if WHY_UNUSABLE:
            pytest.skip(WHY_UNUSABLE)
        # Not under pytest's folder: Dovecot refuses to serve mail as root, and no one else may enter that.
        self._root = Path(tempfile.mkdtemp(prefix="dovecot-"))
        self._root.chmod(0o755)
        as_root = os.getuid() == 0
        self._owner = pwd.getpwnam("nobody") if as_root else pwd.getpwuid(os.getuid())
        port, tls_port = free_ports(2)
        certificate = make_certificate(self._root)
        self.imap = ImapSettings(HOST, port, self.address, self._secrets["password"], "none")
        self.imap_tls = replace(self.imap, port=tls_port, security="tls", ca_file=certificate.ca_file)
        config = CONFIG.format(
            root=self._root,
            host=HOST,
            port=port,
            tls_port=tls_port,
            login_user="dovenull" if as_root else self._owner.pw_name,
            user=self._owner.pw_name,
            group=grp.getgrgid(self._owner.pw_gid).gr_name,
            pem=certificate.key_and_chain_file,
            **self._secrets,
        )
        (self._root / "dovecot.conf").write_text(config, encoding="utf-8")
        self._maildir("INBOX")
        self._maildir("Junk")
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._root, ignore_errors=True)

    def start(self):
        command = [PROGRAM, "-F", "-c", self._root / "dovecot.conf"]
        self._process = subprocess.Popen(command, start_new_session=True)
        give_up_at = time.monotonic() + 30
        while self._process.poll() is None and time.monotonic() < give_up_at:
            try:
                socket.create_connection((HOST, self.imap.port)).close()
                return
            except ConnectionRefusedError:
                time.sleep(0.01)
        self.stop()
        raise RuntimeError(f"Dovecot did not start: see its output, and {self._root}/log")

    def stop(self):
        """Cuts every connection at once, as a crash would. A polite stop lets them linger."""
        if self._process and self._process.poll() is None:
            os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()
            self._wait_until_closed()
        (self._root / "run/master.pid").unlink(missing_ok=True)

    def _wait_until_closed(self):
        with suppress(ConnectionRefusedError):
            while True:
                with suppress(ConnectionResetError):
                    socket.create_connection((HOST, self.imap.port)).close()
                time.sleep(0.01)

    def deliver(self, raw, at=None, folder="INBOX"):
        """`at` becomes the mail's INTERNALDATE."""
        self.deliver_many([raw], at, folder)

    def deliver_many(self, raws, at=None, folder="INBOX"):
        maildir = self._maildir(folder)
        for raw in raws:
            file = maildir / "tmp" / f"{1_000_000_000 + next(self._numbers)}.test"  # numbered in name order
            file.write_bytes(raw)
            if at:
                os.utime(file, (at.timestamp(), at.timestamp()))
            os.chown(file, self._owner.pw_uid, self._owner.pw_gid)
            file.rename(maildir / "new" / file.name)

    def change_uidvalidity(self):
        """Restart without the record of UIDs, as after a restore from backup."""
        self.stop()
        for pattern in "dovecot-uidlist*", "dovecot.index*", "dovecot.list.index*":
            for file in (self._root / "mail").rglob(pattern):
                file.unlink()
        self.start()

    def _maildir(self, folder):
        maildir = self._root / "mail" / ("" if folder == "INBOX" else f".{folder}")
        if not maildir.exists():
            for path in maildir, maildir / "cur", maildir / "new", maildir / "tmp":
                path.mkdir()
                os.chown(path, self._owner.pw_uid, self._owner.pw_gid)
        return maildir
