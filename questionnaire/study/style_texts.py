"""A researcher's table of explanations, one for each item."""

from typing import BinaryIO

from questionnaire.study.tables import TableError, read_table


def read_texts(file: BinaryIO, name: str) -> dict[str, str]:
    table = read_table(file, required=["item", "text"], name=name, wanted=[])
    table = table[table["text"] != ""]
    for row in table.index[(table["item"] == "") | table["item"].duplicated()][:1]:
        item = table["item"][row]
        raise TableError(
            f"{name}, row {row}, column “item”: {f'“{item}” has a text already' if item else 'it is blank'}."
        )
    return dict(zip(table["item"], table["text"], strict=True))
