from django import template

from campaign.journal.handouts.visibility import in_front_of

register = template.Library()
register.simple_tag(in_front_of, name="handout_in_front_of")
