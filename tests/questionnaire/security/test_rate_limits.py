from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.contrib.auth.models import User
from django.db.models import F
from django.test import Client, RequestFactory

from questionnaire.addresses import pseudonym_of
from questionnaire.models import Participant
from questionnaire.participant import crowding
from tests.questionnaire.security.world import every_row
from tests.support.studies import SHORT, make_study, text_of
from tests.support.visitor import Visitor

pytestmark = pytest.mark.django_db

HOME, CAFE = "192.0.2.1", "192.0.2.2"


@pytest.fixture
def proxy(settings):
    settings.SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")


@pytest.fixture
def clock(monkeypatch):
    now = [0]
    monkeypatch.setattr(crowding, "monotonic", lambda: now[0])
    yield now
    crowding.counts_in.cache_clear()


def request_from(peer, forwarded=""):
    return RequestFactory().get("/", REMOTE_ADDR=peer, HTTP_X_FORWARDED_FOR=forwarded)


def sign_in(password, name="ann", forwarded=HOME):
    sent = {"username": name, "password": password}
    return Client().post("/dashboard/sign-in/", sent, HTTP_X_FORWARDED_FOR=forwarded)


def test_five_wrong_passwords_lock_one_name_at_one_address_for_a_while(proxy):
    for name in ("ann", "bob"):
        User.objects.create_user(name, password="right")
    guesses = [sign_in("a-wrong-guess", forwarded=f"10.0.0.{n}, {HOME}").status_code for n in range(5)]
    assert guesses == [200, 200, 200, 200, 429]
    locked = sign_in("right")
    assert (locked.status_code, locked["Retry-After"]) == (429, "900")
    assert "After 5 wrong passwords, this name cannot sign in from your network for 15 minutes" in text_of(
        locked
    )
    assert [secret for secret in (HOME, "a-wrong-guess") if secret in str(every_row())] == []

    assert sign_in("right", forwarded=CAFE).status_code == sign_in("right", "bob").status_code == 302
    assert sign_in("right").status_code == 429
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=15))
    assert (sign_in("right").status_code, AccessAttempt.objects.count()) == (302, 0)


def test_without_a_proxy_the_forwarding_header_counts_for_nothing():
    assert [sign_in("wrong", forwarded=f"192.0.2.{n}").status_code for n in range(6)][3:] == [200, 429, 429]


@pytest.mark.parametrize(
    ("one", "other", "are_the_same"),
    [
        (("172.18.0.1", HOME), ("172.18.0.1", CAFE), False),
        (("8.8.8.8", HOME), ("8.8.8.8", CAFE), True),
        (("127.0.0.1", "unknown"), ("127.0.0.1", ""), True),
        (("2001:db8:0:1::1",), ("2001:db8:0:1::2",), True),
        (("2001:db8:0:1::1",), ("2001:db8:0:2::1",), False),
        ((f"::ffff:{HOME}",), (HOME,), True),
        ((f"::ffff:{HOME}",), (f"::ffff:{CAFE}",), False),
    ],
)
def test_who_counts_as_one_visitor(proxy, one, other, are_the_same):
    assert (pseudonym_of(request_from(*one)) == pseudonym_of(request_from(*other))) == are_the_same


def test_two_thousand_a_minute_enrol_from_one_address(clock):
    for clock[0] in (0, 60):
        assert [crowding.is_one_too_many(request_from(HOME)) for _ in range(2001)] == [False] * 2000 + [True]


@pytest.mark.parametrize(
    ("language", "words"), [("en", "Please wait a minute"), ("fr", "Patientez une minute")]
)
def test_one_too_many_is_asked_to_wait_and_holds_up_nobody_else(clock, monkeypatch, language, words):
    monkeypatch.setattr(crowding, "MOST_A_MINUTE", 1)
    make_study(language=language, **SHORT)
    first, second, elsewhere = (Visitor("/s/films/", Client(REMOTE_ADDR=peer)) for peer in (HOME, HOME, CAFE))
    consent = second.page
    first.send()
    refused = second.send()
    assert (refused.status, refused.headers["Retry-After"], words in refused.text) == (429, "60", True)
    assert Participant.objects.count() == 1
    assert (first.fetch("/s/films/").step, elsewhere.send().step) == ("rate", "rate")
    clock[0] = 60
    assert second.send(consent).step == "rate"
    assert HOME not in str(every_row())
