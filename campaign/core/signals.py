from django.dispatch import Signal

# Sent when characters get another player or none, or their player gets another role. Its arguments are `campaign` and
# `characters`, a list of primary keys.
reseated = Signal()

# Sent under the campaign's lock when a member sends a new post. Its arguments are `author` and `whisper`, a boolean.
posted = Signal()

# Sent under the campaign's lock when a character enters play or gets another name. Its arguments are `campaign`,
# `character` (an id), `name` and `former`, which is blank for one that enters play.
named = Signal()
