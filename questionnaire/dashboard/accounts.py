"""The two ways to get an account: being first, or being invited."""

from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare

from questionnaire.study.access import accept, open_invitations
from questionnaire.study.first_start import account_key, one_at_a_time


def account_form(request: HttpRequest) -> "UserCreationForm[User]":
    form: UserCreationForm[User] = UserCreationForm(request.POST or None)
    form.fields["username"].help_text = ""
    form.fields["password1"].help_text = "At least 10 characters, and not a common password."
    form.fields["password2"].help_text = ""
    return form


def link_used(request: HttpRequest) -> HttpResponse:
    return render(request, "dashboard/link_used.html", status=404)


def opens_first_account(key: str) -> bool:
    expected = account_key()
    return expected is not None and constant_time_compare(key, expected)


@login_not_required
def first_account(request: HttpRequest, key: str) -> HttpResponse:
    if not opens_first_account(key):
        return link_used(request)
    form = account_form(request)
    if not form.is_valid():
        return render(request, "dashboard/first_account.html", {"form": form})
    form.instance.is_superuser = True
    with one_at_a_time():
        if opens_first_account(key):
            login(request, form.save(), settings.PASSWORD_BACKEND)
    return redirect("studies")


@login_not_required
def invitation(request: HttpRequest, key: str) -> HttpResponse:
    invited = open_invitations().filter(key=key).first()
    if invited is None:
        return link_used(request)
    form = None if isinstance(request.user, User) else account_form(request)
    if request.method != "POST" or (form and not form.is_valid()):
        return render(request, "dashboard/invitation.html", {"form": form, "invitation": invited})
    user = form.save(commit=False) if form else request.user
    assert isinstance(user, User)
    if not accept(invited, user):
        return link_used(request)
    login(request, user, settings.PASSWORD_BACKEND)
    return redirect("study", invited.study.slug)
