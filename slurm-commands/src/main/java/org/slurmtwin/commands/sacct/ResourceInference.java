package org.slurmtwin.commands.sacct;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.CharMatcher;
import com.google.common.primitives.Ints;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.commands.Sbatch;
import org.slurmtwin.commands.text.Quantities;
import org.slurmtwin.io.Shell;
import org.slurmtwin.model.Gres;
import org.slurmtwin.model.Resources;
import org.slurmtwin.model.Resources.Exclusive;
import org.slurmtwin.model.Resources.GresRequest;
import org.slurmtwin.model.Resources.Memory;
import org.slurmtwin.model.Resources.Per;

/**
 * Turns sacct's totals into options that take up as much of a cluster as the job did. What was
 * allocated outranks what was asked, unless the job's own options explain the difference.
 */
final class ResourceInference {
  /** Some exports show Slurm's flag for memory per CPU as part of the number. */
  private static final long PER_CPU_FLAG = 1L << 31;

  private final Row row;
  private final Resources line;
  private final Map<String, Long> asked;
  private final Map<String, Long> given;
  private final Exclusive exclusive;
  private final int askedCpus;
  private final int givenCpus;
  private final int cpus;
  private final int nodes; // 0 if the scheduler was free to choose
  private final int givenNodes;

  ResourceInference(Row row, Resources line, boolean ran) {
    this.row = row;
    this.line = line;
    asked = Quantities.tres(row.name(Column.REQ_TRES));
    given = ran ? Quantities.tres(row.name(Column.ALLOC_TRES)) : Map.of();
    exclusive =
        switch (row.text(Column.EXCLUSIVE)) {
          case "NODE" -> Exclusive.NODE;
          case "USER" -> Exclusive.USER;
          case "TOPO" -> Exclusive.TOPO;
          default -> line.exclusive();
        };
    askedCpus = amount(asked, "cpu", Column.REQ_CPUS);
    int askedNodes = amount(asked, "node", Column.REQ_NODES);
    givenCpus = amount(given, "cpu", Column.CPUS);
    givenNodes = Math.max(amount(given, "node", Column.NODES), askedNodes);
    boolean explained = exclusive == Exclusive.NODE || line.threadsPerCore() > 0;
    cpus = askedCpus > 0 && (explained || !ran) ? askedCpus : Math.max(askedCpus, givenCpus);
    nodes =
        askedNodes == 1 && givenNodes > 1 && line.minNodes() == 0 && exclusive != Exclusive.NODE
            ? 0
            : givenNodes;
  }

  private int amount(Map<String, Long> tres, String name, Column column) {
    long amount = tres.getOrDefault(name, 0L);
    return amount > 0 ? Ints.saturatedCast(amount) : row.count(column);
  }

  Resources resources() {
    Resources.Builder built = line.toBuilder().exclusive(exclusive);
    if (nodes > 0) {
      built.nodes(nodes, nodes);
    }
    if (cpus > 0) {
      int perTask =
          line.cpusPerTask() > 0
                  && cpus % line.cpusPerTask() == 0
                  && cpus / line.cpusPerTask() >= nodes
              ? line.cpusPerTask()
              : 0;
      if (wasRoundedUpToCores() && (perTask == 0 || perTask % 2 == 1)) {
        perTask = 2;
      }
      int tasks = Math.max(nodes, cpus / Math.max(1, perTask));
      built.tasks(tasks).cpusPerTask(perTask).cpusPerGpu(0).tasksPerGpu(0).tasksPerCore(0);
      built.tasksPerNode((long) line.tasksPerNode() * nodes == tasks ? line.tasksPerNode() : 0);
    }
    String constraint = row.name(Column.CONSTRAINTS);
    int segment = row.count(Column.SEGMENT_SIZE);
    return built
        .memory(memory())
        .gres(gres())
        .constraint(constraint.isEmpty() ? line.constraint() : constraint)
        .segment(segment > 0 ? segment : line.segment())
        .build();
  }

  /**
   * Whether the job got both threads of cores for which it asked one. Its tasks are then taken to
   * have two CPUs: under CR_ONE_TASK_PER_CORE, a task for each CPU would take twice the cores.
   */
  private boolean wasRoundedUpToCores() {
    return cpus > askedCpus && cpus <= 2L * askedCpus && cpus % 2 == 0 && cpus / 2 >= nodes;
  }

  private @Nullable Memory memory() {
    String text = row.text(Column.REQ_MEM);
    String number = CharMatcher.anyOf("cn?").trimTrailingFrom(text);
    long recorded = number.isEmpty() ? 0 : Quantities.megabytes(number);
    checkArgument(recorded >= 0, "%s is negative; fix the row", text);
    if (recorded >= PER_CPU_FLAG && (text.endsWith("n") || text.endsWith("c"))) {
      return new Memory(recorded - PER_CPU_FLAG, Per.CPU);
    }
    if (text.endsWith("c") && recorded > 0) {
      return new Memory(recorded, Per.CPU);
    }
    if (text.endsWith("n")) {
      return perNode(recorded);
    }
    // Since 21.08 the column is the job's total, as in the TRES lists.
    Memory written = line.memory();
    long total = given.getOrDefault("mem", recorded > 0 ? recorded : asked.getOrDefault("mem", 0L));
    if (total <= 0 || (written != null && written.megabytes() == 0)) {
      return written;
    }
    if (written != null && written.per() == Per.CPU && exclusive != Exclusive.NODE && cpus > 0) {
      return new Memory(Math.max(1, total / cpus), Per.CPU);
    }
    return perNode(Math.max(1, total / Math.max(1, givenNodes)));
  }

  /** A job that may be spread over any number of nodes keeps its total by asking per CPU. */
  private Memory perNode(long megabytes) {
    boolean spread =
        nodes == 0
            && givenCpus > 0
            && givenNodes > 0
            && megabytes > 0
            && (line.memory() == null || line.memory().per() != Per.NODE);
    return spread
        ? new Memory(Math.max(1, megabytes * givenNodes / givenCpus), Per.CPU)
        : new Memory(megabytes, Per.NODE);
  }

  /** The types are those asked for, as a job that took any GPU is recorded with the one it got. */
  private List<GresRequest> gres() {
    boolean askedAny = asked.keySet().stream().anyMatch(name -> name.startsWith("gres/"));
    Map<String, Long> tres = askedAny ? asked : given;
    List<GresRequest> all = new ArrayList<>();
    tres.forEach(
        (name, total) -> {
          if (name.startsWith("gres/") && !name.matches("gres/gpu(mem|util)")) {
            long typed =
                tres.entrySet().stream()
                    .filter(each -> each.getKey().startsWith(name + ":"))
                    .mapToLong(Map.Entry::getValue)
                    .sum();
            add(all, name.substring("gres/".length()), total - typed);
          }
        });
    all.sort((a, b) -> a.per().compareTo(b.per()));
    if (!all.isEmpty()) {
      return all;
    }
    String old = row.text(Column.REQ_GRES).replace("PER_NODE:", "");
    return old.isEmpty()
        ? line.gres()
        : Sbatch.parse("--gres=" + Shell.quote(old)).resources().gres();
  }

  private void add(List<GresRequest> into, String nameAndType, long total) {
    if (total <= 0) {
      return;
    }
    String[] parts = nameAndType.split(":", 2);
    int over = Math.max(1, givenNodes);
    boolean perNode = !parts[0].equals("gpu") || (nodes > 0 && total % over == 0);
    into.add(
        new GresRequest(
            Gres.of(
                parts[0],
                parts.length > 1 ? parts[1] : "",
                perNode ? Math.max(1, total / over) : total),
            perNode ? Per.NODE : Per.JOB));
  }
}
