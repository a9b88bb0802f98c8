from django.db import models

from campaign.core.models import Campaign, Membership, Piece
from campaign.core.visibility import Viewer


class CharacterQuerySet(models.QuerySet["Character"]):
    def seen_by(self, viewer: Viewer) -> "CharacterQuerySet":
        return self.filter(piece__campaign=viewer.campaign, piece__in_play=True)

    def deleted(self, campaign: Campaign) -> "CharacterQuerySet":
        return self.filter(piece__campaign=campaign, piece__in_play=False)

    def played_by(self, viewer: Viewer) -> "CharacterQuerySet":
        """The characters that this viewer may act for, which for a GM is all of them."""
        if not viewer.plays:
            return self.none()
        return self.seen_by(viewer) if viewer.is_gm else self.seen_by(viewer).filter(player=viewer.member)


class Character(models.Model):
    """A character's player, portrait and notes, which are outside the rules and undo. The sheet is in `piece`.

    Links to any of its `former_names` still lead to it.
    """

    piece = models.OneToOneField(Piece, models.CASCADE, primary_key=True, related_name="character")
    player = models.ForeignKey(Membership, models.SET_NULL, null=True, related_name="characters")
    offered = models.BooleanField(default=False)  # any player may take it, while it has none
    portrait = models.CharField(max_length=10, default="")  # the code of an `Illustration`
    notes = models.TextField(blank=True)
    secret_notes = models.TextField(blank=True)
    former_names = models.JSONField(default=list)

    objects = CharacterQuerySet.as_manager()
