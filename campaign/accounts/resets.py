"""A link that lets its holder choose an account's password, once."""

from django.contrib.auth.tokens import default_token_generator
from django.urls import reverse
from django.utils.http import base36_to_int, int_to_base36

from campaign.accounts import throttle
from campaign.accounts.models import User


def path_for(user: User) -> str:
    """The path of a reset link. It works for a day, or until the user signs in or changes their password."""
    return reverse("reset_password", args=[f"{int_to_base36(user.pk)}-{default_token_generator.make_token(user)}"])


def user_of(token: str) -> User | None:
    number, _dash, proof = token.partition("-")
    try:
        user = User.objects.filter(pk=base36_to_int(number), is_active=True).first()
    except ValueError:
        return None
    return user if default_token_generator.check_token(user, proof) else None


def set_password(user: User, password: str) -> None:
    """Change the password, which signs the user out everywhere, and lift any lockout on their name."""
    user.set_password(password)
    user.save(update_fields=["password"])
    throttle.clear_attempts(user)
