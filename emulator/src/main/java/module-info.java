/** A simulation that answers as Slurm does. */
@SuppressWarnings("module")
module org.slurmtwin.emulator {
  requires transitive org.slurmtwin.simulator;
  requires jdk.httpserver;

  exports org.slurmtwin.emulator;
  exports org.slurmtwin.emulator.view to
      org.slurmtwin.live;
}
