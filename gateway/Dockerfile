# From the repository's root: docker build --file gateway/Dockerfile --tag parabox-gateway .
ARG BASE=python:3.11-slim-bookworm

FROM ${BASE} AS build
ARG PIP_OPTIONS=""
ENV PATH=/opt/parabox/bin:/usr/local/bin:/usr/bin:/bin PIP_NO_CACHE_DIR=1
WORKDIR /src
RUN python3 -m venv /opt/parabox && pip install ${PIP_OPTIONS} "pip>=25.1"
COPY pyproject.toml constraints.txt ./
RUN pip install ${PIP_OPTIONS} --constraint constraints.txt --group gateway
COPY . .
RUN pip install ${PIP_OPTIONS} --no-deps .

FROM ${BASE}
COPY --from=build /opt/parabox /opt/parabox
ENV PATH=/opt/parabox/bin:/usr/local/bin:/usr/bin:/bin
USER 10001:10001
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=10s --start-period=60s \
    CMD ["python", "-c", "import httpx; httpx.get('http://127.0.0.1:8000/healthz', trust_env=False).raise_for_status()"]
ENTRYPOINT ["parabox"]
CMD ["serve", "--host", "0.0.0.0", "--port", "8000"]
