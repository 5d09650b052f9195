<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.corewarden</groupId>
    <artifactId>corewarden</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>corewarden-simulator</artifactId>
  <description>An in-memory cluster that runs the real services on a fake clock, replays of job histories, and the demo's queue.</description>

  <dependencies>
    <dependency>
      <groupId>io.corewarden</groupId>
      <artifactId>corewarden-usage-aggregator</artifactId>
    </dependency>
    <dependency>
      <groupId>io.corewarden</groupId>
      <artifactId>corewarden-policy-engine</artifactId>
    </dependency>
    <dependency>
      <groupId>io.corewarden</groupId>
      <artifactId>corewarden-action-executor</artifactId>
    </dependency>
    <dependency>
      <groupId>commons-io</groupId>
      <artifactId>commons-io</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
