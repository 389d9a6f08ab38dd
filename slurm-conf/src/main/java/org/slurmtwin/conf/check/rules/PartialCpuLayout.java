package org.slurmtwin.conf.check.rules;

import java.util.List;
import java.util.stream.Stream;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.resolve.NodeLine;
import org.slurmtwin.model.Geometry;

final class PartialCpuLayout implements Rule.OfConfig {
  private static final String NAME = "partial-cpu-layout";

  @Override
  public RuleDoc doc() {
    return RuleDoc.warning(NAME)
        .why(
            """
            With CPUs and ThreadsPerCore alone, Slurm takes each core for a socket, and CPUs for \
            threads. Someone who meant cores gets half the machine.\
            """)
        .bad("NodeName=n1 CPUs=16 ThreadsPerCore=2")
        .good("NodeName=n1 CPUs=32 Sockets=1 CoresPerSocket=16 ThreadsPerCore=2")
        .bearsOnSimulation()
        .needsNoOtherFile();
  }

  @Override
  public void check(Config config, Findings findings) {
    for (NodeLine line : config.nodes().lines()) {
      Geometry shape = line.spec().geometry();
      if (shape.threadsPerCore() > 1
          && shape.sockets() > 1
          && !isFromVmSize(line)
          && Stream.of("CoresPerSocket", "Sockets", "SocketsPerBoard")
              .noneMatch(line.fields()::has)) {
        findings
            .warning(
                NAME,
                line.entry().spanOf("ThreadsPerCore"),
                line + " is read as " + shape.sockets() + " sockets of one core")
            .label(shape.cpus() + " CPUs, counting threads")
            .fix("give Sockets and CoresPerSocket too, as slurmd -C prints them");
      }
    }
  }

  /** azslurm and the generator write such lines on purpose, with the vCPUs of the VM's size. */
  private static boolean isFromVmSize(NodeLine line) {
    return line.spec().features().equals(List.of("cloud")) && line.fields().has("State");
  }
}
