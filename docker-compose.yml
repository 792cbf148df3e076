# Needs POSTGRES_PASSWORD, and RECWHY_URL once the study is public. See docs/deployment.md.

x-recwhy: &recwhy
  build: .
  restart: unless-stopped
  init: true
  # Time to finish the request or the task in hand.
  stop_grace_period: 1m
  environment:
    DATABASE_URL: postgres://recwhy@postgres/recwhy
    PGPASSWORD: ${POSTGRES_PASSWORD:?Put a long random POSTGRES_PASSWORD in .env}
    REDIS_URL: redis://redis
    RECWHY_URL: ${RECWHY_URL:-}
  volumes:
    - home:/data
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }

services:
  web:
    <<: *recwhy
    command: [recwhy, serve, --host, 0.0.0.0, --processes, "2"]
    ports:
      - 127.0.0.1:8000:8000
    healthcheck:
      test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]
      start_period: 60s

  worker:
    <<: *recwhy
    command: [recwhy, worker]
    healthcheck:
      test: [CMD-SHELL, "celery --broker $$REDIS_URL inspect ping --timeout 10 --destination celery@$$(hostname)"]
      interval: 1m
      start_period: 60s

  scheduler:
    <<: *recwhy
    command: [recwhy, scheduler]
    healthcheck:
      test: [CMD, recwhy, scheduler, --check]
      interval: 1m
      start_period: 90s

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: recwhy
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Put a long random POSTGRES_PASSWORD in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=recwhy]
      interval: 5s
      start_period: 30s

  # It holds nothing that the database cannot tell again, so it needs no volume.
  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  home:
  postgres:
