<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.tealwake</groupId>
    <artifactId>tealwake</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>demo</artifactId>
  <description>The whole pipeline on generated data</description>

  <dependencies>
    <dependency>
      <groupId>dev.tealwake</groupId>
      <artifactId>app</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.tealwake</groupId>
      <artifactId>local-mariadb</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <!-- For its Jackcess, which writes the demo's Access file. -->
      <groupId>dev.tealwake</groupId>
      <artifactId>producer-access</artifactId>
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
    <finalName>demo</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>launcher-classpath</id>
            <phase>package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputDirectory>${project.build.directory}/lib</outputDirectory>
              <stripVersion>true</stripVersion>
              <overWriteReleases>true</overWriteReleases>
              <overWriteSnapshots>true</overWriteSnapshots>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
