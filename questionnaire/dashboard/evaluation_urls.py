from django.urls import path

from questionnaire.dashboard import evaluation

urlpatterns = [
    path("", evaluation.evaluation, name="evaluation"),
    path("<int:pk>/<slug:stem>.<slug:suffix>", evaluation.evaluation_file, name="evaluation-file"),
]
