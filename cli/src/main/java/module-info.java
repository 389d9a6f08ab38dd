/** The slurmtwin command. It exports nothing. */
module org.slurmtwin.cli {
  requires org.slurmtwin.emulator;
  requires org.slurmtwin.live;
  requires org.slurmtwin.study;
  requires com.fasterxml.jackson.core;
  requires info.picocli;

  opens org.slurmtwin.cli to
      info.picocli;
  opens org.slurmtwin.cli.common to
      info.picocli;
  opens org.slurmtwin.cli.conf to
      info.picocli;
  opens org.slurmtwin.cli.emulate to
      info.picocli;
  opens org.slurmtwin.cli.generate to
      info.picocli;
  opens org.slurmtwin.cli.live to
      info.picocli;
  opens org.slurmtwin.cli.simulate to
      info.picocli;
  opens org.slurmtwin.cli.study to
      info.picocli;
  opens org.slurmtwin.cli.topology to
      info.picocli;
  opens org.slurmtwin.cli.workload to
      info.picocli;
}
