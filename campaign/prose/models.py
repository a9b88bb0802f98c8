from uuid import uuid4

from django.db import models

from campaign.core.models import Campaign, MemberRole, Membership


class Version(models.Model):
    """A document as someone saved it. `text` and `secrets` are kept as in an entry, and `fields` holds the rest.

    `subject` names the document. One that is `gm_only` is never shown to a player, even if the document now is.
    The author and the time are unknown for text that was stored before it had any versions. The newest
    version that is `by_gm` says which paragraph each secret belongs to.
    """

    uuid = models.UUIDField(default=uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="versions")
    subject = models.CharField(max_length=80)
    author_name = models.CharField(max_length=150, default="")
    created = models.DateTimeField(null=True)
    by_gm = models.BooleanField(default=False)
    gm_only = models.BooleanField(default=False)
    fields = models.JSONField(default=dict)
    secrets = models.JSONField(default=list)
    text = models.TextField(default="")

    class Meta:
        ordering = ["-pk"]
        constraints = [models.UniqueConstraint(fields=["campaign", "uuid"], name="one_version_each")]
        indexes = [models.Index(fields=["campaign", "subject", "-id"], name="versions_of_a_subject")]


class Removable(models.Model):
    """Something that a member wrote, and that can be removed and restored. Only a GM restores what a GM removed."""

    removed = models.BooleanField(default=False)
    removed_by_gm = models.BooleanField(default=False)

    class Meta:
        abstract = True

    def set_removed(self, removed: bool, *, by: Membership) -> None:
        """The caller saves it. An author who removes again what a GM removed does not get to restore it."""
        self.removed, self.removed_by_gm = removed, removed and (self.removed_by_gm or by.role == MemberRole.GM)
