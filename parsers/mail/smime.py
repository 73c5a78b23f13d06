"""The mail inside an opaque S/MIME signature (RFC 8551). The signature is not checked, and proves nothing."""

from pyasn1.codec.ber.decoder import decode
from pyasn1.type.namedtype import NamedType, NamedTypes
from pyasn1.type.tag import Tag, tagClassContext, tagFormatSimple
from pyasn1.type.univ import Sequence
from pyasn1_modules import rfc5652

from parsers.mail.effort import at_most

MAX_CALLS = 300_000
# The library's own ContentInfo takes any content, and loses its way in one that was written as a stream.
SIGNED = Sequence(
    componentType=NamedTypes(
        NamedType("contentType", rfc5652.ContentType()),
        NamedType(
            "content", rfc5652.SignedData().subtype(explicitTag=Tag(tagClassContext, tagFormatSimple, 0))
        ),
    )
)


def signed_content(data: bytes) -> bytes:
    """Raises for one that is encrypted or damaged."""
    with at_most(MAX_CALLS):
        signed, _ = decode(data, asn1Spec=SIGNED)
    return bytes(signed["content"]["encapContentInfo"]["eContent"])
