from django.urls import path

from ganbate.accounts import views

urlpatterns = [
    path("account", views.account, name="account"),
    path("account/sign-up", views.sign_up, name="sign-up"),
    path("account/sign-in", views.sign_in, name="sign-in"),
    path("account/sign-out", views.sign_out, name="sign-out"),
    path("account/tokens/<int:token_id>/revoke", views.revoke_token, name="revoke-token"),
]
