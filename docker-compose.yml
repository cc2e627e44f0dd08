# The whole pipeline on generated data, with each source and sink as a service. See docs/docker.md.
#   Access -> SQL Server -> CDC -> the shop on MySQL
#   MariaDB -> a DuckDB file, and a DuckLake on PostgreSQL and S3
name: tealwake

x-password: &password ${TEALWAKE_DEMO_PASSWORD:-Tealwake-demo-only-1}

x-patience: &patience
  interval: 5s
  timeout: 20s
  retries: 6
  start_period: 3m

x-healthy: &healthy
  condition: service_healthy

x-variables: &variables
  JAVA_OPTS: -Xms64m
  PASSWORD: *password
  KAFKA: kafka:9092
  STATUS_HOST: 0.0.0.0
  STATUS_PORT: "8642"
  ACME_URL: jdbc:mariadb://mariadb:3306/acme
  MIRROR_TYPE: sqlserver
  MIRROR_URL: jdbc:sqlserver://sqlserver:1433;databaseName=Hire;trustServerCertificate=true
  MIRROR_USER: sa
  SHOP_URL: jdbc:mysql://mysql:3306/shop
  LAKE_CATALOG: jdbc:postgresql://postgres:5432/lake
  S3_ENDPOINT: http://s3:9000
  AWS_ACCESS_KEY_ID: lake
  AWS_SECRET_ACCESS_KEY: *password
  AWS_EC2_METADATA_DISABLED: "true"

x-settings: &settings ./docker/tealwake.yaml:/data/tealwake.yaml:ro
x-catalogue: &catalogue catalogue:/data/catalogue:ro

x-tealwake: &tealwake
  build: {context: ., target: tealwake}
  environment: *variables
  restart: unless-stopped
  # A service first finishes what it has read.
  stop_grace_period: 30s
  healthcheck:
    <<: *patience
    test: [CMD-SHELL, 'curl -fsS -u ":$$PASSWORD" "http://127.0.0.1:$$STATUS_PORT/health"']

x-sqlserver: &sqlserver
  image: mcr.microsoft.com/mssql/server:2022-CU26-ubuntu-22.04
  platform: linux/amd64

services:
  # Sources

  acme:
    <<: *tealwake
    command: [run, --only, acme]
    volumes: [acme:/data, *settings, *catalogue]
    depends_on: {kafka: *healthy, traffic: *healthy}

  hire:
    <<: *tealwake
    command: [run, --only, hire]
    volumes: [hire:/data, *settings, *catalogue]
    depends_on: {kafka: *healthy, traffic: *healthy}

  hire-mirror:
    <<: *tealwake
    command: [run, --only, hire_mirror]
    volumes: [hire-mirror:/data, *settings, *catalogue]
    depends_on:
      mirror: *healthy
      enable-cdc: {condition: service_completed_successfully}

  # Sinks

  analytics:
    <<: *tealwake
    command: [run, --only, analytics]
    volumes: [analytics:/data, *settings, *catalogue]
    ports: ["127.0.0.1:8642:8642"]
    depends_on: {kafka: *healthy, traffic: *healthy}

  lake:
    <<: *tealwake
    command: [run, --only, lake]
    volumes: [lake:/data, *settings, *catalogue]
    depends_on: {kafka: *healthy, traffic: *healthy, postgres: *healthy, s3: *healthy}

  mirror:
    <<: *tealwake
    command: [run, --only, mirror]
    volumes: [mirror:/data, *settings, *catalogue]
    depends_on: {kafka: *healthy, traffic: *healthy, sqlserver: *healthy}

  shop:
    <<: *tealwake
    command: [run, --only, shop]
    volumes: [shop:/data, *settings, *catalogue]
    depends_on: {hire-mirror: {condition: service_started}, traffic: *healthy}

  # The demo's data

  traffic:
    build: {context: ., target: demo}
    command: [dev.tealwake.demo.Traffic]
    environment:
      PASSWORD: *password
      MARIADB_URL: jdbc:mariadb://mariadb:3306/mysql
      SHOP_URL: jdbc:mysql://mysql:3306/shop
    volumes: [catalogue:/data/catalogue]
    restart: unless-stopped
    healthcheck:
      <<: *patience
      test: [CMD-SHELL, test -f catalogue/hire.accdb]
    depends_on: {mariadb: *healthy, mysql: *healthy}

  # The script fails until the mirror has made its tables and the Agent has started.
  enable-cdc:
    <<: *sqlserver
    entrypoint: [bash, -c]
    command:
      - |
        for try in $$(seq 60); do
          /opt/mssql-tools18/bin/sqlcmd -C -b -I -S sqlserver -U sa -d Hire -i /enable-cdc.sql && exit
          sleep 3
        done
        exit 1
    environment: {SQLCMDPASSWORD: *password}
    volumes: [./docker/enable-cdc.sql:/enable-cdc.sql:ro]
    restart: "no"
    depends_on: {mirror: *healthy}

  # Servers

  kafka:
    # Brokers of 4.3.0 to 4.4.0 can lose the end of a transaction after a crash (KAFKA-20734).
    image: apache/kafka:4.2.2
    environment:
      KAFKA_NODE_ID: "1"
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: PLAINTEXT://kafka:9092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: PLAINTEXT://kafka:9092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: "0"
      KAFKA_OFFSETS_TOPIC_NUM_PARTITIONS: "3"
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: "1"
      KAFKA_TRANSACTION_STATE_LOG_NUM_PARTITIONS: "3"
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: "1"
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: "1"
    volumes: [kafka:/var/lib/kafka/data]
    restart: unless-stopped
    healthcheck:
      <<: *patience
      interval: 15s
      test: [CMD, /opt/kafka/bin/kafka-cluster.sh, cluster-id, --bootstrap-server, "kafka:9092"]

  mariadb:
    image: mariadb:11.4.12
    command: [--log-bin=binlog, --binlog-format=ROW]
    environment: {MARIADB_ROOT_PASSWORD: *password}
    volumes: [mariadb:/var/lib/mysql]
    ports: ["127.0.0.1:13306:3306"]
    restart: unless-stopped
    healthcheck:
      <<: *patience
      test: [CMD, healthcheck.sh, --connect, --innodb_initialized]

  sqlserver:
    <<: *sqlserver
    environment:
      ACCEPT_EULA: "Y"
      MSSQL_PID: Developer
      MSSQL_AGENT_ENABLED: "true"
      MSSQL_MEMORY_LIMIT_MB: "2048"
      MSSQL_SA_PASSWORD: *password
      SQLCMDPASSWORD: *password
    volumes: [sqlserver:/var/opt/mssql]
    ports: ["127.0.0.1:11433:1433"]
    restart: unless-stopped
    healthcheck:
      <<: *patience
      test: [CMD, /opt/mssql-tools18/bin/sqlcmd, -C, -b, -S, localhost, -U, sa, -Q, SELECT 1]

  mysql:
    image: mysql:8.4.8
    environment:
      MYSQL_ROOT_PASSWORD: *password
      MYSQL_DATABASE: shop
      MYSQL_USER: shop
      MYSQL_PASSWORD: *password
    volumes: [mysql:/var/lib/mysql]
    ports: ["127.0.0.1:23306:3306"]
    restart: unless-stopped
    healthcheck:
      <<: *patience
      # Over TCP, which is off while the image sets the server up.
      test: [CMD, mysqladmin, ping, --host=127.0.0.1, --silent]

  postgres:
    image: postgres:17.6
    environment:
      POSTGRES_DB: lake
      POSTGRES_USER: lake
      POSTGRES_PASSWORD: *password
    volumes: [postgres:/var/lib/postgresql/data]
    ports: ["127.0.0.1:15432:5432"]
    restart: unless-stopped
    healthcheck:
      <<: *patience
      test: [CMD, pg_isready, --host=127.0.0.1, --username=lake]

  s3:
    image: andrewgaul/s3proxy:4.1.0
    # A folder is a bucket.
    command: [sh, -c, mkdir -p /data/lake && exec /opt/s3proxy/run-docker-container.sh]
    environment:
      S3PROXY_ENDPOINT: http://0.0.0.0:9000
      S3PROXY_IDENTITY: lake
      S3PROXY_CREDENTIAL: *password
    volumes: [s3:/data]
    ports: ["127.0.0.1:19000:9000"]
    restart: unless-stopped
    healthcheck:
      <<: *patience
      test: [CMD, bash, -c, "</dev/tcp/127.0.0.1/9000"]

volumes:
  acme:
  analytics:
  catalogue:
  hire:
  hire-mirror:
  kafka:
  lake:
  mariadb:
  mirror:
  mysql:
  postgres:
  s3:
  shop:
  sqlserver:
