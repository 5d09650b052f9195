<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.corewarden</groupId>
    <artifactId>corewarden</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>corewarden-policy-engine</artifactId>
  <description>Keeps the cluster view, runs the policies, applies the rails and emits decisions.</description>

  <dependencies>
    <dependency>
      <groupId>io.corewarden</groupId>
      <artifactId>corewarden-policy-api</artifactId>
    </dependency>
    <dependency>
      <groupId>io.corewarden</groupId>
      <artifactId>corewarden-bus</artifactId>
    </dependency>
    <dependency>
      <groupId>org.yaml</groupId>
      <artifactId>snakeyaml</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-text</artifactId>
    </dependency>
    <dependency>
      <groupId>io.quarkus</groupId>
      <artifactId>quarkus-messaging-kafka</artifactId>
    </dependency>
    <dependency>
      <groupId>io.quarkus</groupId>
      <artifactId>quarkus-smallrye-health</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.cel</groupId>
      <artifactId>cel</artifactId>
      <version>0.15.0</version>
    </dependency>
  </dependencies>
</project>
