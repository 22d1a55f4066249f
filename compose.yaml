# The whole site behind Caddy. It needs a .env file: see docs/operators/deployment.md.

x-logging: &logging
  driver: local
  options:
    max-size: 10m
    max-file: "3"

x-crownhead: &crownhead
  build: .
  init: true
  restart: unless-stopped
  logging: *logging
  stop_grace_period: 20s
  env_file: .env
  environment:
    CROWNHEAD_PUBLIC_URL: ${CROWNHEAD_PUBLIC_URL:?set it in .env}
    CROWNHEAD_SECRET_KEY: ${CROWNHEAD_SECRET_KEY:?set it in .env}
    CROWNHEAD_TRUSTED_PROXIES: 172.29.83.0/24
    DATABASE_URL: postgresql://crownhead:${POSTGRES_PASSWORD:?set it in .env}@postgres/crownhead
    REDIS_URL: redis://redis
  volumes:
    - cache:/var/cache/crownhead
  depends_on:
    migrate:
      condition: service_completed_successfully
    redis:
      condition: service_started

x-web: &web
  <<: *crownhead
  healthcheck:
    test:
      - CMD
      - python
      - -c
      - import urllib.request; urllib.request.urlopen("http://127.0.0.1:8000/healthz")
    interval: 10s
    start_period: 30s

services:
  postgres:
    image: postgres:17
    command: postgres -c max_connections=200
    restart: unless-stopped
    logging: *logging
    # Parallel queries and vacuums outgrow Docker's 64 MB.
    shm_size: 256mb
    environment:
      POSTGRES_USER: crownhead
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username crownhead
      interval: 2s
      retries: 30

  redis:
    image: valkey/valkey:8
    command: ["valkey-server", "--save", ""]
    restart: unless-stopped
    logging: *logging

  migrate:
    <<: *crownhead
    command: migrate --no-input
    restart: "no"
    depends_on:
      postgres:
        condition: service_healthy

  web-1: *web
  web-2: *web

  clock:
    <<: *crownhead
    command: worker --lane clock

  bots:
    <<: *crownhead
    command: worker --lane bots

  # It runs the analysis lane too. Being niced counts for nothing between containers.
  reviews:
    <<: *crownhead
    command: worker --lane reviews
    cpu_shares: 128

  alerts:
    <<: *crownhead
    command: worker --lane alerts

  caddy:
    image: caddy:2
    restart: unless-stopped
    logging: *logging
    environment:
      CROWNHEAD_PUBLIC_URL: ${CROWNHEAD_PUBLIC_URL:?set it in .env}
      CROWNHEAD_CADDY_OPTIONS: ${CROWNHEAD_CADDY_OPTIONS:-}
      CROWNHEAD_WEBS: web-1:8000 web-2:8000
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - ./config/server/launcher/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    networks: [default, edge]
    depends_on:
      web-1:
        condition: service_healthy
      web-2:
        condition: service_healthy

networks:
  default:
    ipam:
      config:
        - subnet: 172.29.83.0/24
  # Without IPv6 here, Docker would relay every IPv6 visitor from one address, under one rate limit.
  edge:
    enable_ipv6: true

volumes:
  cache:
  certificates:
  postgres:
