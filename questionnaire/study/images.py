"""Items' pictures: read from beside their table, shrunk, and given an address that says nothing."""

import hashlib
import io
from typing import TYPE_CHECKING

import pandas as pd
from django.urls import reverse
from django.utils.crypto import salted_hmac
from PIL import Image, ImageOps

from questionnaire.study.sources import File, leaves_folder
from recommender.datasets.columns import WEB_ADDRESSES, LeftOut, is_address
from recommender.datasets.dataset import DatasetError
from recommender.datasets.tables import refuse

if TYPE_CHECKING:  # Reading files needs no database.
    from questionnaire.study.jobs import ReportProgress

MOST_IMAGES = 10_000
MOST_BYTES = 20_000_000
MOST_PIXELS = 40_000_000
LONGEST_SIDE = 480
# Pillow knows many more, some through outside programs.
FORMATS = ("JPEG", "PNG", "WEBP", "GIF")


def read_images(
    items: pd.DataFrame, folder: File, report: "ReportProgress"
) -> tuple[pd.DataFrame, dict[str, bytes], LeftOut]:
    """The items with an address in each `image` cell, the pictures by key, and what was left out."""
    if "image" not in items:
        return items, {}, {}
    left_out: LeftOut = {}
    cells = items["image"].mask(is_address(items["image"]), "")
    if addresses := int((cells != items["image"]).sum()):
        left_out[f"{addresses:,} of the images"] = WEB_ADDRESSES
    paths = {cell: cell.replace("\\", "/").removeprefix("./") for cell in cells.unique() if cell}
    files = {
        cell: folder / path for cell, path in paths.items() if not leaves_folder(path) and len(path) < 250
    }
    found = {cell: file for cell, file in files.items() if file.is_file()}
    if not found:
        left_out["the items' images"] = "none is a file in the same folder or zip"
        return items.drop(columns="image"), {}, left_out
    refuse("items", cells, ~cells.isin(["", *found]), "is not a file in the same folder or zip")
    if len(found) > MOST_IMAGES:
        raise DatasetError(f"The items name more than the limit of {MOST_IMAGES:,} images.")

    images, addresses_by_cell = {}, {"": ""}
    for done, (cell, file) in enumerate(found.items()):
        if done % 100 == 0:
            report(0.4 + 0.3 * done / len(found), "Shrinking the images")
        try:
            content = shrunk(file)
        except DatasetError as error:
            refuse("items", cells, cells == cell, str(error))
        # Keyed with our secret, so that someone who has the picture cannot work out its address.
        key = salted_hmac("item image", hashlib.sha256(content).digest(), algorithm="sha256").hexdigest()[:32]
        images[key], addresses_by_cell[cell] = content, reverse("item-image", args=[key])
    return items.assign(image=cells.map(addresses_by_cell)), images, left_out


def shrunk(file: File) -> bytes:
    """The picture as a small WebP, without its metadata, which may hold a title."""
    with file.open("rb") as source:
        content = source.read(MOST_BYTES + 1)
    too_large = DatasetError(
        f"is over the limit of {MOST_BYTES // 10**6} MB or {MOST_PIXELS // 10**6} megapixels"
    )
    if len(content) > MOST_BYTES:
        raise too_large
    try:
        image = Image.open(io.BytesIO(content), formats=FORMATS)
        if image.width * image.height > MOST_PIXELS:
            raise Image.DecompressionBombError
        image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
        output = io.BytesIO()
        ImageOps.exif_transpose(image).convert("RGBA").save(output, "WEBP", quality=80, method=2)
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError):
        raise DatasetError("is not a JPEG, PNG, WebP or GIF image that can be opened") from None
    return output.getvalue()
