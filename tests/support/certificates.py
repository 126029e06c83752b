"""Certificates for relays, and a copy of iroh that trusts them.

iroh trusts only the authorities that are compiled into it, and has no setting to add one. So the
tests run a throwaway copy of it, in which one authority's key is replaced with ours.
"""

import base64
import hashlib
import ipaddress
import re
import shutil
from datetime import UTC, datetime, timedelta
from importlib.metadata import distribution

from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import (
    Encoding,
    NoEncryption,
    PrivateFormat,
    PublicFormat,
)

# Any of iroh's authorities will do, if it has a P-384 key and its name is encoded as this is.
ISSUER = x509.Name.from_rfc4514_string("CN=SSL.com TLS ECC Root CA 2022,O=SSL Corporation,C=US")
BEFORE_ITS_KEY = ISSUER.public_bytes()[2:] + bytes.fromhex(
    "301006072a8648ce3d020106052b81040022036200"
)
YEAR = timedelta(days=365)


class Authority:
    def __init__(self):
        self._key = ec.generate_private_key(ec.SECP384R1())

    def certify(self, address, path, years_from_now=0):
        """Writes a key and its certificate, which is valid for a year around that time."""
        key = ec.generate_private_key(ec.SECP256R1())
        middle = datetime.now(UTC) + years_from_now * YEAR
        name = x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address(address))])
        certificate = (
            x509.CertificateBuilder()
            .issuer_name(ISSUER)
            .subject_name(x509.Name.from_rfc4514_string("CN=relay"))
            .public_key(key.public_key())
            .serial_number(x509.random_serial_number())
            .not_valid_before(middle - YEAR / 2)
            .not_valid_after(middle + YEAR / 2)
            .add_extension(name, critical=False)
            .sign(self._key, hashes.SHA384())
        )
        secret = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
        path.write_bytes(secret + certificate.public_bytes(Encoding.PEM))

    def trusting_iroh(self, folder, too_old=False):
        """Gives `folder`, for PYTHONPATH. If `too_old`, it speaks no version that a relay does."""
        shutil.copytree(distribution("iroh").locate_file("iroh"), folder / "iroh")
        (library,) = folder.glob("iroh/*.so")
        before, found, after = library.read_bytes().partition(BEFORE_ITS_KEY)
        assert found, "iroh has dropped that authority; name another"
        ours = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        code = before + found + ours + after[len(ours) :]
        if too_old:
            code = re.sub(rb"iroh-relay-v\d", b"iroh-relay-v0", code)
        library.write_bytes(code)
        return folder


def chromium_trusting(*paths):
    """Gives the flag with which Chromium takes these certificates for good, and no others."""
    keys = (x509.load_pem_x509_certificate(path.read_bytes()).public_key() for path in paths)
    encoded = (key.public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo) for key in keys)
    pins = (base64.b64encode(hashlib.sha256(each).digest()).decode() for each in encoded)
    return f"--ignore-certificate-errors-spki-list={','.join(pins)}"
