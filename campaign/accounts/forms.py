from typing import Any

from django.contrib.auth import password_validation
from django.contrib.auth.forms import PasswordChangeForm, UsernameField
from django.forms import CharField, ModelForm, PasswordInput, ValidationError
from django.utils.translation import gettext_lazy as _

from campaign.accounts.models import User

PASSWORD_HELP = _("At least 8 characters, and not a common one.")


class SignUpForm(ModelForm):  # type: ignore[type-arg]
    username = UsernameField(
        label=_("Your name"), max_length=30, help_text=_("One word: you sign in with it, and your table sees it.")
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

    class Meta:
        model = User
        fields = ["username"]

    def clean_username(self) -> str:
        username: str = self.cleaned_data["username"]
        if User.objects.filter(username__iexact=username).exists():
            raise ValidationError(_("Someone already has that name."))
        return username

    def clean_again(self) -> str:
        again: str = self.cleaned_data["again"]
        if again != self.cleaned_data.get("password", again):
            raise ValidationError(_("The two passwords are not the same."))
        return again


class ChangePasswordForm(PasswordChangeForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["new_password1"].help_text = PASSWORD_HELP
        self.fields["new_password2"].help_text = ""
