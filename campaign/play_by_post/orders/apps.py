from django.apps import AppConfig


class OrdersConfig(AppConfig):
    name = "campaign.play_by_post.orders"
    label = "pace"  # the name that its tables and its migrations are stored under
