from typing import ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models


class Users(UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        """Phones capitalise the first letter of a name, so signing in ignores letter case."""
        return self.filter(username=username).first() or self.get(username__iexact=username)


class User(AbstractUser):
    language = models.CharField(max_length=8, blank=True)  # blank follows the browser
    is_demo = models.BooleanField(default=False)

    objects: ClassVar[Users] = Users()
