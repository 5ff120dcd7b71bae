from django.contrib import admin
from django.urls import include, path
from django.views.generic import RedirectView

from ganbate import errors, health

admin.site.site_header = admin.site.site_title = "Ganbate staff"
admin.site.index_title = "Records"

urlpatterns = [
    path("", RedirectView.as_view(pattern_name="single-deck"), name="home"),
    path("", include("casino.urls")),
    path("", include("casino.proofs.urls")),
    path("", include("fairness.urls")),
    path("", include("ganbate.accounts.urls")),
    path("admin/", admin.site.urls),
    path("healthz", health.healthz),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
