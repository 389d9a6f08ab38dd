package org.slurmtwin.commands;

import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.slurmtwin.io.Shell;
import org.slurmtwin.model.Gres;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.model.Resources;
import org.slurmtwin.model.Resources.GresRequest;
import org.slurmtwin.model.Resources.Memory;
import org.slurmtwin.model.Resources.Per;
import org.slurmtwin.model.TimeLimit;

/** Writes a request as sbatch options. */
final class SbatchFormat {
  private final StringJoiner line = new StringJoiner(" ");

  private SbatchFormat() {}

  static String of(JobRequest request) {
    var format = new SbatchFormat();
    format.text("-p ", String.join(",", request.partitions()));
    format.size(request.resources());
    format.gres(request.resources());
    format.place(request);
    TimeLimit limit = request.timeLimit();
    format.text("-t ", limit == null ? "" : limit.toString());
    request.options().values().forEach(format::option);
    return format.line.toString();
  }

  private void size(Resources asked) {
    if (asked.maxNodes() > asked.minNodes()) {
      text("-N", Math.max(1, asked.minNodes()) + "-" + asked.maxNodes());
    } else {
      count("-N", asked.minNodes());
    }
    count("-n", asked.tasks());
    count("-c", asked.cpusPerTask());
    count("--ntasks-per-node=", asked.tasksPerNode());
    count("--ntasks-per-core=", asked.tasksPerCore());
    count("--ntasks-per-gpu=", asked.tasksPerGpu());
    count("--threads-per-core=", asked.threadsPerCore());
    Memory memory = asked.memory();
    if (memory != null) {
      String option =
          switch (memory.per()) {
            case CPU -> "--mem-per-cpu=";
            case GPU -> "--mem-per-gpu=";
            case JOB, NODE, TASK -> "--mem=";
          };
      text(option, Long.toString(memory.megabytes()));
    }
  }

  private void gres(Resources asked) {
    text("--gpus=", join(gresPer(asked, Per.JOB), "gpu:", ""));
    // Only --gpus-per-node beside --gres gives two counts for one resource.
    List<Gres> perNode = gresPer(asked, Per.NODE);
    int twice =
        perNode.size()
            - (int)
                perNode.stream().map(each -> each.name() + ":" + each.type()).distinct().count();
    text("--gpus-per-node=", join(perNode.subList(0, twice), "gpu:", ""));
    text("--gres=", join(perNode.subList(twice, perNode.size()), "", ""));
    List<Gres> perTask = gresPer(asked, Per.TASK);
    if (perTask.stream().allMatch(Gres::isGpu)) {
      text("--gpus-per-task=", join(perTask, "gpu:", ""));
    } else {
      text("--tres-per-task=", join(perTask, "", "gres/"));
    }
    count("--cpus-per-gpu=", asked.cpusPerGpu());
    text("--gres-flags=", asked.bindsGres() ? "enforce-binding" : "");
  }

  private void place(JobRequest request) {
    Resources asked = request.resources();
    switch (asked.exclusive()) {
      case NODE -> line.add("--exclusive");
      case TOPO -> line.add("--exclusive=topo");
      case USER -> line.add("--exclusive=user");
      case NO -> {}
    }
    text("-C ", asked.constraint());
    text("--prefer=", asked.preferred());
    text("-w ", asked.required().toString());
    text("-x ", asked.excluded().toString());
    if (asked.contiguous()) {
      line.add("--contiguous");
    }
    long wait = request.options().number("switches-wait", -1);
    if (wait >= 0) {
      text("--switches=", asked.switches() + "@" + new TimeLimit(wait));
    } else {
      count("--switches=", asked.switches());
    }
    count("--segment=", asked.segment());
  }

  private void option(String name, String value) {
    if (!name.equals("switches-wait")) {
      line.add("--" + name + (value.isEmpty() ? "" : "=" + Shell.quote(value)));
    }
  }

  private static List<Gres> gresPer(Resources asked, Per per) {
    return asked.gres().stream().filter(each -> each.per() == per).map(GresRequest::gres).toList();
  }

  private static String join(List<Gres> gres, String oldPrefix, String newPrefix) {
    return gres.stream()
        .map(Gres::toString)
        .map(
            each ->
                each.startsWith(oldPrefix) ? newPrefix + each.substring(oldPrefix.length()) : each)
        .collect(Collectors.joining(","));
  }

  private void count(String option, int count) {
    if (count > 0) {
      line.add(option + count);
    }
  }

  private void text(String option, String value) {
    if (!value.isEmpty()) {
      line.add(option + Shell.quote(value));
    }
  }
}
