from django.dispatch import Signal

# Sent when characters get another player or none, or their player gets another role. Its arguments are `campaign` and
# `characters`, a list of primary keys.
reseated = Signal()
