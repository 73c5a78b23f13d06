"""A certificate for loopback, from an authority that only the test trusts."""

import ssl
from dataclasses import dataclass
from pathlib import Path

import trustme


@dataclass(frozen=True)
class Certificate:
    ca_file: str
    key_and_chain_file: str

    def server_context(self):
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(self.key_and_chain_file)
        return context


def make_certificate(folder: Path, host="127.0.0.1"):
    authority = trustme.CA()
    certificate = Certificate(str(folder / "ca.pem"), str(folder / "server.pem"))
    authority.cert_pem.write_to_path(certificate.ca_file)
    authority.issue_cert(host).private_key_and_cert_chain_pem.write_to_path(certificate.key_and_chain_file)
    return certificate
