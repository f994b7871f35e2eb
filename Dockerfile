# UNTESTED: this image has never been built. docs/team.md describes the set-up.
FROM python:3.12-slim AS build
COPY . /source
RUN python -m venv /opt/briefroom \
    && /opt/briefroom/bin/pip install --no-cache-dir --constraint /source/requirements-dev.txt "/source[team]"

FROM python:3.12-slim
COPY --from=build /opt/briefroom /opt/briefroom
RUN useradd --uid 1000 --create-home briefroom \
    && mkdir -p /data/home /data/workspace \
    && chown -R briefroom /data
ENV PATH=/opt/briefroom/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    BRIEFROOM_HOME=/data/home \
    BRIEFROOM_WORKSPACE=/data/workspace
USER briefroom
WORKDIR /data
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["briefroom"]
CMD ["web", "--host", "0.0.0.0", "--headless"]
