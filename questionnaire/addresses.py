"""Telling visitors apart for the rate limits, without keeping their addresses."""

from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address

from django.conf import settings
from django.http import HttpRequest
from django.utils.crypto import salted_hmac


def address_of(request: HttpRequest) -> IPv4Address | IPv6Address:
    peer = parsed(request.META.get("REMOTE_ADDR") or "127.0.0.1")
    if settings.SECURE_PROXY_SSL_HEADER and not peer.is_global:
        # The proxy writes the last entry. Any before it are the visitor's own words.
        with suppress(ValueError):
            return parsed(request.headers.get("X-Forwarded-For", "").rpartition(",")[2].strip())
    return peer


def parsed(text: str) -> IPv4Address | IPv6Address:
    address = ip_address(text)
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address


def pseudonym_of(request: HttpRequest) -> str:
    """A keyed hash of their address, in the shape of a private one, which django-axes's column needs."""
    # One IPv6 subscriber has every address that starts with the same eight bytes.
    network = address_of(request).packed[:8]
    return str(IPv6Address(b"\xfd" + salted_hmac("address", network, algorithm="sha256").digest()[:15]))
