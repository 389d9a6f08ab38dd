<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.slurmtwin</groupId>
    <artifactId>slurmtwin-parent</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>slurmtwin-emulator</artifactId>
  <description>A simulation that answers as Slurm does: its commands, slurmrestd, and real processes for jobs.</description>

  <dependencies>
    <dependency><groupId>org.slurmtwin</groupId><artifactId>slurmtwin-simulator</artifactId></dependency>
  </dependencies>
</project>
