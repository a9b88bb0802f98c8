from typing import Any

from django.contrib.auth import password_validation
from django.contrib.auth.forms import AuthenticationForm, PasswordChangeForm, UsernameField
from django.core.validators import MaxLengthValidator, RegexValidator
from django.db import IntegrityError, transaction
from django.forms import CharField, Form, PasswordInput, TextInput, ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from campaign.accounts import throttle
from campaign.accounts.models import SiteInvitation, User

PASSWORD_LENGTH = 1_000
PASSWORD_HELP = _("At least 8 characters, and not a common one.")


class SignInForm(AuthenticationForm):
    error_messages = {**AuthenticationForm.error_messages, "invalid_login": _("That name and password do not match.")}

    username = UsernameField(label=_("Your name"), widget=TextInput(attrs={"autofocus": True}))

    def clean_username(self) -> str:
        """Enforce the maximum length, which Django only suggests to the browser. A huge name is slow to normalise."""
        username: str = self.cleaned_data["username"]
        MaxLengthValidator(self.username_field.max_length or 0)(username)
        return username

    def get_invalid_login_error(self) -> ValidationError:
        assert self.request is not None
        return throttle.refusal(self.request, super().get_invalid_login_error())


class NewPasswordForm(Form):
    password = CharField(
        label=_("Password"),
        strip=False,
        max_length=PASSWORD_LENGTH,
        help_text=PASSWORD_HELP,
        widget=PasswordInput(attrs={"autocomplete": "new-password"}),
        validators=[password_validation.validate_password],
    )
    again = CharField(
        label=_("The password again"), strip=False, widget=PasswordInput(attrs={"autocomplete": "new-password"})
    )

    def clean_again(self) -> str:
        again: str = self.cleaned_data["again"]
        if again != self.cleaned_data.get("password", again):
            raise ValidationError(_("The two passwords are not the same."))
        return again


class SignUpForm(NewPasswordForm):
    field_order = ["username"]

    username = UsernameField(
        label=_("Your name"),
        max_length=30,
        help_text=_("You sign in with it, and your table sees it."),
        validators=[RegexValidator(r"^[\w .@+'-]+\Z", _("Use letters, numbers and spaces."))],
    )

    def clean_username(self) -> str:
        username: str = self.cleaned_data["username"]
        if User.objects.named(username).exists():
            raise ValidationError(_("Someone already has that name."))
        return username

    def save(self, language: str, *, first: bool = False, using: SiteInvitation | None = None) -> User | None:
        """Create the account, as the site's `first` or `using` up an invitation.

        Returns None if someone else has just taken the name, the first account or the invitation.
        """
        user = User(username=self.cleaned_data["username"], language=language, signed_up_first=first)
        user.set_password(self.cleaned_data["password"])  # which is slow, and so comes before the transaction
        try:
            with transaction.atomic():
                if using and not SiteInvitation.objects.filter(token=using.token).delete()[0]:
                    return None
                user.save()
        except IntegrityError:
            self.add_error("username", _("Someone already has that name."))
            return None
        return user


class ChangePasswordForm(PasswordChangeForm):
    def __init__(self, request: HttpRequest, user: User, data: Any) -> None:
        super().__init__(user, data)
        self.request, self.owner = request, user
        self.fields["new_password1"].help_text = PASSWORD_HELP
        self.fields["new_password1"].validators.append(MaxLengthValidator(PASSWORD_LENGTH))
        self.fields["new_password2"].help_text = ""

    def clean_old_password(self) -> str:
        password: str = self.cleaned_data["old_password"]
        throttle.require_password(self.request, self.owner, password)
        return password
