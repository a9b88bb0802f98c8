from campaign.combats.persona.posts import post_page

__all__ = ["post_page"]
