<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <!-- No parent: importing it would also pin our versions of Jackson, Guava and JUnit. -->
  <groupId>org.slurmtwin</groupId>
  <artifactId>slurmtwin-bom</artifactId>
  <version>0.2.0</version>
  <packaging>pom</packaging>
  <description>The versions of slurmtwin's libraries.</description>
  <licenses>
    <license><name>Apache-2.0</name><url>https://www.apache.org/licenses/LICENSE-2.0</url></license>
  </licenses>

  <dependencyManagement>
    <dependencies>
      <dependency><groupId>org.slurmtwin</groupId><artifactId>slurmtwin-slurm-model</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>org.slurmtwin</groupId><artifactId>slurmtwin-io</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>org.slurmtwin</groupId><artifactId>slurmtwin-slurm-conf</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>org.slurmtwin</groupId><artifactId>slurmtwin-slurm-commands</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>org.slurmtwin</groupId><artifactId>slurmtwin-topology</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>org.slurmtwin</groupId><artifactId>slurmtwin-cloud</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>org.slurmtwin</groupId><artifactId>slurmtwin-simulator</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>org.slurmtwin</groupId><artifactId>slurmtwin-emulator</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>org.slurmtwin</groupId><artifactId>slurmtwin-study</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>org.slurmtwin</groupId><artifactId>slurmtwin-testkit</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>org.slurmtwin</groupId><artifactId>slurmtwin-live</artifactId><version>${project.version}</version></dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <pluginManagement>
      <plugins>
        <!-- So that `mvn spotless:apply` finds the plugin in every module. -->
        <plugin><groupId>com.diffplug.spotless</groupId><artifactId>spotless-maven-plugin</artifactId><version>3.11.0</version></plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
