/** Reads, checks, edits and writes Slurm's configuration files. */
@SuppressWarnings({"module", "requires-automatic"})
module org.slurmtwin.conf {
  requires transitive org.slurmtwin.io;
  requires transitive org.slurmtwin.model;
  requires io.github.javadiffutils;

  exports org.slurmtwin.conf;
  exports org.slurmtwin.conf.check;
  exports org.slurmtwin.conf.diff;
  exports org.slurmtwin.conf.edit;
  exports org.slurmtwin.conf.generate;
  exports org.slurmtwin.conf.topology;
  exports org.slurmtwin.conf.upgrade;
  exports org.slurmtwin.conf.load to
      org.slurmtwin.live;
  exports org.slurmtwin.conf.resolve to
      org.slurmtwin.cli;
  exports org.slurmtwin.conf.schema to
      org.slurmtwin.study;
  exports org.slurmtwin.conf.show to
      org.slurmtwin.cli,
      org.slurmtwin.emulator;
  exports org.slurmtwin.conf.syntax to
      org.slurmtwin.cli,
      org.slurmtwin.live,
      org.slurmtwin.study;
  exports org.slurmtwin.conf.check.rules to
      org.slurmtwin.cli;

  provides org.slurmtwin.model.GlobalKeyRules with
      org.slurmtwin.conf.resolve.GlobalKeys;
}
