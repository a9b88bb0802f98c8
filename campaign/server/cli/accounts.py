"""Commands for the host's care of accounts: see docs/running.md."""

import argparse
import sys
from getpass import getpass

from django.conf import settings
from django.forms import Form
from django.utils.translation import gettext as _

from campaign.server.cli.common import Commands, add_command, prepare_database, require_database, set_up

ASKED = "It asks for the password, or reads it from standard input."


def add_commands(commands: Commands) -> None:
    adding = add_command(commands, "add-user", _add_user, "make an account, even where sign-up is closed")
    adding.add_argument("name")
    resetting = add_command(commands, "reset-password", _reset_password, "give an account a new password")
    resetting.add_argument("name")
    resetting.add_argument("--link", action="store_true", help="print a link with which its owner chooses one")
    adding.epilog = resetting.epilog = ASKED


def _passwords() -> dict[str, str]:
    """Read a new password from the terminal or standard input.

    It is never an argument, which other users of the machine and the shell's history would see.
    """
    if not sys.stdin.isatty():
        return dict.fromkeys(("password", "again"), sys.stdin.readline().rstrip("\r\n"))
    try:
        return {"password": getpass(_("Password") + ": "), "again": getpass(_("The password again") + ": ")}
    except (EOFError, KeyboardInterrupt):
        sys.exit(_("Nothing was saved."))


def _problems(form: Form) -> str:
    return "\n".join(f"{field.label}: {' '.join(map(str, field.errors))}" for field in form if field.errors)


def _add_user(options: argparse.Namespace) -> None:
    set_up(options.language)
    prepare_database()
    from campaign.accounts.forms import SignUpForm

    if problems := SignUpForm({"username": options.name}).errors.get("username"):
        sys.exit(" ".join(map(str, problems)))
    form = SignUpForm({"username": options.name, **_passwords()})
    if not form.is_valid() or not (user := form.save("")):
        sys.exit(_problems(form))
    print(_("%(name)s can now sign in.") % {"name": user.username})


def _reset_password(options: argparse.Namespace) -> None:
    set_up(options.language)
    require_database()
    from campaign.accounts import resets
    from campaign.accounts.forms import NewPasswordForm
    from campaign.accounts.models import User

    user = User.objects.named(options.name).filter(is_active=True).first()
    if user is None:
        sys.exit(_("No account is called “%(name)s”.") % {"name": options.name})
    if options.link:
        print(_("Send this link to %(name)s. It lasts a day and works once.") % {"name": user}, file=sys.stderr)
        if not settings.PUBLIC_URL:
            print(_("Put your site's address before it, or set ANDANZAS_PUBLIC_URL."), file=sys.stderr)
        print(settings.PUBLIC_URL + resets.path_for(user))
        return
    form = NewPasswordForm(_passwords())
    if not form.is_valid():
        sys.exit(_problems(form))
    resets.set_password(user, form.cleaned_data["password"])
    print(_("%(name)s can now sign in.") % {"name": user.username})
