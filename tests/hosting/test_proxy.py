"""The set-up of docs/hosting.md, as Andanzas sees it from behind its proxy."""

from tests.hosting.site import Site
from tests.server import DEMO_PASSWORD

ADDRESS = "https://table.example.org"
VARIABLES = {"ANDANZAS_PUBLIC_URL": ADDRESS, "ANDANZAS_SIGN_UP": "invitation"}
PROXIED = {"Host": "table.example.org", "X-Forwarded-Proto": "https", "Origin": ADDRESS}


def test_djangos_deployment_checks_are_clean_only_over_https(site, tmp_path):
    assert site.run("check") == "System check identified no issues (0 silenced).\n"
    with Site(tmp_path, postgresql=False) as at_home:
        assert "SECURE_SSL_REDIRECT" in at_home.attempt("check").stderr


def test_it_answers_only_to_its_own_name_and_only_over_https(site):
    plain = site.visitor(Host="table.example.org")

    assert plain.get("/accounts/login/").headers["Location"] == f"{ADDRESS}/accounts/login/"
    assert plain.get("/healthz").status == 200
    assert site.visitor(**PROXIED | {"Host": "other.example.org"}).get("/accounts/login/").status == 400


def test_cookies_are_secure_and_the_policy_allows_nothing_from_elsewhere(site):
    visitor = site.visitor(**PROXIED)

    page, signed_in = (
        visitor.get("/accounts/login/"),
        visitor.post("/accounts/login/", username="gm", password=DEMO_PASSWORD),
    )

    policy = dict(directive.split(" ", 1) for directive in page.headers["Content-Security-Policy"].split("; "))
    assert (set(policy.values()), policy["default-src"], policy["frame-ancestors"]) == (
        {"'self'", "'none'"},
        "'none'",
        "'none'",
    )
    assert "max-age=31536000" in page.headers["Strict-Transport-Security"]
    assert {"Secure" in cookie for cookie in signed_in.headers.get_all("Set-Cookie")} == {True}
    assert "Secure" in visitor.post("/accounts/language/", language="es").headers["Set-Cookie"]
    assert visitor.post("/accounts/signup/", username="stranger").status == 403


def test_crons_tick_forgets_the_sessions_that_have_expired(site):
    with site.database() as database:
        database.execute("INSERT INTO django_session VALUES ('past', '', '2001-01-01'), ('to come', '', '2999-01-01')")

    assert site.run("tick") == ""
    assert site.rows("SELECT session_key FROM django_session WHERE session_data = ''") == [("to come",)]


def test_an_underscored_header_chooses_neither_the_address_nor_the_scheme(site):
    proxied = PROXIED | {"X-Forwarded-For": "203.0.113.5", "X_Forwarded_For": "203.0.113.99"}
    site.visitor(**proxied).post("/accounts/login/", username="nobody", password="wrong")
    plain = site.visitor(Host="table.example.org", X_Forwarded_Proto="https")

    assert [str(address) for (address,) in site.rows("SELECT ip_address FROM axes_accessattempt")] == ["203.0.113.5"]
    assert plain.get("/accounts/login/").status == 301
