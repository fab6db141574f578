# POSTGRES_PASSWORD=letters-and-digits docker compose -f deploy/compose.yaml up -d
services:
  game:
    build: ..
    restart: unless-stopped
    ports:
      - "127.0.0.1:2048:2048"
    environment:
      DATABASE_URL: postgresql://game:${POSTGRES_PASSWORD:?}@database/game
      GAME_PROXIES: "1"
    depends_on:
      database:
        condition: service_healthy
  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: game
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready -h 127.0.0.1 -U game
      interval: 5s
volumes:
  database:
