"""A researcher's files."""

import io
import zipfile

from PIL import Image


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def zip_of(target, files, compression=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(target, "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return target


def picture(width, height, colour="teal"):
    content = io.BytesIO()
    Image.new("RGB", (width, height), colour).save(content, "JPEG", comment="A secret title")
    return content.getvalue()
