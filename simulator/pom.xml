<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.slurmtwin</groupId>
    <artifactId>slurmtwin-parent</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>slurmtwin-simulator</artifactId>
  <description>Plays one scenario on a simulated Slurm cluster.</description>

  <dependencies>
    <dependency><groupId>org.slurmtwin</groupId><artifactId>slurmtwin-slurm-conf</artifactId></dependency>
    <dependency><groupId>org.slurmtwin</groupId><artifactId>slurmtwin-slurm-commands</artifactId></dependency>
    <dependency><groupId>org.slurmtwin</groupId><artifactId>slurmtwin-topology</artifactId></dependency>
    <dependency><groupId>org.slurmtwin</groupId><artifactId>slurmtwin-cloud</artifactId></dependency>
      <dependency><groupId>org.objenesis</groupId><artifactId>objenesis</artifactId><version>3.6</version></dependency>
  </dependencies>
</project>
