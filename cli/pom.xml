<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.slurmtwin</groupId>
    <artifactId>slurmtwin-parent</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>slurmtwin-cli</artifactId>
  <description>The slurmtwin command.</description>

  <dependencies>
    <dependency><groupId>org.slurmtwin</groupId><artifactId>slurmtwin-emulator</artifactId></dependency>
    <dependency><groupId>org.slurmtwin</groupId><artifactId>slurmtwin-study</artifactId></dependency>
    <dependency><groupId>org.slurmtwin</groupId><artifactId>slurmtwin-live</artifactId></dependency>
    <dependency><groupId>info.picocli</groupId><artifactId>picocli</artifactId></dependency>
    <dependency><groupId>com.tngtech.archunit</groupId><artifactId>archunit</artifactId><scope>test</scope></dependency>
  </dependencies>

  <properties>
    <shaded.name>slurmtwin</shaded.name>
    <shaded.main>org.slurmtwin.cli.Main</shaded.main>
    <maven.javadoc.skip>true</maven.javadoc.skip>
    <!-- These tests run last, when no other module is left to use a second core. -->
    <forkCount>2</forkCount>
  </properties>

  <build>
    <plugins>
      <plugin><artifactId>maven-shade-plugin</artifactId></plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <!-- Trials on real daemons are timed, and need the machine to themselves. -->
      <id>real-slurm</id>
      <properties><forkCount>1</forkCount></properties>
    </profile>
    <profile>
      <id>release</id>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <version>3.6.4</version>
            <executions>
              <execution>
                <phase>prepare-package</phase>
                <goals><goal>exec</goal></goals>
                <configuration>
                  <executable>${java.home}/bin/java</executable>
                  <arguments>
                    <argument>-cp</argument>
                    <classpath/>
                    <argument>${shaded.main}</argument>
                    <argument>completion</argument>
                  </arguments>
                  <outputFile>${project.build.directory}/slurmtwin.bash</outputFile>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-assembly-plugin</artifactId>
            <version>3.8.0</version>
            <executions>
              <execution>
                <phase>package</phase>
                <goals><goal>single</goal></goals>
                <configuration>
                  <descriptors><descriptor>src/assembly/archive.xml</descriptor></descriptors>
                  <finalName>slurmtwin-${project.version}</finalName>
                  <appendAssemblyId>false</appendAssemblyId>
                  <attach>false</attach>
                  <tarLongFileMode>posix</tarLongFileMode>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
