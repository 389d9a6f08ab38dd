<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.slurmtwin</groupId>
    <artifactId>slurmtwin-parent</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>slurmtwin-cloud</artifactId>
  <description>What a cloud offers, and what to ask of it.</description>

  <dependencies>
    <dependency><groupId>org.slurmtwin</groupId><artifactId>slurmtwin-io</artifactId></dependency>
    <dependency><groupId>com.fasterxml.jackson.core</groupId><artifactId>jackson-databind</artifactId></dependency>
    <dependency><groupId>com.fasterxml.jackson.dataformat</groupId><artifactId>jackson-dataformat-csv</artifactId></dependency>
    <dependency><groupId>com.fasterxml.jackson.dataformat</groupId><artifactId>jackson-dataformat-yaml</artifactId></dependency>
  </dependencies>
</project>
