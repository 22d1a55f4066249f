# The whole site behind nginx. It needs a .env file and a certificate: see docs/operators/deployment.md.

x-crownhead: &crownhead
  build: .
  init: true
  restart: unless-stopped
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

  nginx:
    image: nginx:stable
    # nginx.conf names two local ports; here the web processes are hosts of their own.
    command:
      - sh
      - -c
      - >-
        sed -E 's/127.0.0.1:800([12])/web-\1:8000/' /crownhead/nginx.conf > /etc/nginx/nginx.conf
        && exec nginx -g 'daemon off;'
    restart: unless-stopped
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - ./nginx.conf:/crownhead/nginx.conf:ro
      # One by one, so that Docker follows them: certbot's folder holds only relative links.
      - &certificate
        type: bind
        source: ${CERTIFICATES:?set it in .env}/fullchain.pem
        target: /etc/nginx/certs/fullchain.pem
        read_only: true
        bind:
          create_host_path: false
      - <<: *certificate
        source: ${CERTIFICATES:?set it in .env}/privkey.pem
        target: /etc/nginx/certs/privkey.pem
    networks: [default, edge]
    depends_on:
      web-1:
        condition: service_healthy
        restart: true
      web-2:
        condition: service_healthy
        restart: true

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
  postgres:
