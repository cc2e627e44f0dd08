FROM maven:3.10.3-eclipse-temurin-25 AS build
WORKDIR /src
COPY . .
RUN --mount=type=cache,target=/root/.m2 \
    mvn -B -ntp -q -Dquick -Dmaven.test.skip -pl release,demo -am package
RUN jar xf release/target/tealwake-*.zip && mv tealwake-*/ /opt/tealwake && chmod 755 /opt/tealwake/bin/tealwake

FROM eclipse-temurin:25.0.3_9-jre-noble AS base
# curl is for health checks. A new volume takes the owner of the folder that it is mounted on.
RUN apt-get update && apt-get install -y --no-install-recommends curl && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --create-home tealwake \
    && install -d -o tealwake -g tealwake /data /data/catalogue
USER 10001:10001
WORKDIR /data

# The demo's generators, which the product's image leaves out.
FROM base AS demo
COPY --from=build /src/demo/target/demo.jar /src/demo/target/lib/ /opt/demo/
ENTRYPOINT ["java", "-Xmx128m", "-cp", "/opt/demo/*"]

FROM base AS tealwake
COPY --from=build /opt/tealwake /opt/tealwake
ENV PATH=/opt/tealwake/bin:$PATH
ENTRYPOINT ["tealwake"]
CMD ["run"]
