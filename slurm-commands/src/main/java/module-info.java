/** What Slurm's commands take and print. */
@SuppressWarnings("module")
module org.slurmtwin.commands {
  requires transitive org.slurmtwin.io;
  requires transitive org.slurmtwin.model;
  requires com.fasterxml.jackson.databind;

  exports org.slurmtwin.commands;
  exports org.slurmtwin.commands.accounts;
  exports org.slurmtwin.commands.status;
  exports org.slurmtwin.commands.admin to
      org.slurmtwin.emulator,
      org.slurmtwin.live,
      org.slurmtwin.simulator;
  exports org.slurmtwin.commands.sacct to
      org.slurmtwin.emulator,
      org.slurmtwin.live,
      org.slurmtwin.simulator;
  exports org.slurmtwin.commands.text to
      org.slurmtwin.emulator,
      org.slurmtwin.live,
      org.slurmtwin.simulator;
  exports org.slurmtwin.commands.values to
      org.slurmtwin.cli,
      org.slurmtwin.emulator,
      org.slurmtwin.live,
      org.slurmtwin.simulator,
      org.slurmtwin.study,
      org.slurmtwin.testkit;
  exports org.slurmtwin.commands.output to
      org.slurmtwin.live;
}
