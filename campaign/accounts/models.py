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


class User(AbstractUser):
    """Phones capitalise names, so letter case never tells two apart. SQLite folds only ASCII, hence the column."""

    caseless_name = models.CharField(max_length=300, unique=True)
    language = models.CharField(max_length=8, blank=True)  # blank follows the browser
    is_demo = models.BooleanField(default=False)
    resets_asked = models.JSONField(default=list)  # when the last day's links to reset the password were mailed

    objects: ClassVar[Users] = Users()

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.caseless_name = caseless(self.username)
        super().save(*args, **kwargs)
