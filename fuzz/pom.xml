<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.slurmtwin</groupId>
    <artifactId>slurmtwin-parent</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>slurmtwin-fuzz</artifactId>
  <description>Jazzer targets for the parsers. Not shipped.</description>

  <dependencies>
    <dependency><groupId>org.slurmtwin</groupId><artifactId>slurmtwin-live</artifactId></dependency>
    <dependency><groupId>org.slurmtwin</groupId><artifactId>slurmtwin-study</artifactId></dependency>
    <dependency><groupId>com.code-intelligence</groupId><artifactId>jazzer</artifactId><version>0.30.0</version></dependency>
  </dependencies>

  <properties>
    <shaded.name>fuzz</shaded.name>
    <shaded.main>org.slurmtwin.fuzz.Campaign</shaded.main>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <build>
    <plugins>
      <plugin><artifactId>maven-shade-plugin</artifactId></plugin>
    </plugins>
  </build>
</project>
