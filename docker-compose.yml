# Needs PROMPTC_ADMIN_KEY and POSTGRES_PASSWORD, from the environment or a .env file. See docs/operations.md.
name: promptc

services:
  promptc:
    build: .
    restart: unless-stopped
    read_only: true
    environment:
      DATABASE_URL: postgres://promptc@postgres:5432/promptc
      # Outside the URL, a password needs no escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD to a secret of your own}
      REDIS_URL: redis://redis:6379
      PROMPTC_ADMIN_KEY: ${PROMPTC_ADMIN_KEY:?Set PROMPTC_ADMIN_KEY to a secret of 16 characters or more}
    ports:
      # A range, such as 3000-3002, gives each replica a port.
      - 127.0.0.1:${PROMPTC_PORTS:-3000}:3000
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_healthy

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: promptc
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD to a secret of your own}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the server that sets up a new database answers on the socket only.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=promptc]
      interval: 2s
      retries: 30

  redis:
    image: redis:7
    restart: unless-stopped
    # Only a cache: nothing is saved, and the least used entries make room.
    command: [redis-server, --save, '', --maxmemory, 256mb, --maxmemory-policy, allkeys-lru]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 2s
      retries: 30

volumes:
  postgres:
