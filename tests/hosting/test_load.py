"""One campaign under many hands at once, while it is backed up and while its server is killed."""

import random
import threading
import time

from tests.hosting.crowd import Crowd
from tests.hosting.site import Site

VARIABLES = {"ANDANZAS_RATE_LIMIT": "0"}
ACTIONS, KILLS = 2_000, 20


def after_replies(crowd, clients, count):
    wanted = len(crowd.replies) + count
    while len(crowd.replies) < wanted and not any(client.done() for client in clients):
        time.sleep(0.005)


def test_sixteen_clients_lose_nothing_and_a_backup_taken_meanwhile_is_whole(site, tmp_path):
    crowd = Crowd(site)
    backed_up = threading.Event()
    clients = crowd.playing(lambda number: number <= ACTIONS or not backed_up.is_set())
    try:
        after_replies(crowd, clients, 200)
        acknowledged = {n for n, sent in list(crowd.accepted.items()) if sent.name == "dice"}
        site.run("backup", tmp_path / "busy.sqlite3")
    finally:
        backed_up.set()
    for client in clients:
        client.result()

    replies = crowd.audit()
    assert (len(crowd.recent) >= ACTIONS, crowd.broken) == (True, [])
    assert len(crowd.recent) - len({sent.number for sent in crowd.recent}) > 200, "too few repeats"
    assert min(replies["sheet.set", 409], replies["notes", 409], replies["notes", 303]) > 10, "too few stale forms"

    with Site(tmp_path, postgresql=False) as restored:
        restored.run("restore", tmp_path / "busy.sqlite3")
        crowd.audit_sheets(restored)
        rolled = restored.rows("SELECT json_extract(args, '$.purpose') FROM core_event WHERE command = 'dice'")
        assert set(map(str, acknowledged)) <= {purpose for (purpose,) in rolled}


def test_a_server_killed_twenty_times_keeps_all_that_it_acknowledged_and_no_half_of_anything(site):
    crowd, chance, over = Crowd(site, first=10_000), random.Random(1), threading.Event()
    clients = crowd.playing(lambda number: not over.is_set())
    try:
        for _ in range(KILLS):
            after_replies(crowd, clients, chance.randint(4, 12))
            time.sleep(chance.uniform(0, 0.03))
            site.kill()
            site.start()
    finally:
        over.set()
    for client in clients:
        client.result()

    crowd.audit()
    assert (len(crowd.broken) >= KILLS, len(crowd.accepted) > 3 * KILLS) == (True, True)
