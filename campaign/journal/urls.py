from django.urls import include, path

from campaign.journal import editor_views, story_views, topic_views, views
from campaign.journal.world import lines, linking, relations

urlpatterns = [
    path("", include("campaign.prose.urls")),
    path("editor/suggestions/", editor_views.suggestions, name="suggestions"),
    path("editor/pictures/", editor_views.add_picture, name="add_picture"),
    path("diary/", views.diary, name="diary"),
    path("diary/new/", views.write, name="new_entry"),
    path("diary/<uuid:entry_id>/", views.entry, name="entry"),
    path("diary/<uuid:entry_id>/edit/", views.write, name="edit_entry"),
    path("diary/<uuid:entry_id>/history/", views.history, name="entry_history"),
    path("diary/<uuid:entry_id>/remove/", views.remove, name="remove_entry"),
    path("scenes/<uuid:thread_id>/story/", story_views.story, name="story"),
    path("scenes/<uuid:thread_id>/chapter/", story_views.make_chapter, name="make_chapter"),
    path("diary/featured/", views.featured_players, name="featured"),
    path("diary/pictures/<slug:code>/", views.illustration, name="illustration"),
    path("diary/hooks/", topic_views.hooks, name="hooks"),
    path("diary/notes/", topic_views.notes, name="world_notes"),
    path("diary/people/", topic_views.people, name="people"),
    path("diary/pages/new/", topic_views.write, name="new_topic"),
    path("diary/pages/<uuid:topic_id>/", topic_views.topic, name="topic"),
    path("diary/pages/<uuid:topic_id>/edit/", topic_views.write, name="edit_topic"),
    path("diary/pages/<uuid:topic_id>/history/", topic_views.history, name="topic_history"),
    path("diary/pages/<uuid:topic_id>/state/", topic_views.set_state, name="hook_state"),
    path("diary/pages/<uuid:topic_id>/remove/", topic_views.remove, name="remove_topic"),
    path("diary/pages/<uuid:topic_id>/lines/", lines.add, name="add_line"),
    path("diary/lines/<uuid:line_id>/", lines.edit, name="edit_line"),
    path("diary/lines/<uuid:line_id>/history/", lines.history, name="line_history"),
    path("diary/pages/<uuid:topic_id>/link/", linking.link, name="link_mentions"),
    path("diary/pages/<uuid:topic_id>/relations/", relations.add, name="add_relation"),
    path("diary/relations/<uuid:relation_id>/", relations.change, name="change_relation"),
    path("places/", topic_views.places, name="places"),
    path("places/<uuid:topic_id>/", topic_views.town, name="place"),
]
