import secrets
import unicodedata
from typing import Any, ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models


def caseless(name: str) -> str:
    return unicodedata.normalize("NFKC", " ".join(name.split())).casefold()


class Users(UserManager["User"]):
    def named(self, name: str) -> models.QuerySet["User"]:
        return self.filter(caseless_name=caseless(name))

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.named(username or "").get()

    def none_yet(self) -> bool:
        """Whether nobody can sign in. The demo's accounts can, and the placeholders that an archive brings cannot."""
        return not self.filter(is_active=True).exists()


class User(AbstractUser):
    """An account. Names are compared without regard to case, because phones capitalise them.

    SQLite ignores case only in ASCII, so the folded name is stored in `caseless_name`.
    """

    caseless_name = models.CharField(max_length=300, unique=True)
    language = models.CharField(max_length=8, blank=True)  # blank follows the browser
    is_demo = models.BooleanField(default=False)
    signed_up_first = models.BooleanField(default=False)  # the site's first account, which needed no invitation
    resets_asked = models.JSONField(default=list)  # when the last day's links to reset the password were mailed

    objects: ClassVar[Users] = Users()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["signed_up_first"], condition=models.Q(signed_up_first=True), name="one_first_account"
            )
        ]

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.caseless_name = caseless(self.username)
        super().save(*args, **kwargs)


def new_token() -> str:
    return secrets.token_urlsafe(16)


class SiteInvitation(models.Model):
    """A link that lets one person create an account, without joining any campaign."""

    inviter = models.OneToOneField(User, models.CASCADE, related_name="site_invitation")
    token = models.CharField(max_length=32, unique=True, default=new_token)
