ARG BUILD_IMAGE=docker.io/library/rust:1.95-bookworm
ARG RUN_IMAGE=docker.io/library/debian:bookworm-slim

FROM ${BUILD_IMAGE} AS build
# `dev` builds sooner, and runs far more slowly.
ARG PROFILE=release
WORKDIR /source
COPY . .
# The two caches outlive a build, so after a change only Recreo's own crates are compiled.
RUN --mount=type=cache,id=recreo-crates,target=/usr/local/cargo/registry \
    --mount=type=cache,id=recreo-build,target=/build \
    CARGO_BUILD_BUILD_DIR=/build cargo build --locked --profile "$PROFILE" --workspace --exclude recreo-tests \
    && install --strip -D --target-directory /programs target/*/recreo target/*/recreo-admin target/*/recreo-play

FROM ${RUN_IMAGE}
RUN useradd --uid 10001 --user-group --create-home recreo \
    && install --directory --owner recreo --group recreo --mode 700 /data
# For the consoles' HTTPS, and for TLS to PostgreSQL.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /programs/ /usr/local/bin/
USER 10001:10001
ENV RECREO_DATA=/data RECREO_LISTEN=0.0.0.0:8080
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s CMD ["recreo", "ready"]
CMD ["recreo"]
