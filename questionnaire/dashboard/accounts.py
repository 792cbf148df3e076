from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare

from questionnaire.study.first_start import account_key, one_at_a_time


def opens_first_account(key: str) -> bool:
    expected = account_key()
    return expected is not None and constant_time_compare(key, expected)


@login_not_required
def first_account(request: HttpRequest, key: str) -> HttpResponse:
    if not opens_first_account(key):
        return render(request, "dashboard/link_used.html", status=404)
    form: UserCreationForm[User] = UserCreationForm(request.POST or None)
    form.fields["username"].help_text = ""
    form.fields["password1"].help_text = "At least 10 characters, and not a common password."
    form.fields["password2"].help_text = ""
    if not form.is_valid():
        return render(request, "dashboard/first_account.html", {"form": form})
    with one_at_a_time():
        if opens_first_account(key):
            login(request, form.save())
    return redirect("studies")
