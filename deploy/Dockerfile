# The server, the admin tool and the lab. From the repository's root: docker build -f deploy/Dockerfile -t mirror44 .
FROM debian:12-slim AS build
COPY deploy/packages.txt deploy/list-packages deploy/install-packages /source/deploy/
RUN /source/deploy/install-packages tools server packaging
COPY . /source
RUN cmake -S /source -B /build -G Ninja -DMIRROR44_CLIENT=OFF && cmake --build /build --target package

FROM debian:12-slim
COPY --from=build /build/mirror44-server_*.deb /tmp/
RUN apt-get update && apt-get install --yes --no-install-recommends /tmp/mirror44-server_*.deb \
    && rm -r /tmp/*.deb /var/lib/apt/lists/* && install -d -o 10044 -g 10044 -m 700 /state
# The server and mirror44-admin then both find /state/mirror44-server with no option.
ENV XDG_STATE_HOME=/state HOME=/state
USER 10044:10044
VOLUME /state
EXPOSE 24444/udp
CMD ["mirror44-server"]
