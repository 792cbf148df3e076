from django.contrib.auth.views import LoginView, LogoutView
from django.urls import include, path

from questionnaire.dashboard import accounts, overview, reports, results, sample_size

study_pages = [
    path("", overview.overview, name="overview"),
    path("counts/", overview.counts, name="counts"),
    path("responses.csv", overview.responses_csv, name="responses"),
    path("results/", results.live_results, name="results"),
    path("results/<slug:section>/", results.live_results, name="results"),
    path("reports/", reports.reports, name="reports"),
    path("reports/<int:pk>/", results.stored_results, name="report"),
    path("reports/<int:pk>/<slug:section>/", results.stored_results, name="report"),
    path("reports/<int:pk>/files/<str:name>", reports.report_file, name="report-file"),
    path("sample-size/", sample_size.sample_size, name="sample-size"),
]

urlpatterns = [
    path("", overview.studies, name="studies"),
    path("sign-in/", LoginView.as_view(template_name="dashboard/sign_in.html"), name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("first-account/<slug:key>/", accounts.first_account, name="first-account"),
    path("report.css", reports.stylesheet, name="report-css"),
    path("studies/<slug:slug>/<slug:cohort>/", include(study_pages)),
    path("datasets/", include("questionnaire.dashboard.dataset_urls")),
    path("datasets/<slug:name>/evaluation/", include("questionnaire.dashboard.evaluation_urls")),
]
