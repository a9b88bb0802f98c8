from django.dispatch import Signal

# Sent with `request` and `user` when someone changes their own password, and stays signed in on that browser alone.
password_changed = Signal()
