from django import template

from rules.ryuutama.traveller import penalties

register = template.Library()
register.filter("penalties", penalties)
