from django.urls import path

from casino.proofs import views

urlpatterns = [
    path("bets/export", views.export, name="export"),
    path("account/data", views.personal_data, name="my-data"),
    path("verify/offline", views.offline_verifier, name="offline-verifier"),
]
