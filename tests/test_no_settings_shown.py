"""Pages name no setting, flag or command. Those are for the host, in the manual and on the command line."""

import ast
import re
from pathlib import Path

from campaign.accounts.models import User

ROOT = Path(__file__).parent.parent
FOR_THE_HOST = re.compile(
    r"ANDANZAS_|DATABASE_URL|SECRET_KEY|\bandanzas [a-z]|\bdocs/|manage\.py|(?<![\w(-])--[a-z][a-z-]+(?![\w:-])"
)
COMMENT = re.compile(r"{#.*?#}|{% load .*?%}|<!--.*?-->")
COMMAND_LINE = ("campaign/server/cli/", "campaign/server/backups/operations.py")
ONLY_FOR_WHO_MAY_BE_THE_HOST = "templates/accounts/_only_here.html"


def translated_in(path):
    calls = (node for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))) if isinstance(node, ast.Call))
    texts = (call.args for call in calls if re.search(r"^_$|gettext", getattr(call.func, "id", "")))
    return " ".join(str(arg.value) for args in texts for arg in args if isinstance(arg, ast.Constant))


def test_no_template_guide_or_message_names_one():
    pages = (*ROOT.glob("templates/**/*.html"), *ROOT.glob("campaign/table/guide/*/*.md"))
    texts = {path: COMMENT.sub("", path.read_text(encoding="utf-8")) for path in pages}
    texts |= {path: translated_in(path) for path in (*ROOT.glob("campaign/**/*.py"), *ROOT.glob("rules/**/*.py"))}
    named = {path.relative_to(ROOT).as_posix() for path, text in texts.items() if FOR_THE_HOST.search(text)}

    assert {name for name in named if not name.startswith(COMMAND_LINE)} == {ONLY_FOR_WHO_MAY_BE_THE_HOST}


def test_only_who_may_be_the_host_is_told_how_to_open_a_link_to_the_network(db, client):
    client.force_login(user := User.objects.create_user("ana"))
    page = client.post("/accounts/invite/", headers={"Host": "127.0.0.1"}, follow=True).text
    assert ("only on this computer" in page, FOR_THE_HOST.search(page)) == (True, None)

    User.objects.filter(pk=user.pk).update(signed_up_first=True)
    assert "--host 0.0.0.0" in client.get("/accounts/invite/", headers={"Host": "127.0.0.1"}).text
