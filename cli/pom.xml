<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.isopath</groupId>
    <artifactId>isopath</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>isopath-cli</artifactId>
  <name>Isopath cli</name>

  <properties>
    <test.jvm.flags>--add-opens java.base/java.nio=ALL-UNNAMED -Dsun.misc.unsafe.memory.access=allow</test.jvm.flags>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.isopath</groupId>
      <artifactId>isopath-api</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <dependency>
      <groupId>blue.strategic.parquet</groupId>
      <artifactId>parquet-floor</artifactId>
      <version>2.3</version>
    </dependency>
    <dependency>
      <groupId>io.airlift</groupId>
      <artifactId>aircompressor</artifactId>
      <version>2.0.3</version>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <version>2.0.17</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
