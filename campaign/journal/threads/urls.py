from django.urls import path

from campaign.journal.threads import post_views, table_views, views

urlpatterns = [
    path("scenes/", views.threads, name="threads"),
    path("scenes/new/", views.begin, name="new_thread"),
    path("scenes/write/", table_views.post, name="table_post"),
    path("scenes/read/", views.mark_read, name="read_threads"),
    path("scenes/<uuid:thread_id>/", post_views.thread, name="thread"),
    path("scenes/<uuid:thread_id>/read/", views.mark_read, name="read_thread"),
    path("scenes/<uuid:thread_id>/rename/", views.rename, name="rename_thread"),
    path("scenes/<uuid:thread_id>/picture/", views.picture, name="thread_picture"),
    path("scenes/<uuid:thread_id>/close/", views.close, name="close_thread"),
    path("scenes/<uuid:thread_id>/table/", views.move_table, name="table_thread"),
    path("scenes/posts/<uuid:post_id>/", post_views.link, name="post_link"),
    path("scenes/posts/<uuid:post_id>/edit/", post_views.edit, name="edit_post"),
    path("scenes/posts/<uuid:post_id>/history/", post_views.history, name="post_history"),
    path("scenes/posts/<uuid:post_id>/remove/", post_views.remove, name="remove_post"),
]
