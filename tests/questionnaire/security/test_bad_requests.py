import io

import pytest

from questionnaire.models import Answer
from tests.questionnaire.security.world import address, every_row, routes
from tests.support.studies import SHORT, make_study, signed_in, text_of, visit

pytestmark = pytest.mark.django_db

FORM, MULTIPART = "application/x-www-form-urlencoded", "multipart/form-data; boundary=x"
UPLOAD = "/dashboard/datasets/uploads/new/"


class Unreadable(io.BytesIO):
    def read(self, *size):
        raise AssertionError("The body was read.")

    readline = read


def announce(client, url, length, content_type=MULTIPART):
    sent = {"CONTENT_LENGTH": str(length), "CONTENT_TYPE": content_type, "wsgi.input": Unreadable()}
    return client.generic("POST", url, **sent)


def test_a_strangers_large_body_is_refused_unread_at_every_address(world):
    stranger = world.clients["stranger"]
    responses = [
        announce(stranger, address(route, world), 2_500_001, kind)
        for route in routes()
        for kind in (FORM, MULTIPART)
    ]
    assert {response.status_code for response in responses} == {413}
    assert "Nothing was saved. Go back and shorten it." in text_of(responses[0])


def test_a_strangers_upload_is_not_read_however_small(client):
    client.handler.enforce_csrf_checks, client.cookies["csrftoken"] = True, "a" * 32
    assert announce(client, UPLOAD, 10)["Location"] == f"/dashboard/sign-in/?next={UPLOAD}"


def test_a_researcher_may_send_up_to_100_mb():
    ann = signed_in("ann")
    refused = announce(ann, UPLOAD, 100_000_001)
    assert (refused.status_code, "at most 100 MB" in text_of(refused)) == (413, True)
    with pytest.raises(AssertionError, match="The body was read"):
        announce(ann, UPLOAD, 100_000_000)


def test_a_nul_is_refused_at_every_address(world):
    owner, before = world.clients["owner"], every_row()
    for route in routes():
        url = address(route, world)
        responses = [owner.get(url, {"copy": "a\0"})]
        if route != "/p/{token}/":
            responses += [owner.post(url, {"member": ["\0", "a"]}), owner.post(url, "member=%00", FORM)]
        assert {(each.status_code, "a NUL character" in each.text) for each in responses} == {(400, True)}, (
            url
        )
        if "{" in route:
            assert owner.get(address(route.replace("}", "}%00"), world)).status_code == 404, url
    assert every_row() == before


def test_a_participant_who_sends_a_nul_is_asked_again():
    make_study(**SHORT)
    visitor = visit()
    visitor.go_to("rate")
    assert "Choose one of the answers shown." in visitor.send(rating="\0").text
    assert not Answer.objects.exists()


def test_another_encoding_cannot_smuggle_a_nul():
    response = signed_in("ann").get("/dashboard/studies/new/?copy=%2BAAA-", CONTENT_TYPE="a/b; charset=utf-7")
    assert (response.status_code, "It is not in UTF-8." in text_of(response)) == (400, True)


def test_a_huge_number_in_an_address_is_not_found(world):
    owner = world.clients["owner"]
    for number in (2**31, 2**63, "9" * 400, "9" * 5000):
        for route in (route for route in routes() if "{pk}" in route):
            assert owner.post(address(route, world, pk=number)).status_code == 404, route
        for page in ("team", "real/participants"):
            assert owner.get(f"/dashboard/studies/films/{page}/", {"page": number}).status_code == 200
