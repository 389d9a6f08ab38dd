package org.slurmtwin.conf.check.rules;

import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.resolve.NodeLine;
import org.slurmtwin.model.Geometry;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.model.Settings;

final class WouldNotRegister implements Rule.OfHardware {
  private static final String NAME = "would-not-register";

  @Override
  public RuleDoc doc() {
    return RuleDoc.warning(NAME)
        .why(
            """
            With --hardware: the machine has less than its node's line says, so Slurm drains the \
            node as invalid when it registers. A cloud node may have 10% less memory by default.\
            """)
        .bad(
            """
            NodeName=n1 CPUs=8 RealMemory=16000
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
    if (config.fields().lists("SlurmdParameters", "config_overrides")) {
      return;
    }
    NodeSpec declared = line.spec();
    long percent =
        Settings.ofOptions(config.fields().text("SlurmctldParameters", ""))
            .number("node_reg_mem_percent", line.isCloud() ? 90 : 100);
    if (machine.memoryMb() * 100.0 < declared.memoryMb() * (double) percent) {
      report(
          line,
          "RealMemory",
          machine,
          machine.memoryMb() + " MB, not " + declared.memoryMb(),
          findings);
    }
    Geometry shape = declared.geometry();
    int threads = shape.cores() * shape.threadsPerCore();
    if (machine.cpus() < threads) {
      report(
          line,
          line.fields().has("CPUs") ? "CPUs" : "CoresPerSocket",
          machine,
          machine.cpus() + " CPUs, not " + threads,
          findings);
    }
    if (machine.gpus() > 0 && machine.gpus() < declared.gpus()) {
      report(line, "Gres", machine, machine.gpus() + " GPUs, not " + declared.gpus(), findings);
    }
  }

  private static void report(
      NodeLine line, String key, Machine machine, String has, Findings findings) {
    findings
        .warning(NAME, line.entry().spanOf(key), machine + " would not register: it has " + has)
        .label("see " + machine.span().place())
        .fix("declare no more than slurmd -C prints");
  }
}
