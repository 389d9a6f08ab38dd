/** Immutable values of a Slurm cluster, and their arithmetic. */
@SuppressWarnings("module")
module org.slurmtwin.model {
  requires transitive com.fasterxml.jackson.annotation;
  requires transitive com.google.common;
  requires transitive org.jspecify;

  exports org.slurmtwin.model;
  exports org.slurmtwin.model.accounts;
  exports org.slurmtwin.model.cloud;
  exports org.slurmtwin.model.cyclecloud;
  exports org.slurmtwin.model.power to
      org.slurmtwin.live,
      org.slurmtwin.simulator,
      org.slurmtwin.study;
  exports org.slurmtwin.model.internal to
      org.slurmtwin.cli,
      org.slurmtwin.cloud,
      org.slurmtwin.commands,
      org.slurmtwin.conf,
      org.slurmtwin.emulator,
      org.slurmtwin.io,
      org.slurmtwin.live,
      org.slurmtwin.simulator,
      org.slurmtwin.study,
      org.slurmtwin.topology;

  opens org.slurmtwin.model; // for whichever Jackson the user has

  uses org.slurmtwin.model.GlobalKeyRules;
}
