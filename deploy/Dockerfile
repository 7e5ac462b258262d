# From the repository root: docker build -f deploy/Dockerfile -t povwatch .
FROM python:3.11-slim AS build
WORKDIR /source
COPY pyproject.toml requirements.txt README.md ./
COPY daemon daemon
COPY sql sql
COPY reports reports
RUN python -m venv /opt/povwatch \
 && /opt/povwatch/bin/pip install --no-cache-dir --constraint requirements.txt .

FROM python:3.11-slim
RUN useradd --uid 10001 --user-group --create-home povwatch \
 && install -d -o povwatch -g povwatch -m 0750 /workspace /workspace/inbox
COPY --from=build /opt/povwatch /opt/povwatch
ENV PATH=/opt/povwatch/bin:$PATH \
    POVWATCH_WORKSPACE=/workspace \
    NUMBA_CACHE_DIR=/tmp/numba
USER 10001:10001
WORKDIR /workspace
VOLUME /workspace
HEALTHCHECK --interval=5m --start-period=5m CMD ["povwatch", "status"]
ENTRYPOINT ["povwatch"]
CMD ["serve"]
