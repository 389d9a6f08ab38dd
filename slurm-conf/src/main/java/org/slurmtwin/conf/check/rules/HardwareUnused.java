package org.slurmtwin.conf.check.rules;

import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.resolve.NodeLine;
import org.slurmtwin.model.Geometry;

final class HardwareUnused implements Rule.OfHardware {
  private static final String NAME = "hardware-unused";

  @Override
  public RuleDoc doc() {
    return RuleDoc.warning(NAME)
        .why(
            """
            With --hardware: the machine has more CPUs than its node's line says, or over a \
            quarter more memory. Slurm uses only what is declared.\
            """)
        .bad(
            """
            NodeName=n1 CPUs=2 RealMemory=15500
            --- slurmd-C.txt
            NodeName=n1 CPUs=8 Boards=1 SocketsPerBoard=1 CoresPerSocket=4 ThreadsPerCore=2 RealMemory=15990
            """)
        .good(
            """
            NodeName=n1 CPUs=8 RealMemory=15500
            --- slurmd-C.txt
            NodeName=n1 CPUs=8 Boards=1 SocketsPerBoard=1 CoresPerSocket=4 ThreadsPerCore=2 RealMemory=15990
            """);
  }

  @Override
  public void check(NodeLine line, Machine machine, Config config, Findings findings) {
    Geometry shape = line.spec().geometry();
    if (machine.cpus() > (long) shape.cores() * shape.threadsPerCore()
        && machine.cores() != shape.cores()) {
      findings
          .warning(
              NAME,
              line.entry().spanOf("CPUs"),
              machine + " has " + machine.cpus() + " CPUs, but " + shape.cpus() + " are declared")
          .fix("copy the layout that slurmd -C prints");
    }
    if (machine.memoryMb() / 5 * 4 > line.spec().memoryMb() && line.fields().has("RealMemory")) {
      findings
          .warning(
              NAME,
              line.entry().spanOf("RealMemory"),
              machine
                  + " has "
                  + machine.memoryMb()
                  + " MB, but "
                  + line.spec().memoryMb()
                  + " are declared")
          .fix("declare a little less than it has");
    }
  }
}
