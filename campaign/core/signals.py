from django.dispatch import Signal

# The `characters` of a `campaign`, by primary key, have another player or none, or their player another role.
reseated = Signal()
