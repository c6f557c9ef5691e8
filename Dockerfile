FROM --platform=$BUILDPLATFORM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG TARGETOS TARGETARCH VERSION=devel
RUN CGO_ENABLED=0 GOOS=$TARGETOS GOARCH=$TARGETARCH \
    go build -trimpath -ldflags "-s -w -X main.stamp=$VERSION" -o /stillopen ./cmd/stillopen
RUN .ci/notices $TARGETOS $TARGETARCH /THIRD_PARTY_NOTICES.txt

FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /stillopen /THIRD_PARTY_NOTICES.txt /
USER 65532:65532
# This is off loopback, so serve will not start until it is given --auth.
ENV STILLOPEN_LISTEN=:8080
EXPOSE 8080
ENTRYPOINT ["/stillopen"]
CMD ["serve"]
