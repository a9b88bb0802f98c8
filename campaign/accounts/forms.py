from typing import Any

from django.contrib.auth import password_validation
from django.contrib.auth.forms import AuthenticationForm, PasswordChangeForm, UsernameField
from django.core.validators import RegexValidator
from django.db import IntegrityError
from django.forms import CharField, Form, PasswordInput, TextInput, ValidationError
from django.utils.translation import gettext_lazy as _

from campaign.accounts.models import User

PASSWORD_HELP = _("At least 8 characters, and not a common one.")


class SignInForm(AuthenticationForm):
    error_messages = {**AuthenticationForm.error_messages, "invalid_login": _("That name and password do not match.")}

    username = UsernameField(label=_("Your name"), widget=TextInput(attrs={"autofocus": True}))


class SignUpForm(Form):
    username = UsernameField(
        label=_("Your name"),
        max_length=30,
        help_text=_("You sign in with it, and your table sees it."),
        validators=[RegexValidator(r"^[\w .@+'-]+\Z", _("Use letters, numbers and spaces."))],
    )
    password = CharField(
        label=_("Password"),
        strip=False,
        help_text=PASSWORD_HELP,
        widget=PasswordInput(attrs={"autocomplete": "new-password"}),
        validators=[password_validation.validate_password],
    )
    again = CharField(
        label=_("The password again"), strip=False, widget=PasswordInput(attrs={"autocomplete": "new-password"})
    )

    def clean_username(self) -> str:
        username: str = self.cleaned_data["username"]
        if User.objects.named(username).exists():
            raise ValidationError(_("Someone already has that name."))
        return username

    def clean_again(self) -> str:
        again: str = self.cleaned_data["again"]
        if again != self.cleaned_data.get("password", again):
            raise ValidationError(_("The two passwords are not the same."))
        return again

    def save(self, language: str) -> User | None:
        """None if the name was taken a moment ago, as a double tap does."""
        data = self.cleaned_data
        try:
            return User.objects.create_user(data["username"], password=data["password"], language=language)
        except IntegrityError:
            self.add_error("username", _("Someone already has that name."))
            return None


class ChangePasswordForm(PasswordChangeForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["new_password1"].help_text = PASSWORD_HELP
        self.fields["new_password2"].help_text = ""
