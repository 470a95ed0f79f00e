# The server alone. Runners need a sandbox and a team's toolchains, and run on its own machines.
FROM node:24-bookworm AS build
WORKDIR /source
COPY . .
RUN npm run build

FROM node:24-bookworm-slim
WORKDIR /opt/slipway
COPY --from=build /source/package.json /source/LICENSE ./
COPY --from=build /source/bin bin
COPY --from=build /source/dist dist
RUN ln -s /opt/slipway/bin/slipway.js /usr/local/bin/slipway && install -d -o node -g node -m 700 /data
USER node
ENV SLIPWAY_HOME=/data SLIPWAY_LOG_TO=stderr
VOLUME /data
EXPOSE 4870
HEALTHCHECK --interval=10s --timeout=8s --start-period=60s \
  CMD ["node", "-e", "fetch('http://127.0.0.1:4870/readyz').then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["slipway"]
CMD ["serve", "--host", "0.0.0.0"]
