"""The Andanzas web application."""
