from django.urls import path

from questionnaire.dashboard import datasets, uploads

urlpatterns = [
    path("", datasets.datasets, name="datasets"),
    path("uploads/new/", uploads.new_upload, name="new-upload"),
    path("uploads/<int:pk>/", uploads.upload, name="upload"),
    path("uploads/<int:pk>/discard/", uploads.discard, name="discard-upload"),
    path("<slug:name>/", datasets.dataset, name="dataset"),
    path("<slug:name>/delete/", datasets.delete, name="delete-dataset"),
]
