<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>org.slurmtwin</groupId>
  <artifactId>slurmtwin-parent</artifactId>
  <version>0.2.0</version>
  <packaging>pom</packaging>
  <name>slurmtwin</name>
  <description>A digital twin of a Slurm cluster.</description>
  <licenses>
    <license><name>Apache-2.0</name><url>https://www.apache.org/licenses/LICENSE-2.0</url></license>
  </licenses>

  <modules>
    <module>bom</module>
    <module>slurm-model</module>
    <module>io</module>
    <module>slurm-conf</module>
    <module>slurm-commands</module>
    <module>topology</module>
    <module>cloud</module>
    <module>simulator</module>
    <module>emulator</module>
    <module>study</module>
    <module>testkit</module>
    <module>live</module>
    <module>cli</module>
    <module>benchmarks</module>
  </modules>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <project.build.outputTimestamp>2026-01-01T00:00:00Z</project.build.outputTimestamp>
    <maven.compiler.release>17</maven.compiler.release>
    <google-java-format.version>1.28.0</google-java-format.version>
    <jmh.version>1.37</jmh.version>
    <errorprone.options>-XepExcludedPaths:.*/generated-(test-)?sources/.*</errorprone.options>
    <!-- Tests are short: the optimising compiler would cost more than it saves. -->
    <argLine>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC</argLine>
    <!-- The Slurm releases that the real-slurm tests run on, such as 24.11,26.05. -->
    <slurmtwin.realSlurm/>
  </properties>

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
      <dependency><groupId>com.fasterxml.jackson</groupId><artifactId>jackson-bom</artifactId><version>2.23.0</version><type>pom</type><scope>import</scope></dependency>
      <dependency><groupId>org.junit</groupId><artifactId>junit-bom</artifactId><version>5.14.5</version><type>pom</type><scope>import</scope></dependency>
      <dependency><groupId>com.google.guava</groupId><artifactId>guava</artifactId><version>33.8.0-jre</version></dependency>
      <dependency><groupId>info.picocli</groupId><artifactId>picocli</artifactId><version>4.7.7</version></dependency>
      <dependency><groupId>org.jgrapht</groupId><artifactId>jgrapht-core</artifactId><version>1.5.3</version></dependency>
      <dependency><groupId>org.openjdk.jmh</groupId><artifactId>jmh-core</artifactId><version>${jmh.version}</version></dependency>
      <dependency><groupId>com.tngtech.archunit</groupId><artifactId>archunit</artifactId><version>1.5.1</version></dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency><groupId>org.jspecify</groupId><artifactId>jspecify</artifactId><version>1.0.1</version></dependency>
    <dependency><groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId><scope>test</scope></dependency>
    <dependency><groupId>net.jqwik</groupId><artifactId>jqwik</artifactId><version>1.9.3</version><scope>test</scope></dependency>
    <dependency><groupId>org.assertj</groupId><artifactId>assertj-core</artifactId><version>3.27.7</version><scope>test</scope></dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <plugin><artifactId>maven-resources-plugin</artifactId><version>3.5.0</version></plugin>
        <plugin><artifactId>maven-jar-plugin</artifactId><version>3.5.1</version></plugin>
        <plugin><artifactId>maven-install-plugin</artifactId><version>3.1.4</version></plugin>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <version>3.16.0</version>
          <configuration>
            <!-- Most messages are built once, so linking each + costs more than it saves. -->
            <compilerArgs><arg>-XDstringConcat=inline</arg></compilerArgs>
          </configuration>
          <executions>
            <execution>
              <!-- Tests are compiled and run on the class path, where they may use any package. -->
              <id>default-testCompile</id>
              <configuration><useModulePath>false</useModulePath></configuration>
            </execution>
          </executions>
        </plugin>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <version>3.6.1</version>
          <configuration>
            <useModulePath>false</useModulePath>
            <failIfNoSpecifiedTests>false</failIfNoSpecifiedTests>
            <systemPropertyVariables>
              <slurmtwin.root>${maven.multiModuleProjectDirectory}</slurmtwin.root>
              <slurmtwin.realSlurm>${slurmtwin.realSlurm}</slurmtwin.realSlurm>
            </systemPropertyVariables>
            <properties>
              <configurationParameters>
                jqwik.seeds.whenfixed = ALLOW
                jqwik.reporting.onlyfailures = true
                jqwik.database =
              </configurationParameters>
            </properties>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-shade-plugin</artifactId>
          <version>3.6.2</version>
          <configuration>
            <createDependencyReducedPom>false</createDependencyReducedPom>
            <outputFile>${project.build.directory}/${shaded.name}.jar</outputFile>
            <filters>
              <filter>
                <artifact>*:*</artifact>
                <excludes>
                  <exclude>module-info.class</exclude>
                  <exclude>META-INF/versions/*/module-info.class</exclude>
                  <exclude>META-INF/MANIFEST.MF</exclude>
                </excludes>
              </filter>
            </filters>
            <transformers>
              <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
              <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                <mainClass>${shaded.main}</mainClass>
                <manifestEntries>
                  <Multi-Release>true</Multi-Release>
                  <Implementation-Version>${project.version}</Implementation-Version>
                </manifestEntries>
              </transformer>
            </transformers>
          </configuration>
          <executions><execution><phase>package</phase><goals><goal>shade</goal></goals></execution></executions>
        </plugin>
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.11.0</version>
          <configuration>
            <java>
              <googleJavaFormat><version>${google-java-format.version}</version></googleJavaFormat>
            </java>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>

  <profiles>
    <profile>
      <!-- The formatter, Error Prone and NullAway. -Dquick leaves them out. -->
      <id>checks</id>
      <activation><property><name>!quick</name></property></activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <compilerArgs>
                <arg>-Xlint:all,-processing</arg>
                <arg>-Werror</arg>
                <arg>-XDstringConcat=inline</arg>
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
                <arg>-Xplugin:ErrorProne ${errorprone.options} -Xep:NullAway:ERROR -XepOpt:NullAway:OnlyNullMarked=true</arg>
              </compilerArgs>
              <annotationProcessorPaths combine.children="append">
                <path><groupId>com.google.errorprone</groupId><artifactId>error_prone_core</artifactId><version>2.42.0</version></path>
                <path><groupId>com.uber.nullaway</groupId><artifactId>nullaway</artifactId><version>0.14.4</version></path>
              </annotationProcessorPaths>
            </configuration>
            <executions>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs combine.self="override">
                    <arg>-Xlint:all,-processing</arg>
                    <arg>-Werror</arg>
                    <arg>-XDcompilePolicy=simple</arg>
                    <arg>--should-stop=ifError=FLOW</arg>
                    <arg>-Xplugin:ErrorProne ${errorprone.options} -Xep:NullAway:OFF -XepOpt:NullAway:OnlyNullMarked=true</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <executions><execution><goals><goal>check</goal></goals></execution></executions>
          </plugin>
        </plugins>
      </build>
    </profile>
    <profile>
      <!-- Sources and Javadoc beside each library's jar, and the archive in cli/target. -->
      <id>release</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-source-plugin</artifactId>
            <version>3.4.0</version>
            <executions><execution><goals><goal>jar-no-fork</goal></goals></execution></executions>
          </plugin>
          <plugin>
            <artifactId>maven-javadoc-plugin</artifactId>
            <version>3.12.0</version>
            <configuration>
              <doclint>all,-missing</doclint>
              <quiet>true</quiet>
              <!-- These are exported to the emulator alone, and name types that are not exported. -->
              <excludePackageNames>*.simulator.controller:*.simulator.controller.*:*.simulator.engine:*.simulator.replay:*.simulator.world:*.simulator.world.*</excludePackageNames>
              <bottom>Licensed under Apache-2.0.</bottom>
              <detectOfflineLinks>false</detectOfflineLinks>
              <additionalJOption>-J-XX:TieredStopAtLevel=1</additionalJOption>
            </configuration>
            <executions><execution><goals><goal>jar</goal></goals></execution></executions>
          </plugin>
        </plugins>
      </build>
    </profile>
    <profile>
      <id>newer-jdk</id>
      <activation><jdk>[21,)</jdk></activation>
      <properties><google-java-format.version>1.30.0</google-java-format.version></properties>
    </profile>
    <profile>
      <id>fuzz</id>
      <modules><module>fuzz</module></modules>
    </profile>
    <profile>
      <id>real-slurm</id>
      <properties><slurmtwin.realSlurm>24.11,26.05</slurmtwin.realSlurm></properties>
    </profile>
  </profiles>
</project>
