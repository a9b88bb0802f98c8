"""Reading a page's words and messages, and its forms as a browser would."""

import html
import re

from bs4 import BeautifulSoup

ICON = re.compile(r'<svg class="icon".*?</svg>')


def _value(field):
    if field.name == "select":
        return (field.find("option", selected=True) or field.option).get("value", "")
    return (
        field.text.removeprefix("\n")
        if field.name == "textarea"
        else field.get("value", "on" * (field.get("type") == "checkbox"))
    )


def _name(button):
    """Its words. A figure on the board has only a label."""
    return button["aria-label"] if button.has_attr("form") and not button.text else " ".join(button.text.split())


def form_with(page, words, within=""):
    """The address and the fields that a button sends. `within` is the summary of a fold that it must be in."""
    main = page[page.index("<main") :].partition("</main>")[0]
    root = BeautifulSoup(ICON.sub("", main), "html.parser").main  # parsing is slow, and the rest is not needed
    if within:
        root = next(summary.parent for summary in root("summary") if within in summary.text)
    button = next(one for one in root("button") if words in _name(one))
    form, data = root.find(id=button["form"]) if button.has_attr("form") else button.find_parent("form"), {}
    for field in [*form(["input", "select", "textarea"]), button]:
        if field.get("name") and (field.get("type") not in ("checkbox", "radio") or field.has_attr("checked")):
            data.setdefault(field["name"], []).append(_value(field))
    return button.get("formaction") or form.get("action"), data


def errors(response):
    return {about: html.unescape(text) for about, text in re.findall(r'data-about="(\w+)">([^<]*)', response.text)}


def hidden_fields(response):
    form = response.text[response.text.index('id="faces"') :]
    return {
        name: html.unescape(value) for name, value in re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', form)
    }


def text_of(page):
    return re.sub(r"\s+", " ", re.sub(r"<[^>]+>", " ", page))


def board_and_log(person):
    page = person.read("fight")
    page = page[page.index("<main") : page.index("A fight begins")]
    return re.sub(
        r'(name="(key|at|csrfmiddlewaretoken)" value|data-(key|digest|region|fight))="[^"]*"'
        r"|<time.*?</time>|/events/[^/]*",
        "",
        page,
    )


def has_word(page, word):
    """Anywhere in its HTML, but not inside an id or a token, which may spell any short word or number by chance."""
    return bool(re.search(rf"(?<![\w-]){re.escape(word)}(?![\w-])", page))
