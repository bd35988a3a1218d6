# From the repository's root: docker build --file services/boxer/Dockerfile --tag parabox-boxer .
ARG BASE=python:3.11-slim-bookworm

FROM ${BASE} AS build
ARG PIP_OPTIONS=""
ENV PATH=/opt/parabox/bin:/usr/local/bin:/usr/bin:/bin PIP_NO_CACHE_DIR=1
WORKDIR /src
RUN python3 -m venv /opt/parabox && pip install ${PIP_OPTIONS} "pip>=25.1"
COPY pyproject.toml constraints.txt ./
RUN pip install ${PIP_OPTIONS} --constraint constraints.txt --group boxer
COPY . .
RUN pip install ${PIP_OPTIONS} --no-deps .

FROM ${BASE}
COPY --from=build /opt/parabox /opt/parabox
ENV PATH=/opt/parabox/bin:/usr/local/bin:/usr/bin:/bin
USER 10001:10001
EXPOSE 50051 9090
HEALTHCHECK --interval=10s --timeout=10s --start-period=60s \
    CMD ["python", "-m", "parabox_core.rpc.probe", "127.0.0.1:50051"]
ENTRYPOINT ["python", "-m", "parabox_boxer"]
CMD ["--host", "0.0.0.0", "--port", "50051", "--metrics-port", "9090"]
