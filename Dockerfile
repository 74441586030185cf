FROM python:3.11-slim-bookworm AS build
RUN python -m venv --without-pip /opt/venv
WORKDIR /source
COPY requirements/operator.txt requirements/
RUN pip --python /opt/venv install --require-hashes --only-binary :all: --requirement requirements/operator.txt
COPY pyproject.toml README.md LICENSE ./
COPY src src
RUN pip wheel --no-deps --wheel-dir dist . && pip --python /opt/venv install --no-deps dist/*.whl

FROM python:3.11-slim-bookworm
# The root is read-only when it runs, so Python could not keep what it compiles.
RUN python -m compileall -q -x 'site-packages|/tests?/' /usr/local/lib/python3.11
COPY --from=build /opt/venv /opt/venv
ENV PATH=/opt/venv/bin:$PATH
USER 65532:65532
ENTRYPOINT ["sutler"]
CMD ["run", "--health-address=:8080"]
