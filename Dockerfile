FROM python:3.13-slim

# `container` keeps the server from offering phones an address that is only the container's.
ENV GAME_HOST=0.0.0.0 \
    GAME_DATA_DIR=/data \
    PYTHONUNBUFFERED=1 \
    container=oci

WORKDIR /src
COPY pyproject.toml requirements.txt constraints.txt README.md ./
COPY game game
COPY templates templates
COPY static static
# This installs the folder itself; constraints.txt pins the versions.
# hadolint ignore=DL3013
RUN pip install --no-cache-dir --constraint constraints.txt ".[postgres]"
RUN useradd --uid 10001 --no-create-home twenty48 && install -d -o twenty48 /data

USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 2048
# The empty ProxyHandler keeps http_proxy from diverting the check.
HEALTHCHECK --interval=30s --timeout=5s --start-period=15s \
    CMD ["python", "-c", "import os, urllib.request as web; web.build_opener(web.ProxyHandler({})).open(f\"http://127.0.0.1:{os.getenv('PORT', 2048)}/healthz\")"]
CMD ["twenty48", "serve"]
