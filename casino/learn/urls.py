"""The addresses of the lessons and drills."""

from django.urls import path

from casino.learn import views
from casino.learn.drills import views as drills

urlpatterns = [
    path("learn", views.index, name="learn"),
    path("learn/drills/payouts", drills.payouts, name="learn-payouts"),
    path("learn/drills/roads", drills.roads, name="learn-roads"),
    path("learn/drills/count", drills.count, name="learn-count"),
    path("learn/drills/test", drills.timed_test, name="learn-test"),
    path("learn/dealer", views.dealer_drill, name="learn-dealer"),
    path("learn/lessons/<slug:slug>", views.lesson, name="lesson"),
]
