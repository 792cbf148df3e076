"""A researcher with no browser, at a real installation."""

import requests

from tests.support.services import eventually

USERNAME, PASSWORD = "researcher", "a long test phrase"


def submit(session, url, **fields):
    session.get(url, timeout=60)
    response = session.post(url, fields | {"csrfmiddlewaretoken": session.cookies["csrftoken"]}, timeout=60)
    assert response.history, response.text  # An accepted form leads elsewhere.
    return session


def create_account(link):
    return submit(requests.Session(), link, username=USERNAME, password1=PASSWORD, password2=PASSWORD)


def sign_in(url):
    return submit(requests.Session(), f"{url}/dashboard/sign-in/", username=USERNAME, password=PASSWORD)


def wait_for_results(session, url):
    """The real cohort's results page, once a report has been built for it."""

    def built():
        response = session.get(f"{url}/dashboard/studies/films/real/results/", timeout=60)
        assert response.status_code == 200
        return "Refresh" not in response.headers and response.text

    return eventually(built, seconds=120)
