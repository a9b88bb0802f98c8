from campaign.prose.secrets import MARK, MAX_SECRETS, put_back, stray_mark, take_out

__all__ = ["MARK", "MAX_SECRETS", "put_back", "stray_mark", "take_out"]
