<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.slurmtwin</groupId>
    <artifactId>slurmtwin-parent</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>slurmtwin-slurm-conf</artifactId>
  <description>Reads, checks, edits and writes Slurm's configuration files.</description>

  <dependencies>
    <dependency><groupId>org.slurmtwin</groupId><artifactId>slurmtwin-io</artifactId></dependency>
    <dependency><groupId>io.github.java-diff-utils</groupId><artifactId>java-diff-utils</artifactId><version>4.15</version></dependency>
  </dependencies>
</project>
