"""What the designer adds to the game: its commands and its routes."""

from django.urls import path

from campaign.core.commands import CommandForm
from campaign.games.homebrew.design import commands, views

COMMANDS: dict[str, type[CommandForm]] = {
    "design.start": commands.Start,
    "design.load": commands.Load,
    "design.preset": commands.AddPreset,
    "design.remove": commands.Remove,
    "design.copy": commands.Copy,
    "design.move": commands.Move,
    "design.bring_back": commands.BringBack,
    **{f"design.{kind}": form for kind, form in views.FORMS.items()},
}

ROUTES = [
    path("prepare/game/", views.overview, name="design"),
    path("prepare/game/file/", views.download, name="design_file"),
    path("prepare/game/<slug:tab>/", views.overview, name="design_tab"),
    path("prepare/game/<slug:part_kind>/<str:part_path>/", views.part, name="design_part"),
]
