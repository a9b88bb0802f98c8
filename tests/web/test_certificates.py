"""Mail and Discord trust what the system trusts, and say so when a certificate is not among that."""

import shutil
import ssl
import subprocess

import pytest
import truststore

from campaign.notifications import discord as sender
from campaign.notifications.models import Mailbox, Webhook
from tests.services import Discord
from tests.web.notices import choose, paste


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    """A file with a self-signed certificate for 127.0.0.1, and a server's context that presents it."""
    if not shutil.which("openssl"):
        pytest.skip("no openssl on PATH")
    folder = tmp_path_factory.mktemp("tls")
    command = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=test"
    subprocess.run([*command.split(), "-addext", "subjectAltName=IP:127.0.0.1"], cwd=folder, check=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(folder / "cert.pem", folder / "key.pem")
    return folder / "cert.pem", context


def add_to_the_system(monkeypatch, certificate):
    """Python's own roots stay as they are, as on a Mac."""
    monkeypatch.setattr(truststore, "SSLContext", lambda protocol: ssl.create_default_context(cafile=certificate[0]))


def test_mail_waits_until_the_system_trusts_its_server(cast, office, later, settings, certificate, monkeypatch, caplog):
    office.stop()
    office.options, settings.EMAIL_USE_TLS = {"tls_context": certificate[1]}, True
    office.start()
    choose(cast.ana)
    later()
    assert (office.take(), Mailbox.objects.get().trouble) == ([], "certificate")
    assert "certificate could not be verified" in caplog.text

    add_to_the_system(monkeypatch, certificate)
    later(minutes=2)
    assert len(office.take()) == 1


def test_discord_waits_until_the_system_trusts_it(cast, later, settings, certificate, monkeypatch, request):
    server = Discord(tls=certificate[1])
    request.addfinalizer(server.stop)
    monkeypatch.setattr(sender, "HOST", f"127.0.0.1:{server.server_port}")
    settings.DISCORD_STAND_IN = ""
    paste(cast.gm)
    later()
    assert (server.take(), Webhook.objects.get().trouble) == ([], "certificate")
    assert "certificate could not be verified" in cast.gm.read("discord")

    add_to_the_system(monkeypatch, certificate)
    later(minutes=2)
    assert len(server.take()) == 1
