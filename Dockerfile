# docker build -t warroom .
# docker run -d --name warroom --restart unless-stopped --env-file .env -v warroom:/data warroom
# docker logs --follow warroom    shows the link that invites the bot
# Or use compose.yaml. docs/hosting/setup.md is the guide.

FROM python:3.13-slim AS build
RUN python -m venv /opt/warroom
WORKDIR /src
COPY . .
RUN /opt/warroom/bin/pip install --no-cache-dir --constraint constraints.txt ".[postgres]"

FROM python:3.13-slim
RUN useradd --uid 10001 --user-group --no-create-home --shell /usr/sbin/nologin warroom
RUN install -d -o warroom -g warroom /data
COPY --from=build /opt/warroom /opt/warroom
ENV PATH=/opt/warroom/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    DATABASE_URL=sqlite:////data/warroom.db \
    BACKUP_DIR=/data/backups
# By number, so that an orchestrator can tell that it is not root.
USER 10001:10001
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=30s --timeout=10s --start-period=2m CMD ["warroom", "health"]
ENTRYPOINT ["warroom"]
CMD ["run"]
