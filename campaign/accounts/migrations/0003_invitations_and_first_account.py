import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import campaign.accounts.models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_resets_asked"),
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="SiteInvitation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("token", models.CharField(default=campaign.accounts.models.new_token, max_length=32, unique=True)),
            ],
        ),
        migrations.AlterModelOptions(
            name="user",
            options={},
        ),
        migrations.AddField(
            model_name="user",
            name="signed_up_first",
            field=models.BooleanField(default=False),
        ),
        migrations.AddConstraint(
            model_name="user",
            constraint=models.UniqueConstraint(
                condition=models.Q(("signed_up_first", True)), fields=("signed_up_first",), name="one_first_account"
            ),
        ),
        migrations.AddField(
            model_name="siteinvitation",
            name="inviter",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE, related_name="site_invitation", to=settings.AUTH_USER_MODEL
            ),
        ),
    ]
