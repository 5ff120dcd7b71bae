from django.urls import path

from ganbate.accounts.views import account, entry, password_reset, responsible_play

urlpatterns = [
    path("account", account.account, name="account"),
    path("account/sign-up", entry.sign_up, name="sign-up"),
    path("account/sign-in", entry.sign_in, name="sign-in"),
    path("account/sign-out", entry.sign_out, name="sign-out"),
    path("account/sign-out-everywhere", account.sign_out_everywhere, name="sign-out-everywhere"),
    path("account/password", account.change_password, name="change-password"),
    path("account/email", account.change_email, name="change-email"),
    path("account/delete", account.delete, name="delete-account"),
    path("account/tokens/<int:token_id>/revoke", account.revoke_token, name="revoke-token"),
    path("account/reset", password_reset.AskForLink.as_view(), name="password_reset"),
    path("account/reset/<uidb64>/<token>", password_reset.ChooseNewPassword.as_view(), name="password_reset_confirm"),
    path("responsible-play", responsible_play.responsible_play, name="responsible-play"),
    path("responsible-play/dismiss-reminder", responsible_play.dismiss_reminder, name="dismiss-reminder"),
]
