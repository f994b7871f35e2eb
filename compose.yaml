# UNTESTED: this file has never been run. docs/team.md describes the set-up.
#
#   echo "POSTGRES_PASSWORD=$(openssl rand -hex 24)" >> .env
#   docker compose run --rm api users add ann
#   docker compose up --detach

x-briefroom: &briefroom
  build: .
  init: true
  restart: unless-stopped
  env_file: .env
  environment:
    BRIEFROOM_DATABASE__URL: postgresql://briefroom:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}@database/briefroom
  volumes:
    - data:/data
  depends_on:
    database:
      condition: service_healthy

services:
  database:
    image: postgres:17
    command: ["postgres", "-c", "max_connections=200"]
    restart: unless-stopped
    environment:
      POSTGRES_USER: briefroom
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "briefroom"]
      interval: 3s
      retries: 20

  # Both ports are published on loopback only, for a proxy that adds TLS.
  web:
    <<: *briefroom
    command: ["web", "--host", "0.0.0.0", "--headless"]
    ports:
      - "127.0.0.1:8000:8000"

  api:
    <<: *briefroom
    command: ["serve", "--host", "0.0.0.0"]
    ports:
      - "127.0.0.1:8001:8000"

  worker:
    <<: *briefroom
    command: ["worker"]
    deploy:
      replicas: 2

volumes:
  data:
  database:
