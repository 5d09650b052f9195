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

  <properties>
    <packages.skip>true</packages.skip>
  </properties>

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
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-compress</artifactId>
    </dependency>
    <dependency>
      <groupId>org.eclipse.packager</groupId>
      <artifactId>packager-rpm</artifactId>
      <version>0.21.0</version>
    </dependency>
    <dependency>
      <groupId>org.cyclonedx</groupId>
      <artifactId>cyclonedx-core-java</artifactId>
      <version>12.1.0</version>
    </dependency>
    <dependency>
      <groupId>io.corewarden</groupId>
      <artifactId>corewarden-test-support</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.6.4</version>
        <executions>
          <execution>
            <id>packages</id>
            <phase>package</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <skip>${packages.skip}</skip>
              <executable>${java.home}/bin/java</executable>
              <arguments>
                <argument>-XX:+UseSerialGC</argument>
                <argument>-Dslf4j.internal.verbosity=ERROR</argument>
                <argument>-classpath</argument>
                <classpath/>
                <argument>io.corewarden.deploy.pack.Packager</argument>
                <argument>${maven.multiModuleProjectDirectory}</argument>
                <argument>${project.version}</argument>
              </arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>packages</id>
      <properties>
        <packages.skip>false</packages.skip>
      </properties>
    </profile>
    <!-- The slow tests install them. -->
    <profile>
      <id>slow</id>
      <properties>
        <packages.skip>false</packages.skip>
      </properties>
    </profile>
  </profiles>
</project>
