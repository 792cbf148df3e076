INSTALLED_APPS = ["questionnaire"]
