"""The table's own certificate. Browsers give a microphone only to a secure page."""

import ssl
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from voicecoach.disk import write_private
from voicecoach.table.network import LOOPBACK

# Apple refuses one that lasts over 825 days, or lacks alternative names or a server's purpose.
_LIFE = timedelta(days=800)
# Phones' clocks are wrong, and a games night must not outlast it.
_MARGIN = timedelta(days=2)
_MOST_ADDRESSES = 20


def secure_context(path: Path, address: str) -> ssl.SSLContext:
    """The certificate is kept for as long as it will do, since a new one means a new warning."""
    known = _addresses(path)
    if address not in known:
        addresses = [*dict.fromkeys([address, LOOPBACK, *known])][:_MOST_ADDRESSES]
        write_private(path, new_certificate(addresses, datetime.now(UTC)))
    return _context(path)


def new_certificate(addresses: list[str], now: datetime) -> bytes:
    """With its key. It is no authority, so trusting it lets it vouch for no other site."""
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "voicecoach table")])
    names = [x509.DNSName("localhost"), *(x509.IPAddress(ip_address(each)) for each in addresses)]
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
        .not_valid_before(now - _MARGIN)
        .not_valid_after(now + _LIFE)
        .add_extension(x509.SubjectAlternativeName(names), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return certificate.public_bytes(pem) + secret


def _context(path: Path) -> ssl.SSLContext:
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(path)
    return context


def _addresses(path: Path) -> list[str]:
    """Those that the kept certificate is good for: none if it is missing, damaged or too old."""
    try:
        _context(path)
        certificate = x509.load_pem_x509_certificate(path.read_bytes())
        names = certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName)
    except (OSError, ValueError, x509.ExtensionNotFound):
        return []
    now = datetime.now(UTC)
    if not certificate.not_valid_before_utc < now < certificate.not_valid_after_utc - _MARGIN:
        return []
    return [str(address) for address in names.value.get_values_for_type(x509.IPAddress)]
