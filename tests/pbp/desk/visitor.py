"""A browser without JavaScript: it follows the desk's own links, and fills in its own forms."""

from urllib.parse import urljoin

import requests
from bs4 import BeautifulSoup


class Page:
    def __init__(self, visitor, response):
        self.visitor, self.response = visitor, response
        self.status, self.url = response.status_code, response.url
        is_html = "html" in response.headers["Content-Type"]
        self.soup = BeautifulSoup(response.text if is_html else "", "lxml")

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


class Visitor:
    def __init__(self, address):
        self.address = address
        self.session = requests.Session()
        self.session.trust_env = False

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


def signed_in(link):
    visitor = Visitor(link)
    assert visitor.get(link).status == 200
    return visitor


def words_of(element):
    return " ".join(element.get_text(" ").split())


def value_of(field):
    if field.name == "select":
        return field.select_one("option[selected]").text
    return field.text if field.name == "textarea" else field.get("value", "")
