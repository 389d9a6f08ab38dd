/** Reading and writing files, for the other modules. */
@SuppressWarnings("module")
module org.slurmtwin.io {
  requires transitive org.slurmtwin.model;
  requires com.fasterxml.jackson.databind;
  requires com.fasterxml.jackson.dataformat.yaml;
  requires org.yaml.snakeyaml;

  exports org.slurmtwin.io to
      org.slurmtwin.cli,
      org.slurmtwin.cloud,
      org.slurmtwin.commands,
      org.slurmtwin.conf,
      org.slurmtwin.emulator,
      org.slurmtwin.live,
      org.slurmtwin.simulator,
      org.slurmtwin.study,
      org.slurmtwin.testkit,
      org.slurmtwin.topology;
}
