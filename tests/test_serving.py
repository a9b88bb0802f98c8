"""`andanzas serve`, from the checkout and from an install outside it."""

import os
import re
import signal
import socket
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from django.core.management import call_command
from hatchling.builders.wheel import WheelBuilder

from tests.hosting.site import stored_backup
from tests.server import ANDANZAS, environment, fetch, free_port, serving, start

ROOT = Path(__file__).parent.parent


def assert_serves_styles_and_translations(url):
    page = fetch(f"{url}/accounts/login/", Accept_Language="es")
    assets = re.findall(r'(?:href|src)="(/static/[^"]+)"', page)
    styles = next(path for path in assets if path.endswith("/css/lora.css"))
    fonts = re.findall(r'url\("\.\./([^"]+)"\)', fetch(url + styles))

    assert "Andanzas hace las cuentas" in page
    assert (len(assets) > 10, len(fonts)) == (True, 2)
    assert all(fetch(url + path) for path in (*assets, *(styles.replace("css/lora.css", font) for font in fonts)))


@pytest.mark.skipif("ANDANZAS_INSTALLS" in os.environ, reason="the next test starts a real install of the wheel")
def test_the_wheel_serves_the_demo_by_itself(tmp_path):
    with zipfile.ZipFile(next(WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"]))) as wheel:
        wheel.extractall(tmp_path)
    where = [sys.executable, "-c", "import campaign, rules; print(campaign.__file__, rules.__file__)"]
    assert subprocess.check_output(where, cwd=tmp_path, text=True).count(tmp_path.name) == 2

    with serving(tmp_path, "--demo", "--language", "es") as url:
        assert_serves_styles_and_translations(url)
    assert "entra como gm" in (tmp_path / "output").read_text(errors="ignore")


@pytest.mark.parametrize("command", os.environ.get("ANDANZAS_INSTALLS", "").split() or [None])
def test_an_install_serves_the_demo(tmp_path, command):
    """CI names the commands that it installed from a wheel and from a git URL. Otherwise this tries the checkout's."""
    with serving(tmp_path, "--demo", "--language=es", command=[command] if command else ANDANZAS) as url:
        assert_serves_styles_and_translations(url)
    assert "entra como gm" in (tmp_path / "output").read_text(errors="ignore")
    assert len((tmp_path / "data/secret_key").read_text()) > 50


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no hang-up signal")
def test_it_listens_on_a_name_and_stops_when_its_terminal_closes(tmp_path):
    (tmp_path / "data").mkdir()
    stored_backup(tmp_path).rename(tmp_path / "data/andanzas.sqlite3")
    under_nohup = signal.signal(signal.SIGHUP, signal.SIG_DFL)
    try:
        process = start(tmp_path, free_port(), "--host", "LocalHost", "--language=en")
    finally:
        signal.signal(signal.SIGHUP, under_nohup)
    try:
        process.send_signal(signal.SIGHUP)
        assert process.wait(20) == 0
    finally:
        process.terminate()
    assert "phones" not in (tmp_path / "output").read_text(errors="ignore")


def failure(tmp_path, *flags):
    arguments = [*ANDANZAS, "serve", "--language", "en", "--data-dir", str(tmp_path / "data"), *flags]
    done = subprocess.run(arguments, cwd=tmp_path, env=environment(), capture_output=True, text=True, timeout=60)
    assert (done.returncode != 0, "Traceback" in done.stderr) == (True, False), done.stderr
    return done.stderr


def test_a_port_in_use_is_said_plainly(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "Try another --port" in failure(tmp_path, "--port", str(taken.getsockname()[1]))


def test_a_data_folder_that_cannot_be_used_is_said_plainly(tmp_path):
    (tmp_path / "data").write_text("a file")

    assert "data folder cannot be used" in failure(tmp_path)


def test_the_other_package_called_rules_is_noticed(tmp_path):
    (tmp_path / "rules").mkdir()
    (tmp_path / "rules/__init__.py").touch()

    assert "Another package called 'rules'" in failure(tmp_path)


def test_the_migrations_match_the_models(db):
    call_command("makemigrations", check=True, dry_run=True, verbosity=0)
