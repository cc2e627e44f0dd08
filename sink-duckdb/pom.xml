<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.tealwake</groupId>
    <artifactId>tealwake</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>sink-duckdb</artifactId>
  <description>One DuckDB file per source</description>

  <dependencies>
    <dependency>
      <groupId>dev.tealwake</groupId>
      <artifactId>runtime</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.tealwake</groupId>
      <artifactId>duckdb-engine</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.tealwake</groupId>
      <artifactId>testkit</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>oldest-supported-reader</id>
            <phase>generate-test-resources</phase>
            <goals>
              <goal>copy</goal>
            </goals>
            <configuration>
              <skip>${maven.test.skip}</skip>
              <artifact>org.duckdb:duckdb_jdbc:1.2.2.0</artifact>
              <outputDirectory>${project.build.directory}/old-reader</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
