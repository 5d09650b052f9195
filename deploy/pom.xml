<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.corewarden</groupId>
    <artifactId>corewarden</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>corewarden-deploy</artifactId>
  <description>The packages, the image, the chart and the Ansible role, and their tests.</description>

  <dependencies>
    <dependency>
      <groupId>io.corewarden</groupId>
      <artifactId>corewarden-server</artifactId>
    </dependency>
    <dependency>
      <groupId>io.corewarden</groupId>
      <artifactId>corewarden-node-agent</artifactId>
    </dependency>
    <dependency>
      <groupId>io.corewarden</groupId>
      <artifactId>corewarden-test-support</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
