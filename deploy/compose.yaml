# Ganbate on PostgreSQL and Redis, for a proxy on the host. Settings go in .env, beside this file.
# docs/deployment.md has the steps.
name: ganbate

services:
  ganbate:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    command: ["serve", "--host", "0.0.0.0", "--port", "8000", "--workers", "${WORKERS:-2}"]
    env_file: .env
    environment:
      GANBATE_URL: "${GANBATE_URL:?Set GANBATE_URL in .env}"
      # The host's proxy reaches the container from the gateway of the network below.
      GANBATE_TRUSTED_PROXIES: 172.29.87.0/24
      DATABASE_URL: postgres://ganbate@postgres:5432/ganbate
      # Outside the URL, the password needs no percent-encoding.
      PGPASSWORD: "${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}"
      REDIS_URL: redis://redis:6379/0
    ports: ["127.0.0.1:8000:8000"]
    volumes: ["data:/data"]
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_healthy }
    restart: unless-stopped
    init: true
    # The workers take up to 20 seconds to drain.
    stop_grace_period: 30s
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    # A core dump would hold unretired seeds, and each open table holds a socket.
    ulimits: { core: 0, nofile: 65536 }

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: ganbate
      POSTGRES_DB: ganbate
      POSTGRES_PASSWORD: "${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}"
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      # This asks over TCP, because the server that makes a new database listens only on its socket.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--port", "5432", "--username", "ganbate"]
      interval: 5s
      start_period: 1m
    restart: unless-stopped

  redis:
    image: redis:7
    # Nothing in Redis needs saving.
    command: ["redis-server", "--save", ""]
    healthcheck:
      test: ["CMD", "redis-cli", "-p", "6379", "ping"]
      interval: 5s
    restart: unless-stopped

networks:
  default:
    ipam:
      config:
        - subnet: 172.29.87.0/24

volumes:
  data:
  postgres:
