<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.isopath</groupId>
    <artifactId>isopath</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>isopath-api</artifactId>
  <name>Isopath api</name>

  <dependencies>
    <dependency>
      <groupId>dev.isopath</groupId>
      <artifactId>isopath-pricing</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
