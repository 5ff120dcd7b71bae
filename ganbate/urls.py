from django.contrib import admin
from django.urls import include, path

from casino.operations.monitoring import serve_metrics
from casino.pages.front.views import front_page
from ganbate.web import errors, health, languages, time_tags

urlpatterns = [
    path("", front_page, name="home"),
    path("", include("casino.urls")),
    path("", include("ganbate.accounts.urls")),
    path("admin/", admin.site.urls),
    path("language", languages.choose_language, name="language"),
    path("language/<slug:language>.js", languages.catalogue, name="catalogue"),
    path("clocks", time_tags.redraw),
    path("healthz", health.healthz),
    path("metrics", serve_metrics),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
