<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.corewarden</groupId>
    <artifactId>corewarden</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>corewarden-test-kit</artifactId>
  <description>Tests a policy on a simulated cluster, under the real aggregator, engine and executor.</description>

  <properties>
    <!-- The launcher sets this, and has no use for the kit. -->
    <maven.test.skip>false</maven.test.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.corewarden</groupId>
      <artifactId>corewarden-policy-api</artifactId>
    </dependency>
    <!-- The services' logic, without what connects it to the world. -->
    <dependency>
      <groupId>io.corewarden</groupId>
      <artifactId>corewarden-simulator</artifactId>
      <exclusions>
        <exclusion>
          <groupId>io.quarkus</groupId>
          <artifactId>*</artifactId>
        </exclusion>
        <exclusion>
          <groupId>org.apache.kafka</groupId>
          <artifactId>*</artifactId>
        </exclusion>
        <exclusion>
          <groupId>org.eclipse.angus</groupId>
          <artifactId>*</artifactId>
        </exclusion>
        <exclusion>
          <groupId>commons-io</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- One jar that needs only the API. Its libraries are renamed, so that they cannot clash with a plugin's. -->
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <version>3.6.1</version>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <skip>${maven.test.skip}</skip>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <outputFile>${project.build.directory}/corewarden-test-kit.jar</outputFile>
              <artifactSet>
                <excludes>
                  <exclude>io.corewarden:corewarden-policy-api</exclude>
                  <exclude>com.google.errorprone:*</exclude>
                  <exclude>com.google.j2objc:*</exclude>
                  <exclude>com.google.auto.value:*</exclude>
                  <exclude>com.google.code.findbugs:*</exclude>
                </excludes>
              </artifactSet>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                    <exclude>META-INF/beans.xml</exclude>
                    <exclude>META-INF/maven/**</exclude>
                    <exclude>META-INF/proguard/**</exclude>
                    <exclude>META-INF/versions/**</exclude>
                    <exclude>module-info.class</exclude>
                    <exclude>**/*.proto</exclude>
                    <exclude>io/corewarden/*/messaging/**</exclude>
                    <exclude>io/corewarden/aggregator/streams/**</exclude>
                  </excludes>
                </filter>
              </filters>
              <relocations>
                <relocation>
                  <pattern>com.</pattern>
                  <shadedPattern>io.corewarden.shaded.com.</shadedPattern>
                  <includes>
                    <include>com.fasterxml.**</include>
                    <include>com.google.**</include>
                  </includes>
                </relocation>
                <relocation>
                  <pattern>org.</pattern>
                  <shadedPattern>io.corewarden.shaded.org.</shadedPattern>
                  <includes>
                    <include>org.antlr.**</include>
                    <include>org.apache.commons.**</include>
                    <include>org.jspecify.**</include>
                    <include>org.threeten.**</include>
                    <include>org.yaml.**</include>
                  </includes>
                </relocation>
                <relocation>
                  <pattern>dev.cel.</pattern>
                  <shadedPattern>io.corewarden.shaded.dev.cel.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>cel.parser.internal.</pattern>
                  <shadedPattern>io.corewarden.shaded.cel.parser.internal.</shadedPattern>
                </relocation>
              </relocations>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ApacheNoticeResourceTransformer"/>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/LICENSE</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/LICENSE.txt</resource>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
