"""Just enough HTTP/1.1 for one kept-alive connection to loopback, since the servers need the CPU."""

import asyncio
import gzip
import re
from typing import NamedTuple

HEADER = re.compile(r"\r\n([^:]+): *([^\r]*)")


class Response(NamedTuple):
    status: int
    headers: dict[str, str]
    body: bytes
    transferred: int  # bytes of headers and of the body as it was sent


class Connection:
    def __init__(self, port: int) -> None:
        self.port = port
        self.origin = f"http://127.0.0.1:{port}"
        self.headers = f"Host: 127.0.0.1:{port}\r\nAccept-Encoding: gzip\r\n"
        self.writer: asyncio.StreamWriter | None = None

    def close(self) -> None:
        if self.writer:
            self.writer.close()

    async def request(self, address: str, form: str | None = None) -> Response:
        """A GET, or a POST of an encoded form. Nothing is sent twice."""
        if self.writer is None or self.reader.at_eof():  # a server may close an idle connection
            self.close()
            self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port)
        start = f"{address.removeprefix(self.origin)} HTTP/1.1\r\n{self.headers}"
        if form is None:
            self.writer.write(f"GET {start}\r\n".encode())
        else:
            kind = "Content-Type: application/x-www-form-urlencoded"
            self.writer.write(f"POST {start}{kind}\r\nContent-Length: {len(form)}\r\n\r\n{form}".encode())
        head = (await self.reader.readuntil(b"\r\n\r\n")).decode("latin-1")
        headers = {name.lower(): value for name, value in HEADER.findall(head)}
        if "content-length" in headers:
            sent = await self.reader.readexactly(int(headers["content-length"]))
        else:
            sent = await self.chunks()
        body = gzip.decompress(sent) if headers.get("content-encoding") == "gzip" else sent
        return Response(int(head[9:12]), headers, body, len(head) + len(sent))

    async def chunks(self) -> bytes:
        body = b""
        while size := int(await self.reader.readuntil(b"\r\n"), 16):
            body += (await self.reader.readexactly(size + 2))[:-2]
        await self.reader.readexactly(2)
        return body
