"""Django's database backends, each with the few changes that Andanzas needs."""
