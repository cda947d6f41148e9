"""Django's own admin site on a free loopback port, which is printed.

The argument is a folder for the database. /groups lists what was stored.
"""

import sys
from wsgiref.simple_server import make_server

import django
from django.conf import settings

settings.configure(
    DEBUG=True,
    SECRET_KEY="for this test only",
    ROOT_URLCONF=__name__,
    STATIC_URL="/static/",
    PASSWORD_HASHERS=["django.contrib.auth.hashers.MD5PasswordHasher"],
    DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": sys.argv[1] + "/db"}},
    INSTALLED_APPS=["django.contrib." + app for app in "admin auth contenttypes sessions messages staticfiles".split()],
    MIDDLEWARE=[
        "django.contrib.sessions.middleware.SessionMiddleware",
        "django.middleware.csrf.CsrfViewMiddleware",
        "django.contrib.auth.middleware.AuthenticationMiddleware",
        "django.contrib.messages.middleware.MessageMiddleware",
    ],
    TEMPLATES=[{
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {"context_processors": [
            "django.template.context_processors.request",
            "django.contrib.auth.context_processors.auth",
            "django.contrib.messages.context_processors.messages",
        ]},
    }],
)
django.setup()

# These need the settings.
from socketserver import ThreadingMixIn
from wsgiref.simple_server import WSGIServer

from django.contrib import admin
from django.contrib.auth.models import Group, User
from django.contrib.sessions.models import Session
from django.contrib.staticfiles.handlers import StaticFilesHandler
from django.core.management import call_command
from django.core.wsgi import get_wsgi_application
from django.http import HttpResponse
from django.urls import path

urlpatterns = [
    path("admin/", admin.site.urls),
    path("groups", lambda _: HttpResponse(",".join(Group.objects.values_list("name", flat=True)))),
    path("expire", lambda _: HttpResponse(Session.objects.all().delete()[0])),
]


class Server(ThreadingMixIn, WSGIServer):
    daemon_threads = True


call_command("migrate", verbosity=0)
User.objects.create_superuser("root", password="correct horse")
server = make_server("127.0.0.1", 0, StaticFilesHandler(get_wsgi_application()), Server)
print(server.server_port, flush=True)
server.serve_forever()
