import re

from django.urls import path, re_path

from questionnaire.participant import consent, views
from questionnaire.study.enrolment import TOKEN_PATTERN

OWN_LINK = re.compile(rf"p/(?P<token>{TOKEN_PATTERN})/\Z")

urlpatterns = [
    re_path(f"^{OWN_LINK.pattern}", views.take_part, name="take-part"),
    re_path(rf"^p/(?P<token>{TOKEN_PATTERN})/withdraw/$", views.withdraw, name="withdraw"),
    path("s/<slug:slug>/", consent.consent, name="consent"),
    path("s/<slug:slug>/declined/", consent.left, {"how": "declined"}, name="declined"),
    path("s/<slug:slug>/withdrawn/", consent.left, {"how": "withdrawn"}, name="withdrawn"),
    path("s/<slug:slug>/someone-else/", consent.someone_else, name="someone-else"),
]
