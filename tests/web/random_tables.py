"""Writing random tables through their own form."""

from uuid import uuid4

from campaign.core.log import latest_entries
from campaign.core.visibility import Viewer
from campaign.core.wording import label


def send_table(gm, name, text, table=None, **more):
    route = ("edit_random_table", table) if table else ("new_random_table",)
    return gm.post(*route, **{"name": name, "text": text, "key": uuid4(), **more})


def save_table(gm, name, text, table=None, **more):
    """Returns its id."""
    reply = send_table(gm, name, text, table, **more)
    assert reply.status_code == 303, reply.context["form"].errors
    return reply["Location"].split("/")[-2]


def last_lines(person):
    """The newest event that this person may read, in words."""
    return [label(line.text) for line in latest_entries(Viewer(person.member), 1)[0].lines]
