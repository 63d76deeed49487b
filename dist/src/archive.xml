<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>archive</id>
  <formats>
    <format>tar.gz</format>
  </formats>
  <files>
    <file>
      <source>${project.basedir}/../cli/src/main/sh/isopath</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>${project.basedir}/../cli/target/isopath.jar</source>
    </file>
  </files>
  <fileSets>
    <!-- The jar's manifest names these files. -->
    <fileSet>
      <directory>${project.basedir}/../cli/target/lib</directory>
      <outputDirectory>lib</outputDirectory>
    </fileSet>
    <fileSet>
      <directory>${project.basedir}/..</directory>
      <outputDirectory/>
      <includes>
        <include>*.md</include>
        <include>LICENSE*</include>
        <include>data/**</include>
        <include>docs/**</include>
      </includes>
    </fileSet>
    <fileSet>
      <directory>${generated}</directory>
      <outputDirectory/>
    </fileSet>
  </fileSets>
</assembly>
