<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.isopath</groupId>
    <artifactId>isopath</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>isopath-coverage</artifactId>
  <packaging>pom</packaging>
  <name>Isopath coverage</name>
  <description>One report of coverage, since each module's tests also run the modules below it.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.isopath</groupId>
      <artifactId>isopath-engine</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.isopath</groupId>
      <artifactId>isopath-pricing</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.isopath</groupId>
      <artifactId>isopath-api</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.isopath</groupId>
      <artifactId>isopath-cli</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.isopath</groupId>
      <artifactId>isopath-spark</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.jacoco</groupId>
        <artifactId>jacoco-maven-plugin</artifactId>
        <executions>
          <execution>
            <id>report</id>
            <phase>verify</phase>
            <goals>
              <goal>report-aggregate</goal>
            </goals>
            <configuration>
              <excludes>
                <exclude>dev/isopath/engine/internal/kernel/**</exclude>
              </excludes>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
