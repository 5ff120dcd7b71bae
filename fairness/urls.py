from django.urls import path

from fairness import views

urlpatterns = [
    path("fairness", views.fairness, name="fairness"),
    path("fairness/pairs", views.revealed_pairs, name="revealed-pairs"),
]
