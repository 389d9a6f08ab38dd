package org.slurmtwin.conf.resolve;

import java.util.Map;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.setting.Entry;
import org.slurmtwin.conf.setting.Fields;
import org.slurmtwin.conf.setting.Setting;
import org.slurmtwin.model.Geometry;

/** Works out a node's processors from the keys that its line gives. */
final class NodeLayout {
  private static final long MOST = 65_535;

  private final Entry entry;
  private final Fields fields;
  private final Findings findings;

  NodeLayout(Entry entry, Findings findings) {
    this.entry = entry;
    this.fields = entry.fields();
    this.findings = findings;
  }

  Geometry geometry() {
    String cpuKey = fields.has("CPUs") ? "CPUs" : "Procs";
    long cpus = count(cpuKey, 0);
    long cores = count("CoresPerSocket", 1);
    long threads = count("ThreadsPerCore", 1);
    long boards = count("Boards", 1);
    long sockets = count("Sockets", 0);
    if (fields.has("SocketsPerBoard")) {
      if (sockets > 0) {
        notUsed("Sockets", "is ignored beside SocketsPerBoard", "keep only one of the two");
      }
      sockets = Math.min(MOST, count("SocketsPerBoard", 1) * boards);
    } else if (sockets == 0) {
      sockets = cpus > 0 && cpus % (cores * threads) == 0 ? cpus / (cores * threads) : boards;
    }
    if (boards > sockets) {
      notUsed("Boards", "is taken as 1, being above the sockets", "give SocketsPerBoard");
      boards = 1;
    }
    long product = sockets * cores * threads;
    if (product > MOST) {
      findings
          .warning("cpu-count-mismatch", entry.nameSpan(), product + " CPUs overflow Slurm's count")
          .fix("check Sockets, CoresPerSocket and ThreadsPerCore");
      return Geometry.ofCpus((int) MOST);
    }
    if (cpus > 0 && cpus != sockets && cpus != sockets * cores && cpus != product) {
      String layout = sockets + " sockets x " + cores + " cores x " + threads + " threads";
      findings
          .warning(
              "cpu-count-mismatch",
              entry.spanOf(cpuKey),
              Findings.brief(entry.name()) + " gets " + product + " CPUs, not " + cpus)
          .label(layout + " is " + product)
          .fix("give Sockets, CoresPerSocket and ThreadsPerCore as slurmd -C prints them");
      cpus = product;
    }
    return new Geometry(
        (int) (cpus == 0 ? product : cpus),
        (int) boards,
        (int) sockets,
        (int) cores,
        (int) threads);
  }

  /** Mends CoreSpecCount, CPUSpecList and MemSpecLimit among a node's settings, as Slurm does. */
  void reserveForSystem(Geometry shape, Map<String, String> settings) {
    settings.remove("CoreSpecCount");
    long memory = fields.number("MemSpecLimit", 0);
    if (memory == 0 || memory >= fields.number("RealMemory", 1)) {
      settings.remove("MemSpecLimit");
      if (memory > 0) {
        findings
            .warning(
                "memory-reserve-too-large",
                entry.spanOf("MemSpecLimit"),
                "MemSpecLimit is taken as 0")
            .label("RealMemory is only " + fields.number("RealMemory", 1))
            .fix("keep it below RealMemory");
      }
    }
    long count = fields.number("CoreSpecCount", 0);
    if (fields.has("CPUSpecList")) {
      if (count > 0) {
        notUsed("CoreSpecCount", "is ignored beside CpuSpecList", "keep only one of the two");
      }
      count = shape.coresOfCpus(fields.text("CPUSpecList", "")).cardinality();
      if (count == 0) {
        notUsed("CPUSpecList", "names no CPU of this node", "count CPUs from 0");
        settings.remove("CPUSpecList");
      }
    } else if (count >= shape.cores()) {
      notUsed("CoreSpecCount", "would leave no core, and is taken as 1", "lower it");
      count = 1;
    }
    if (count > 0) {
      settings.put("CoreSpecCount", Long.toString(count));
    }
  }

  private long count(String key, long absent) {
    long count = fields.number(key, -1);
    if (count == 0) {
      notUsed(key, "is taken as 1", "give a number above 0");
      return 1;
    }
    return count < 0 ? absent : Math.min(count, MOST);
  }

  private void notUsed(String key, String fault, String fix) {
    Setting setting = fields.get(key).orElseThrow();
    findings.warning("value-not-used", setting.span(), setting + " " + fault).fix(fix);
  }
}
