# A server on PostgreSQL and Redis. docs/operations.md says what to put in .env.
name: slipway

services:
  server:
    build: .
    init: true
    restart: unless-stopped
    stop_grace_period: 35s
    # Loopback only, for a proxy that adds TLS.
    ports: ['127.0.0.1:4870:4870']
    env_file: [{ path: .env, required: false }]
    environment:
      DATABASE_URL: postgresql://slipway:${POSTGRES_PASSWORD:?Put one in .env, from openssl rand -hex 32}@postgres/slipway
      REDIS_URL: redis://:${REDIS_PASSWORD:?Put one in .env, from openssl rand -hex 32}@redis
      SLIPWAY_KEY: ${SLIPWAY_KEY:?Put one in .env, from openssl rand -hex 32}
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_healthy }

  postgres:
    image: postgres:17
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: slipway
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ['postgres:/var/lib/postgresql/data']
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=slipway]
      interval: 2s
      retries: 30

  # Redis holds nothing that is not made again from PostgreSQL, so it keeps nothing on disk.
  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, '', --maxmemory-policy, noeviction, --requirepass, '${REDIS_PASSWORD}']
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD}
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 2s
      retries: 30

volumes:
  postgres:
