"""What the editor's forms share. Each takes its part of a protocol as `initial`, and gives it back."""

from typing import Any

from django import forms

Fields = dict[str, Any]


class TextField(forms.CharField):
    def __init__(self, rows: int, **options: Any) -> None:
        super().__init__(widget=forms.Textarea({"rows": rows}), **options)

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class LinesField(TextField):
    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list | tuple) else value

    def clean(self, value: Any) -> list[str]:
        return [line.strip() for line in super().clean(value).splitlines() if line.strip()]


class PartForm(forms.Form):
    def heading(self) -> str:
        """What its row is called, in a list."""
        return str(self.initial.get("label") or self.initial.get("prompt") or self.initial.get("name") or "")

    def to_fields(self) -> Fields:
        return {name: value for name, value in self.cleaned_data.items() if name not in ("ORDER", "DELETE")}
