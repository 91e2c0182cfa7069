# docker build -t warroom .
# docker run -d --restart unless-stopped --env-file .env -v warroom:/data warroom

FROM python:3.13-slim AS build
RUN python -m venv /opt/warroom
WORKDIR /src
COPY . .
RUN /opt/warroom/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.13-slim
RUN useradd --uid 10001 --user-group --no-create-home --shell /usr/sbin/nologin warroom \
    && install -d -o warroom -g warroom /data
COPY --from=build /opt/warroom /opt/warroom
ENV PATH=/opt/warroom/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    DATABASE_URL=sqlite:////data/warroom.db
# By number, so that an orchestrator can tell that it is not root.
USER 10001:10001
WORKDIR /data
VOLUME /data
ENTRYPOINT ["warroom"]
CMD ["run"]
