# From the repository's root: docker build -f docs/deploy/Dockerfile -t targum .
FROM --platform=$BUILDPLATFORM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG TARGETOS TARGETARCH
RUN CGO_ENABLED=0 GOOS=$TARGETOS GOARCH=$TARGETARCH go build -trimpath -ldflags '-s -w' -o /targum ./cmd/targum

FROM scratch
COPY --from=build /targum /targum
# A number, because there is no /etc/passwd and Kubernetes can verify only that.
USER 65532:65532
# A published port cannot reach the container's loopback.
ENV TARGUM_LISTEN=0.0.0.0:5000
EXPOSE 5000
ENTRYPOINT ["/targum"]
CMD ["serve"]
