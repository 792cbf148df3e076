"""Who gets what from each address. The outsider is an administrator, and owns another study."""

from copy import deepcopy

from django.db import transaction

from questionnaire.models import Dataset, Study
from tests.questionnaire.security.world import CELL, CODE, PANEL_ID, TITLE, address, every_row, routes
from tests.support.studies import text_of

STUDY = "/dashboard/studies/{slug}/"
COHORT = STUDY + "{cohort}/"
DATASETS = "/dashboard/datasets/"
SIGN_IN = "sign in"
PEOPLE = ["stranger", "participant", "outsider", "viewer", "editor", "owner"]


# Each outcome is a pair: for a GET, and for a POST whose form is not filled in.
def anyone(*outcome):
    return dict.fromkeys(PEOPLE, outcome)


def any_account(*outcome):
    return anyone(*outcome) | dict.fromkeys(["stranger", "participant"], (SIGN_IN, SIGN_IN))


def its_owner(get, post):
    return any_account(405 if get == 405 else 404, 404) | {"owner": (get, post)}


def team(get, post, to_see="viewer", to_change="editor"):
    def outcome(rank):
        may_see = get == 405 or rank >= PEOPLE.index(to_see)
        return get if may_see else 403, post if rank >= PEOPLE.index(to_change) else 403

    return its_owner(get, post) | {PEOPLE[rank]: outcome(rank) for rank in (3, 4, 5)}


EXPECTED = {
    "/": anyone(302, 302),
    "/healthz": anyone(200, 200),
    "/images/{key}.webp": anyone(200, 200),
    "/p/{token}/": anyone(200, 302),
    "/p/{token}/withdraw/": anyone(200, 302),
    "/s/{slug}/": anyone(200, 200) | {"participant": (302, 302)},
    "/s/{slug}/declined/": anyone(200, 200),
    "/s/{slug}/withdrawn/": anyone(200, 200),
    "/s/{slug}/someone-else/": anyone(302, 302),
    "/dashboard/sign-in/": anyone(200, 200),
    "/dashboard/first-account/{key}/": anyone(404, 404),
    "/dashboard/invitation/{key}/": anyone(200, 302) | dict.fromkeys(["stranger", "participant"], (200, 200)),
    "/dashboard/": any_account(200, 200),
    "/dashboard/sign-out/": any_account(405, SIGN_IN),
    "/dashboard/report.css": any_account(200, 200),
    "/dashboard/status/": any_account(200, 200),
    "/dashboard/studies/new/": any_account(200, 200),
    DATASETS: any_account(200, 200),
    DATASETS + "uploads/new/": any_account(200, 200),
    DATASETS + "uploads/{pk}/": its_owner(200, 200),
    DATASETS + "uploads/{pk}/discard/": its_owner(405, 302),
    DATASETS + "{name}/": its_owner(200, 200),
    DATASETS + "{name}/delete/": its_owner(405, 302),
    DATASETS + "{name}/evaluation/": its_owner(200, 200),
    DATASETS + "{name}/evaluation/{pk}/{stem}.{suffix}": its_owner(200, 200),
    STUDY: team(200, 200),
    STUDY + "state/{state}/": team(200, 302, to_see="editor"),
    STUDY + "simulate/": team(405, 302),
    STUDY + "delete/": team(200, 409, to_see="owner", to_change="owner"),
    STUDY + "design/": team(200, 200),
    STUDY + "design/file/": team(200, 200),
    STUDY + "design/check/": team(200, 302, to_change="viewer"),
    STUDY + "design/examples/": team(200, 200),
    STUDY + "design/{section}/": team(200, 200),
    STUDY + "protocol.toml": team(200, 200),
    STUDY + "preview/": team(200, 302, to_change="viewer"),
    STUDY + "recruitment/": team(200, 200),
    STUDY + "sample-size/": team(200, 200),
    STUDY + "team/": team(200, 200, to_change="owner"),
    STUDY + "team/remove/": team(405, 404, to_change="owner"),
    COHORT: team(200, 200),
    COHORT + "live/": team(200, 200),
    COHORT + "participants/": team(200, 200),
    COHORT + "participants/{pk}/": team(200, 200),
    COHORT + "participants/{pk}/delete/": team(405, 302),
    COHORT + "results/": team(200, 200),
    COHORT + "results/{section}/": team(200, 200),
    COHORT + "reports/": team(200, 302),
    COHORT + "reports/{pk}/": team(200, 200),
    COHORT + "reports/{pk}/{section}/": team(200, 200),
    COHORT + "reports/{pk}/files/{name}": team(200, 200),
    COHORT + "exports/": team(200, 200),
    COHORT + "exports/{name}": team(200, 200),
    COHORT + "sample-size/": team(200, 200),
}


def attempt(client, method, url):
    """The outcome and all that was sent back. Whatever it did is undone, and a refusal must do nothing."""
    cookies = deepcopy(client.cookies)
    with transaction.atomic():
        response = client.generic(method, url, "unknown=1", "application/x-www-form-urlencoded")
        location = response.get("Location", "")
        outcome = SIGN_IN if location.startswith("/dashboard/sign-in/") else response.status_code
        sent = b"".join(response.streaming_content) if response.streaming else response.content
        rows = every_row() if outcome not in (200, 302) and "sign-out" not in url else None
        transaction.set_rollback(True)
    client.cookies = cookies
    return outcome, f"{sent} {location}", rows


def test_no_address_is_forgotten():
    assert set(routes()) == set(EXPECTED)


def test_each_person_gets_exactly_what_their_role_allows(world):
    before, outcomes, changes, leaks = every_row(), {}, [], []
    for route in routes():
        url = address(route, world)
        for who, client in world.clients.items():
            secrets = {PANEL_ID, world.token, world.invitation, CODE, CELL, TITLE}
            secrets -= {"viewer": {TITLE}, "editor": {TITLE, CODE}}.get(who, set())
            secrets -= {TITLE, CODE, CELL, world.invitation} if who == "owner" else set()
            # Whoever has a link may know what is in it, and the title that it shows.
            secrets -= {world.token, world.invitation} & set(url.split("/"))
            if route.startswith(("/p/", "/s/", "/dashboard/invitation/")):
                secrets -= {TITLE, world.token} if who == "participant" else {TITLE}
            for method in ("GET", "POST"):
                outcome, sent, rows = attempt(client, method, url)
                outcomes[route, who] = (*outcomes.get((route, who), ()), outcome)
                changes += [(who, method, route)] if rows not in (None, before) else []
                leaks += [(who, method, route, secret) for secret in secrets if secret in sent]
    assert {key: got for key, got in outcomes.items() if got != EXPECTED[key[0]][key[1]]} == {}
    assert (changes, leaks) == ([], [])


def test_anothers_id_does_not_work_at_ones_own_address(world):
    outsider, before = world.clients["outsider"], every_row()
    for route in (route for route in routes() if "{pk}" in route):
        own = {"slug": "other"} if route.startswith(STUDY) else {"name": "films"}
        outcome, _, rows = attempt(outsider, "POST", address(route, world, **own))
        assert (route, outcome, rows == before) == (route, 404, True)
    for theirs in ({"member": "vic"}, {"invitation": world.invitation}):
        assert outsider.post("/dashboard/studies/other/team/remove/", theirs).status_code == 404
    assert every_row() == before


def test_a_form_from_another_site_changes_nothing(world):
    owner, before = world.clients["owner"], every_row()
    owner.handler.enforce_csrf_checks = True
    dashboard = [route for route in routes() if route.startswith("/dashboard/")]
    let_in = [route for route in dashboard if owner.post(address(route, world)).status_code != 403]
    assert (let_in, every_row()) == ([STUDY + "preview/"], before)


def test_panel_ids_and_completion_codes_are_for_editors_only(world):
    for route, secret in ((COHORT + "exports/payments.csv", PANEL_ID), (STUDY + "recruitment/", CODE)):
        url = address(route, world)
        assert [who for who, client in world.clients.items() if secret in attempt(client, "GET", url)[1]] == [
            "editor",
            "owner",
        ]


def test_a_copy_has_no_codes_and_opens_no_private_data_set(world):
    viewer, owner, copy = (
        world.clients["viewer"],
        world.clients["owner"],
        "/dashboard/studies/new/?copy=films",
    )
    viewer.post(copy, {"slug": "first"})
    assert Study.objects.get(slug="first").recruitment == {}

    Dataset.objects.update(owner=owner.user)
    assert "only its uploader can copy it" in text_of(viewer.post(copy, {"slug": "second"}))
    viewer.post("/dashboard/studies/new/", {"slug": "third", "dataset": "private", "language": "en"})
    owner.post(copy, {"slug": "fourth"})
    assert set(Study.objects.values_list("slug", flat=True)) == {"films", "other", "first", "fourth"}
