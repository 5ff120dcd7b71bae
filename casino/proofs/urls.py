from django.urls import path

from casino.proofs import views

urlpatterns = [
    path("bets/export", views.export, name="export"),
    path("verify/offline", views.offline_verifier, name="offline-verifier"),
]
