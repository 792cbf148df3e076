"""What each of `recwhy serve`'s processes loads."""

from django.core.wsgi import get_wsgi_application

application = get_wsgi_application()

from questionnaire import background  # noqa: E402  (models import only once Django is set up)

background.start()
