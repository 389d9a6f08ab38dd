<?xml version="1.0" encoding="UTF-8"?>
<!-- What a release's archive holds. Paths are relative to cli/. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>archive</id>
  <formats><format>tar.gz</format></formats>
  <files>
    <file><source>../slurmtwin</source><fileMode>0755</fileMode></file>
    <file><source>../README.md</source></file>
    <file><source>../CHANGELOG.md</source></file>
    <file><source>../CONTRIBUTING.md</source></file>
    <file><source>../LICENSE</source></file>
    <file><source>../NOTICE</source></file>
    <file><source>target/slurmtwin.jar</source><outputDirectory>lib</outputDirectory></file>
    <file><source>target/slurmtwin.bash</source><outputDirectory>completion</outputDirectory></file>
  </files>
  <fileSets>
    <fileSet><directory>../docs</directory><outputDirectory>docs</outputDirectory></fileSet>
    <fileSet>
      <directory>../examples</directory>
      <outputDirectory>examples</outputDirectory>
      <excludes><exclude>**/target/**</exclude></excludes>
    </fileSet>
  </fileSets>
  <dependencySets>
    <!-- The command's jar keeps only one file of each name, so each library's own come here. -->
    <dependencySet>
      <outputDirectory>licenses/${artifact.artifactId}</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
      <excludes><exclude>org.slurmtwin:*</exclude></excludes>
      <unpack>true</unpack>
      <unpackOptions>
        <includes><include>**/*LICENSE*</include><include>**/NOTICE*</include></includes>
      </unpackOptions>
    </dependencySet>
  </dependencySets>
</assembly>
