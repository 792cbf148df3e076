"""A participant with no browser: they read each page's HTML and send its form."""

from urllib.parse import urljoin

import requests
from bs4 import BeautifulSoup


class Page:
    def __init__(self, url, html, status, headers):
        self.url, self.html, self.status, self.headers = url, html, status, headers
        self.soup = BeautifulSoup(html, "html.parser")
        self.step = self.soup.main.get("data-step")
        self.text = " ".join(self.soup.main.get_text(" ").split())
        self.form = self.soup.select_one('main form[method="post"]')

    def chosen(self):
        return {radio["name"]: radio["value"] for radio in self.soup.select("input[checked]")}

    def filled_in(self, choose):
        """The form's data, with `choose(name, values)` picking each answer."""
        data = {field["name"]: field.get("value", "") for field in self.form.select('input[type="hidden"]')}
        for fieldset in self.form.select("fieldset"):
            inputs = fieldset.select("input, textarea")
            name = inputs[0]["name"]
            data[name] = (
                choose(name, [each["value"] for each in inputs]) if inputs[0].name == "input" else "Fine."
            )
        return data


def second_last(name, values):
    return values[-2]


class Visitor:
    """Visits through Django's test client if given one, and otherwise over HTTP with cookies blocked."""

    def __init__(self, url, client=None, choose=second_last):
        self.client, self.choose = client, choose
        self.page = self.fetch(url)

    def fetch(self, url, data=None):
        method = "get" if data is None else "post"
        if self.client:
            response = getattr(self.client, method)(url, data, follow=True)
            url = response.redirect_chain[-1][0] if response.redirect_chain else url
        else:
            response = requests.request(method, url, data=data, timeout=60)
            url = response.url
        return Page(url, response.text, response.status_code, response.headers)

    def send(self, page=None, **changes):
        """Send the current page, or an older one. A change to None leaves that field out."""
        page = page or self.page
        data = {
            name: value
            for name, value in (page.filled_in(self.choose) | changes).items()
            if value is not None
        }
        self.page = self.fetch(urljoin(page.url, page.form["action"]), data)
        return self.page

    def follow(self, text):
        self.page = self.fetch(self.page.soup.find("a", string=text)["href"])
        return self.page

    def reload(self):
        self.page = self.fetch(self.page.url)
        return self.page

    def go_to(self, step):
        for _ in range(2000):
            if self.page.step == step:
                return self.page
            self.send()
        raise AssertionError(f"Never reached {step}; stuck at {self.page.step}")
