"""The bytes of attachments, each kept once."""

import hashlib

from engines.attachments import Attachment
from pbp.store.rows import Record, Rows


class File(Record, kw_only=True):
    digest: str
    content: bytes


class Files(Rows[File]):
    def keep(self, name: str, content: bytes) -> Attachment:
        digest = hashlib.sha256(content).hexdigest()
        self._run("INSERT OR IGNORE INTO files (digest, content) VALUES (?, ?)", digest, content)
        return Attachment(name, len(content), digest)

    def content_of(self, attachment: Attachment) -> bytes:
        (file,) = self._where("digest = ?", attachment.digest)
        return file.content
