# A trial: a synthetic county, whose mail lands in Mailpit at http://localhost:8025.
#   docker compose -f deploy/compose.yaml up
name: povwatch-trial

services:
  povwatch:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    entrypoint: [sh, -ec]
    command:
      - |
        grep -qs '^\[mail\]' county/povwatch.toml || {
          povwatch demo county
          cat /mail.toml >> county/povwatch.toml
        }
        exec povwatch serve
    environment:
      POVWATCH_WORKSPACE: /workspace/county
    volumes:
      - workspace:/workspace
      - ./trial-mail.toml:/mail.toml:ro
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    stop_grace_period: 30s
    depends_on: [mailpit]

  mailpit:
    image: axllent/mailpit:v1.31.3
    ports: ["127.0.0.1:8025:8025"]

volumes:
  workspace:
