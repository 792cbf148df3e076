"""A protocol as TOML. That text is what a study stores, what downloads, and what its hash is of."""

import hashlib
import re
import tomllib
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

import msgspec
import tomli_w

from questionnaire.study.protocol.rules import Fault, faults_in
from questionnaire.study.protocol.schema import NAME_PATTERN, Protocol

MAX_BYTES = 20_000_000
MOST_FAULTS_SHOWN = 10
# msgspec's words for a wrong value, and ours.
PLAINER = {
    f"Expected `str` matching regex {NAME_PATTERN!r}": "Use a to z, digits and _, starting with a letter",
    "Expected `str` of length >= 1": "It cannot be empty",
    "Object missing required field": "It needs the field",
    "Invalid enum value": "It cannot be",
    "`str`": "text",
    "`int`": "a whole number",
    "`float`": "a number",
    "`bool`": "true or false",
    "`array`": "a list",
    "`object`": "a table",
    " >= ": " at least ",
    " <= ": " at most ",
    "`": "",
}


class ProtocolError(ValueError):
    """Each line names a field, with lists counted from 1, and says what is wrong with it."""

    def __init__(self, *faults: Fault) -> None:
        super().__init__("\n".join(f"{field}: {fault}" for field, fault in faults[:MOST_FAULTS_SHOWN]))


def to_fields(protocol: Protocol) -> dict[str, Any]:
    # msgspec can leave out a dataclass's defaults, and a frozen protocol must not follow later ones.
    spelt_out = {
        "styles": [asdict(style) for style in protocol.styles],
        "recommender": asdict(protocol.recommender),
    }
    return dict(msgspec.to_builtins(protocol)) | spelt_out


def to_toml(protocol: Protocol) -> str:
    return tomli_w.dumps(to_fields(protocol), multiline_strings=True)


def sha256(toml: str) -> str:
    return hashlib.sha256(toml.encode()).hexdigest()


def stored_protocol(toml: str) -> Protocol:
    """It was checked when it was stored, and must open even if a plug-in has since been removed."""
    return msgspec.toml.decode(toml, type=Protocol)


def read_protocol(content: bytes) -> Protocol:
    if len(content) > MAX_BYTES:
        raise ProtocolError(("The file", f"It is larger than the limit of {MAX_BYTES // 10**6} MB."))
    try:
        fields = tomllib.loads(content.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise ProtocolError(("The file", "TOML must be saved as UTF-8 text.")) from None
    except (ValueError, RecursionError) as error:
        raise ProtocolError(("The file", f"It is not valid TOML. {error}")) from None
    return checked_protocol(fields)


def checked_protocol(fields: dict[str, Any]) -> Protocol:
    try:
        protocol = msgspec.convert(fields, Protocol)
    except msgspec.ValidationError as error:
        raise ProtocolError(plain_fault(str(error))) from None
    if faults := [*stray_fields(fields, protocol, ""), *faults_in(protocol)]:
        raise ProtocolError(*faults)
    return protocol


def plain_fault(message: str) -> Fault:
    fault, _, path = message.partition(" - at `$.")
    for theirs, ours in PLAINER.items():
        fault = fault.replace(theirs, ours)
    field = re.sub(r"\[(\d+)\]", lambda index: f"[{int(index[1]) + 1}]", path.rstrip("`"))
    return field or "The protocol", f"{fault.rstrip('.')}."


def stray_fields(given: Any, read: Any, path: str) -> Iterator[Fault]:
    """A misspelt field would otherwise be ignored, and its default used without a word."""
    if isinstance(given, str) and "\0" in given:
        yield path, "It holds a NUL character."
    elif isinstance(given, list | tuple):
        for number, pair in enumerate(zip(given, read, strict=True), start=1):
            yield from stray_fields(*pair, f"{path}[{number}]")
    elif isinstance(given, dict) and not isinstance(read, dict):
        for name, value in given.items():
            field = f"{path}.{name}" if path else name
            if name in type(read).__match_args__ or name in getattr(read, "__struct_fields__", ()):
                yield from stray_fields(value, getattr(read, name), field)
            else:
                yield field, "There is no such field."
