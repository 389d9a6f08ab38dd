package org.slurmtwin.conf.generate;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.Origin;
import org.slurmtwin.model.Settings;
import org.slurmtwin.model.cloud.Bucket;
import org.slurmtwin.model.cloud.MemoryDampening;
import org.slurmtwin.model.cloud.NodeArray;
import org.slurmtwin.model.cloud.NodeShape;
import org.slurmtwin.model.internal.Names;

/**
 * Whether a real machine, as {@code slurmd -C} describes it, would register as a node.
 *
 * @param faults why slurmctld would drain it; empty if it would not
 * @param smallestSafePercent the least {@code slurm.dampen_memory} that declares no more than it
 *     has
 */
public record Registration(
    String host,
    NodeArray array,
    Bucket bucket,
    long reportedMb,
    List<String> faults,
    OptionalInt smallestSafePercent) {
  private static final Pattern FIELD =
      Pattern.compile("(?i)\\b(NodeName|CPUs|RealMemory|Gres)=(\\S+)");
  private static final Pattern GPUS = Pattern.compile("(?:^|,)gpu(?::[^:,]++)?:(\\d{1,4})\\b");

  /** Slurm's default for cloud nodes; others must report all that was declared. */
  private static final int CLOUD_PERCENT = 90;

  public Registration {
    faults = List.copyOf(faults);
  }

  /** Judges each {@code NodeName=} line of a text against the nodes that a target declares. */
  static List<Registration> check(
      Target target, Settings slurmctldParameters, String fileName, String text) {
    List<Registration> found = new ArrayList<>();
    List<String> lines = text.lines().toList();
    for (int index = 0; index < lines.size() && target.diagnostics().size() < 100; index++) {
      Map<String, String> fields = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
      FIELD
          .matcher(lines.get(index))
          .results()
          .forEach(field -> fields.put(field.group(1), field.group(2)));
      if (!fields.isEmpty()) {
        judge(
                target,
                slurmctldParameters,
                Settings.of(fields),
                Origin.ofLine(fileName, index + 1, lines.get(index)))
            .ifPresent(found::add);
      }
    }
    InputException.throwIfFatal(target.diagnostics());
    if (found.isEmpty()) {
      throw new InputException(
          Diagnostic.fatal(
              "no-machines",
              Origin.ofFile(fileName),
              "the file has no NodeName= line",
              "save what 'slurmd -C' prints on each kind of VM"));
    }
    return found;
  }

  private static Optional<Registration> judge(
      Target target, Settings slurmctldParameters, Settings machine, Origin origin) {
    String host = machine.text("NodeName", "");
    long cpus = machine.number("CPUs", 0);
    long memory = machine.number("RealMemory", 0);
    if (!Names.isSafe(host) || cpus <= 0 || memory <= 0) {
      target
          .diagnostics()
          .add(
              Diagnostic.fatal(
                  "syntax",
                  origin,
                  "this line lacks NodeName, CPUs or RealMemory",
                  "copy the whole line that 'slurmd -C' prints"));
      return Optional.empty();
    }
    for (NodeArray array : target.cluster().arrays()) {
      for (Bucket bucket : array.buckets()) {
        if (host.replaceFirst("\\d+$", "").equalsIgnoreCase(bucket.namePrefix())) {
          boolean cloud = !target.manual() && array.kind() != NodeArray.Kind.KUBERNETES;
          NodeShape shape = bucket.shape();
          return Optional.of(
              new Registration(
                  host,
                  array,
                  bucket,
                  memory,
                  faults(slurmctldParameters, machine, shape, cloud),
                  MemoryDampening.smallestSafePercent(shape.vmMemoryMb(), memory)));
        }
      }
    }
    String names =
        target.cluster().arrays().stream()
            .flatMap(array -> array.buckets().stream())
            .map(bucket -> bucket.namePrefix() + 1)
            .limit(10)
            .collect(joining(", "));
    target
        .diagnostics()
        .add(
            Diagnostic.fatal(
                "unknown-node",
                origin,
                host + " belongs to no node array",
                "change NodeName to that of a node of its kind, such as " + names));
    return Optional.empty();
  }

  private static List<String> faults(
      Settings slurmctldParameters, Settings machine, NodeShape shape, boolean cloud) {
    List<String> faults = new ArrayList<>();
    long percent = slurmctldParameters.number("node_reg_mem_percent", cloud ? CLOUD_PERCENT : 100);
    long memory = machine.number("RealMemory", 0);
    if (100.0 * memory < (double) percent * shape.realMemoryMb()) {
      faults.add(
          "its "
              + memory
              + " MiB are under "
              + percent
              + "% of the "
              + shape.realMemoryMb()
              + " declared");
    }
    if (machine.number("CPUs", 0) < shape.cpus()) {
      faults.add("it has " + machine.number("CPUs", 0) + " CPUs, not " + shape.cpus());
    }
    // Only newer releases print GPUs, so their absence proves nothing.
    int gpus =
        GPUS.matcher(machine.text("Gres", ""))
            .results()
            .mapToInt(gpu -> Integer.parseInt(gpu.group(1)))
            .sum();
    if (machine.has("Gres") && gpus < shape.gpus()) {
      faults.add("it has " + gpus + " GPUs, not " + shape.gpus());
    }
    return faults;
  }

  public boolean registers() {
    return faults.isEmpty();
  }

  /** Returns the verdict in one line. */
  @Override
  public String toString() {
    long declared = bucket.shape().realMemoryMb();
    String verdict = "is drained: " + String.join(", and ", faults);
    if (registers()) {
      verdict =
          "registers: it has "
              + reportedMb
              + " MiB, "
              + (reportedMb < declared ? "but jobs are promised " : "and is declared with ")
              + declared;
    }
    if (bucket.shape().dampening() instanceof MemoryDampening.Computed) {
      return host + " (" + array.name() + ") " + verdict; // its product has no percentage to set
    }
    String advice =
        smallestSafePercent.isPresent()
            ? "the smallest safe slurm.dampen_memory is "
                + (smallestSafePercent.getAsInt() == 0
                    ? "\"0\", which holds back 1 GiB"
                    : smallestSafePercent.getAsInt())
            : "no dampening is enough";
    return host + " (" + array.name() + ") " + verdict + "; " + advice;
  }
}
