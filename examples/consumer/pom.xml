<?xml version="1.0" encoding="UTF-8"?>
<!-- A project that uses slurmtwin as anyone else's would. Run `mvn install` in the checkout first. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>example</groupId>
  <artifactId>slurmtwin-consumer</artifactId>
  <version>1</version>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <maven.compiler.release>17</maven.compiler.release>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.slurmtwin</groupId>
        <artifactId>slurmtwin-bom</artifactId>
        <version>0.2.0</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <!-- Enough on its own to read, check and edit configuration files. -->
    <dependency>
      <groupId>org.slurmtwin</groupId>
      <artifactId>slurmtwin-slurm-conf</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slurmtwin</groupId>
      <artifactId>slurmtwin-simulator</artifactId>
    </dependency>
    <!-- Comparisons, sweeps, plans and fault searches. -->
    <dependency>
      <groupId>org.slurmtwin</groupId>
      <artifactId>slurmtwin-study</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slurmtwin</groupId>
      <artifactId>slurmtwin-testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>5.14.5</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin><artifactId>maven-compiler-plugin</artifactId><version>3.16.0</version></plugin>
      <plugin><artifactId>maven-resources-plugin</artifactId><version>3.5.0</version></plugin>
      <plugin><artifactId>maven-surefire-plugin</artifactId><version>3.6.1</version></plugin>
      <plugin><artifactId>maven-jar-plugin</artifactId><version>3.5.1</version></plugin>
    </plugins>
  </build>
</project>
