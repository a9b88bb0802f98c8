import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("telling", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="mailbox",
            name="reset_asked",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="webhook",
            name="thread",
            field=models.CharField(default="", max_length=20),
        ),
        migrations.AlterField(
            model_name="mailbox",
            name="trouble",
            field=models.CharField(
                choices=[
                    ("unreachable", "The service did not answer."),
                    ("busy", "The service asked for a pause."),
                    ("error", "The service answered with an error."),
                    ("sign_in", "The mail server did not accept this site's sign-in or encryption."),
                    (
                        "site",
                        "The mail server will not send for this site: its sender may not be allowed, or its quota spent.",
                    ),
                    ("certificate", "The service's security certificate could not be verified on this site's machine."),
                    ("refused", "The service refused the message or its address."),
                    ("gone", "Discord no longer knows this webhook. Nothing is posted until you paste a new one."),
                    ("thread", "The thread is locked or deleted, or this forum asks for a tag on each new post."),
                    ("left_behind", "Discord would not take down a message whose text has changed. Delete it there."),
                    ("ours", "Andanzas could not write the message."),
                    ("given_up", "After a day of trying, what was waiting to be sent was dropped."),
                ],
                default="",
                max_length=20,
            ),
        ),
        migrations.AlterField(
            model_name="webhook",
            name="trouble",
            field=models.CharField(
                choices=[
                    ("unreachable", "The service did not answer."),
                    ("busy", "The service asked for a pause."),
                    ("error", "The service answered with an error."),
                    ("sign_in", "The mail server did not accept this site's sign-in or encryption."),
                    (
                        "site",
                        "The mail server will not send for this site: its sender may not be allowed, or its quota spent.",
                    ),
                    ("certificate", "The service's security certificate could not be verified on this site's machine."),
                    ("refused", "The service refused the message or its address."),
                    ("gone", "Discord no longer knows this webhook. Nothing is posted until you paste a new one."),
                    ("thread", "The thread is locked or deleted, or this forum asks for a tag on each new post."),
                    ("left_behind", "Discord would not take down a message whose text has changed. Delete it there."),
                    ("ours", "Andanzas could not write the message."),
                    ("given_up", "After a day of trying, what was waiting to be sent was dropped."),
                ],
                default="",
                max_length=20,
            ),
        ),
        migrations.CreateModel(
            name="DiscordCopy",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("subject", models.CharField(max_length=10)),
                ("row", models.PositiveBigIntegerField()),
                ("source", models.TextField()),
                ("message", models.CharField(max_length=20)),
                ("thread", models.CharField(max_length=20)),
                (
                    "webhook",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="copies", to="telling.webhook"
                    ),
                ),
            ],
        ),
    ]
