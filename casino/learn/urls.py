"""The addresses of the lessons and drills."""

from django.urls import path

from casino.learn import views

urlpatterns = [
    path("learn", views.index, name="learn"),
    path("learn/dealer", views.index, name="learn-dealer"),
]
