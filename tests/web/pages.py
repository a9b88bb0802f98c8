"""Reading a page's forms as a browser would."""

from bs4 import BeautifulSoup


def _value(field):
    if field.name == "select":
        return (field.find("option", selected=True) or field.option).get("value", "")
    return (
        field.text.removeprefix("\n")
        if field.name == "textarea"
        else field.get("value", "on" * (field.get("type") == "checkbox"))
    )


def form_with(page, words, within=""):
    """The address and the fields that a button sends. `within` is the summary of a fold that it must be in."""
    root = BeautifulSoup(page, "html.parser").main
    if within:
        root = next(summary.parent for summary in root("summary") if within in summary.text)
    button = next(button for button in root("button") if words in " ".join(button.text.split()))
    form, data = button.find_parent("form"), {}
    for field in [*form(["input", "select", "textarea"]), button]:
        if field.get("name") and (field.get("type") not in ("checkbox", "radio") or field.has_attr("checked")):
            data.setdefault(field["name"], []).append(_value(field))
    return button.get("formaction") or form.get("action"), data
