import logging
import re

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.utils import timezone

from questionnaire.logs import WithoutSecrets
from questionnaire.models import Invitation, Membership, Role, State
from questionnaire.study.first_start import account_key
from tests.support.studies import make_study, signed_in, text_of

pytestmark = pytest.mark.django_db

STUDY = "/dashboard/studies/films/"
PASSWORD = "a long test phrase"


def account(name, password=PASSWORD):
    return {"username": name, "password1": password, "password2": password}


def invitation_link(owner, role):
    page = owner.post(f"{STUDY}team/", {"invitee": "Bo", "role": role}, follow=True)
    return re.findall(r"/dashboard/invitation/\w+/", page.text)[-1]


def test_the_first_accounts_link_works_once_and_owns_the_starter_study(client):
    make_study()
    link = f"/dashboard/first-account/{account_key()}/"
    assert client.post(f"/dashboard/first-account/{'0' * 32}/", account("eve")).status_code == 404
    assert "too short" in client.post(link, account("ann", "short")).text
    assert "films · on films · owner" in text_of(client.post(link, account("ann"), follow=True))
    assert Client().post(link, account("eve")).status_code == 404
    assert list(User.objects.values_list("username", flat=True)) == ["ann"]


def test_an_invitation_makes_one_account_with_its_role():
    owner = signed_in("ann")
    make_study(state=State.DRAFT, owner=owner.user)
    link, invited = invitation_link(owner, Role.VIEWER), Client()
    assert invited.get(link).status_code == 200
    assert invited.post(link, account("bo"), follow=True).redirect_chain == [(STUDY, 302)]
    assert Client().post(link, account("eve")).status_code == 404
    roles = dict(Membership.objects.values_list("user__username", "role"))
    assert (roles, User.objects.count()) == ({"ann": Role.OWNER, "bo": Role.VIEWER}, 2)
    assert Client().post("/dashboard/sign-in/", {"username": "bo", "password": PASSWORD}).status_code == 302


def test_an_existing_account_accepts_and_loses_access_when_removed():
    owner, other = signed_in("ann"), signed_in("bo")
    make_study(state=State.DRAFT, owner=owner.user)
    other.post(invitation_link(owner, Role.EDITOR))
    other.post(invitation_link(owner, Role.VIEWER))
    assert Membership.objects.get(user=other.user).role == Role.EDITOR
    assert owner.post(f"{STUDY}team/remove/", {"member": "ann"}).status_code == 404
    owner.post(f"{STUDY}team/remove/", {"member": "bo"})
    assert other.get(STUDY).status_code == 404


def test_an_invitation_expires_is_hidden_from_others_and_cannot_make_an_owner():
    owner = signed_in("ann")
    study = make_study(state=State.DRAFT, owner=owner.user)
    link = invitation_link(owner, Role.EDITOR)
    assert link not in signed_in("vi", study, Role.VIEWER).get(f"{STUDY}team/").text
    owner.post(f"{STUDY}team/", {"invitee": "Eve", "role": Role.OWNER})
    assert Invitation.objects.update(expires_at=timezone.now()) == 1
    assert Client().get(link).status_code == 404


def test_an_administrator_does_not_see_another_persons_study():
    make_study(state=State.DRAFT, owner=signed_in("ann").user)
    admin = signed_in("admin", is_superuser=True)
    assert admin.get(STUDY).status_code == admin.get("/dashboard/studies/new/?copy=films").status_code == 404
    assert "You have none yet" in text_of(admin.get("/dashboard/"))


def test_secret_links_stay_out_of_the_log():
    error = ValueError(f"Key (token)=({'ab' * 16}) exists")
    record = logging.LogRecord("x", 40, "", 0, "Error: /p/%s/", ("ab" * 16,), (ValueError, error, None))
    line = WithoutSecrets().format(record)
    assert line.endswith("Error: /p/[secret]/\nValueError: Key (token)=([secret]) exists")
