from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect


def fair(request: HttpRequest) -> HttpResponse:
    return redirect("fairness")
