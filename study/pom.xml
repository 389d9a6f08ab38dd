<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.slurmtwin</groupId>
    <artifactId>slurmtwin-parent</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>slurmtwin-study</artifactId>
  <description>Questions that take many runs, and the pages that answer them.</description>

  <dependencies>
    <dependency><groupId>org.slurmtwin</groupId><artifactId>slurmtwin-simulator</artifactId></dependency>
    <!-- Page.java names this version in the path of the files that it inlines. -->
    <dependency><groupId>org.webjars.npm</groupId><artifactId>uplot</artifactId><version>1.6.30</version></dependency>
  </dependencies>
</project>
