# The whole system: PARABOX_API_KEYS=... docker compose up --build --wait
name: parabox

x-service: &service
  restart: unless-stopped
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 30s

x-build: &build
  context: .
  args: [BASE, PIP_OPTIONS]

services:
  gateway:
    <<: *service
    image: parabox-gateway
    build: { <<: *build, dockerfile: gateway/Dockerfile }
    ports: ["127.0.0.1:8000:8000"]
    environment:
      PARABOX_API_KEYS: ${PARABOX_API_KEYS:?set it to a key of your choice, such as the output of openssl rand -hex 32}
      PARABOX_CORS_ORIGINS: ${PARABOX_CORS_ORIGINS:-}
      PARABOX_TOKENIZER: tokenizer:50051
      PARABOX_ALIGNER: aligner:50051
      PARABOX_PROJECTOR: projector:50051
      PARABOX_BOXER: boxer:50051
      PARABOX_ANNOTATOR: annotator:50051
      PARABOX_REDIS_URL: redis://redis:6379/0
    depends_on:
      tokenizer: { condition: service_healthy }
      aligner: { condition: service_healthy }
      projector: { condition: service_healthy }
      boxer: { condition: service_healthy }
      annotator: { condition: service_healthy }
      redis: { condition: service_started }

  tokenizer:
    <<: *service
    image: parabox-tokenizer
    build: { <<: *build, dockerfile: services/tokenizer/Dockerfile }

  aligner:
    <<: *service
    image: parabox-aligner
    build: { <<: *build, dockerfile: services/aligner/Dockerfile }
    environment:
      PARABOX_ENCODER: ${PARABOX_ENCODER:-labse}
    volumes: ["encoders:/cache"]

  projector:
    <<: *service
    image: parabox-projector
    build: { <<: *build, dockerfile: services/projector/Dockerfile }

  boxer:
    <<: *service
    image: parabox-boxer
    build: { <<: *build, dockerfile: services/boxer/Dockerfile }

  annotator:
    <<: *service
    image: parabox-annotator
    build: { <<: *build, dockerfile: services/annotator/Dockerfile }
    volumes: ["encoders:/cache"]

  redis:
    <<: *service
    image: redis:7-alpine
    user: redis
    command: [redis-server, --save, "", --maxmemory, 256mb, --maxmemory-policy, volatile-ttl]
    healthcheck:
      test: [CMD, redis-cli, ping]

volumes:
  encoders:
