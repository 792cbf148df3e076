from django.contrib.auth.views import LoginView, LogoutView
from django.urls import URLPattern, URLResolver, include, path

from questionnaire.dashboard import (
    accounts,
    exports,
    health,
    overview,
    participants,
    recruitment,
    reports,
    results,
    sample_size,
    states,
    studies,
    team,
)
from questionnaire.dashboard.design import editor, preview, protocol_file

cohort_pages = [
    path("", overview.overview, name="overview"),
    path("live/", overview.live, name="live"),
    path("participants/", participants.participants, name="participants"),
    path("participants/<int:pk>/", participants.participant, name="participant"),
    path("participants/<int:pk>/delete/", participants.delete, name="delete-participant"),
    path("results/", results.live_results, name="results"),
    path("results/<slug:section>/", results.live_results, name="results"),
    path("reports/", reports.reports, name="reports"),
    path("reports/<int:pk>/", results.stored_results, name="report"),
    path("reports/<int:pk>/<slug:section>/", results.stored_results, name="report"),
    path("reports/<int:pk>/files/<str:name>", reports.report_file, name="report-file"),
    path("exports/", exports.exports, name="exports"),
    path("exports/<str:name>", exports.export_file, name="export-file"),
    path("sample-size/", sample_size.sample_size, name="sample-size"),
]

study_pages: list[URLPattern | URLResolver] = [
    path("", overview.overview, name="study"),
    path("state/<slug:state>/", states.change_state, name="change-state"),
    path("simulate/", states.simulate, name="simulate"),
    path("delete/", states.delete, name="delete-study"),
    path("design/", editor.edit, name="design"),
    path("design/file/", protocol_file.protocol_file, name="protocol-file"),
    path("design/check/", preview.check, name="preflight"),
    path("design/examples/", preview.examples, name="examples"),
    path("design/<slug:section>/", editor.edit, name="design"),
    path("protocol.toml", protocol_file.download, name="protocol"),
    path("preview/", preview.preview, name="preview"),
    path("recruitment/", recruitment.recruitment, name="recruitment"),
    path("sample-size/", sample_size.sample_size, name="sample-size"),
    path("team/", team.team, name="team"),
    path("team/remove/", team.remove, name="remove-from-team"),
    path("<slug:cohort>/", include(cohort_pages)),
]

urlpatterns = [
    path("", studies.studies, name="studies"),
    path("sign-in/", LoginView.as_view(template_name="dashboard/sign_in.html"), name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("first-account/<slug:key>/", accounts.first_account, name="first-account"),
    path("invitation/<slug:key>/", accounts.invitation, name="invitation"),
    path("report.css", reports.stylesheet, name="report-css"),
    path("status/", health.health, name="health"),
    path("studies/new/", studies.new_study, name="new-study"),
    path("studies/<slug:slug>/", include(study_pages)),
    path("datasets/", include("questionnaire.dashboard.dataset_urls")),
    path("datasets/<slug:name>/evaluation/", include("questionnaire.dashboard.evaluation_urls")),
]
