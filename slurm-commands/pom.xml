<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.slurmtwin</groupId>
    <artifactId>slurmtwin-parent</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>slurmtwin-slurm-commands</artifactId>
  <description>What Slurm's commands take and print.</description>

  <dependencies>
    <dependency><groupId>org.slurmtwin</groupId><artifactId>slurmtwin-io</artifactId></dependency>
    <dependency><groupId>com.fasterxml.jackson.core</groupId><artifactId>jackson-databind</artifactId></dependency>
  </dependencies>
</project>
