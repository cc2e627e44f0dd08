<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.tealwake</groupId>
    <artifactId>tealwake</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>access-sql</artifactId>
  <description>Translates Access's saved queries, defaults and validation rules for SQL Server and MariaDB</description>

  <dependencies>
    <dependency>
      <groupId>dev.tealwake</groupId>
      <artifactId>schemas</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.tealwake</groupId>
      <artifactId>testkit</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.tealwake</groupId>
      <artifactId>local-mariadb</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.healthmarketscience.jackcess</groupId>
      <artifactId>jackcess</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.healthmarketscience.jackcess</groupId>
      <artifactId>jackcess-encrypt</artifactId>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>com.healthmarketscience.jackcess</groupId>
          <artifactId>jackcess</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>com.mysql</groupId>
      <artifactId>mysql-connector-j</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.github.spannm</groupId>
      <artifactId>ucanaccess</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
