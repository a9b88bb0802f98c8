from django import template

from campaign.notifications import push

register = template.Library()
register.simple_tag(push.public_key, name="push_key")
