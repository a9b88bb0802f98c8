"""The pictures of threads and of posts. A whisper's is seen only by those who read it."""

from campaign.core.models import Campaign
from campaign.core.visibility import Viewer
from campaign.journal.illustrations import placed_in, placing
from campaign.journal.threads import visibility
from campaign.journal.threads.models import Post


def shows(viewer: Viewer, code: str) -> bool:
    return (
        viewer.campaign.threads.filter(picture=code).exists() or visibility.posts(viewer).filter(placing(code)).exists()
    )


def codes(campaign: Campaign) -> set[str]:
    posts = Post.objects.filter(thread__campaign=campaign)
    return placed_in(posts) | set(campaign.threads.values_list("picture", flat=True))
