"""A browser without JavaScript: it follows the desk's own links, and fills in its own forms."""

from functools import cached_property
from io import BytesIO
from urllib.parse import urljoin

import requests
from bs4 import BeautifulSoup
from requests.adapters import BaseAdapter


class Page:
    def __init__(self, visitor, response):
        self.visitor, self.response = visitor, response
        self.status, self.url = response.status_code, response.url

    @cached_property
    def soup(self):
        return BeautifulSoup(
            self.response.text if "html" in self.response.headers["Content-Type"] else "", "lxml"
        )

    @property
    def text(self):
        return words_of(self.soup)

    @property
    def unfolded(self):
        """What the screen shows before anything is tapped."""
        soup = BeautifulSoup(self.response.text, "lxml")
        for folded in soup.select("details:not([open]) > :not(summary)"):
            folded.extract()
        return words_of(soup)

    @property
    def opened(self):
        """The same page with every secret asked for."""
        return self.visitor.get(self.url, params={"show": "all"})

    def all(self, selector):
        return [words_of(element) for element in self.soup.select(selector)]

    def value(self, name):
        return value_of(self.soup.select_one(f'main [name="{name}"]'))

    def follow(self, label):
        link = next(link for link in self.soup.select("main a") if words_of(link).startswith(label))
        return self.visitor.get(link["href"])

    def press(self, label, files=None, **typed):
        button = next(button for button in self.soup.select("button") if label in words_of(button))
        form = button.find_parent("form")
        fields = {field["name"]: value_of(field) for field in form.select("input, textarea, select")}
        assert typed.keys() <= fields.keys()
        pressed = {button["name"]: button["value"]} if button.has_attr("name") else {}
        data = {name: text.replace("\n", "\r\n") for name, text in (fields | typed | pressed).items()}
        return self.visitor.post(urljoin(self.url, form.get("action", "")), data, files)


class InProcess(BaseAdapter):
    """Hands each request straight to the app, and keeps its cookies."""

    def __init__(self, app):
        self.client = app.test_client()

    def send(self, request, **_):
        answer = self.client.open(
            request.url, method=request.method, headers=dict(request.headers), data=request.body
        )
        response = requests.Response()
        response.status_code, response.url, response.request = answer.status_code, request.url, request
        response.headers.update(answer.headers)
        response.raw, response.encoding = BytesIO(answer.data), "utf-8"
        answer.close()
        return response

    def close(self):
        pass


class Visitor:
    def __init__(self, address, app=None):
        self.address = address
        self.session = requests.Session()
        self.session.trust_env = False
        if app:
            self.session.mount("http://", InProcess(app))

    def get(self, path, **options):
        return Page(self, self.session.get(urljoin(self.address, path), timeout=60, **options))

    def post(self, path, data, files=None):
        return Page(self, self.session.post(urljoin(self.address, path), data, files=files, timeout=60))

    def seat(self, name):
        return self.get("/games/1/seats").follow(name)

    def crawl(self):
        """Every page and picture that links lead to from the home page."""
        seen, ahead = {"/"}, ["/"]
        while ahead:
            page = self.get(ahead.pop())
            yield page
            links = {link["href"] for link in page.soup.select("a[href^='/']:not([href*='show='])")}
            # One seat's powers stand for the others', and one raw mail for all.
            new = {path for path in links - seen if "/messages/" not in path or path == "/messages/1"}
            ahead += [path for path in sorted(new) if "/seats/" not in path or "/seats/1/" in f"{path}/"]
            seen |= links


def signed_in(link, app=None):
    visitor = Visitor(link, app)
    assert visitor.get(link).status == 200
    return visitor


def words_of(element):
    return " ".join(element.get_text(" ").split())


def value_of(field):
    if field.name == "select":
        return field.select_one("option[selected]").text
    return field.text if field.name == "textarea" else field.get("value", "")


def unfit(pages):
    """Each page that fails, or loads anything from another host."""
    return [
        page.url
        for page in pages
        if page.status != 200 or page.soup.select("[src]:not([src^='/']), link:not([href^='/'])")
    ]
