from django.urls import path, re_path

from questionnaire.participant import consent, views
from questionnaire.study.enrolment import TOKEN_PATTERN

urlpatterns = [
    path("s/<slug:slug>/", consent.consent, name="consent"),
    path("s/<slug:slug>/declined/", consent.declined, name="declined"),
    path("s/<slug:slug>/someone-else/", consent.someone_else, name="someone-else"),
    re_path(rf"^p/(?P<token>{TOKEN_PATTERN})/$", views.take_part, name="take-part"),
]
