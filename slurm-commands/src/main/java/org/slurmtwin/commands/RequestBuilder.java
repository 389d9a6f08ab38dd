package org.slurmtwin.commands;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Splitter;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.commands.OptionScanner.Given;
import org.slurmtwin.commands.text.Quantities;
import org.slurmtwin.commands.values.ArraySpec;
import org.slurmtwin.commands.values.Dependencies;
import org.slurmtwin.commands.values.Licenses;
import org.slurmtwin.commands.values.SlurmTimes;
import org.slurmtwin.model.Gres;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.model.Resources;
import org.slurmtwin.model.Resources.Exclusive;
import org.slurmtwin.model.Resources.GresRequest;
import org.slurmtwin.model.Resources.Memory;
import org.slurmtwin.model.Resources.Per;
import org.slurmtwin.model.Settings;
import org.slurmtwin.model.TimeLimit;

/** Gathers sbatch options into a request. Of an option given twice, the last counts. */
final class RequestBuilder {
  private static final long LARGEST_NICE = 2_147_483_645;
  private static final long LARGEST_PRIORITY = 4_294_967_293L;

  private final Resources.Builder resources = Resources.DEFAULT.toBuilder();
  private final SortedMap<String, String> options = new TreeMap<>();
  private final SortedSet<String> notModelled = new TreeSet<>();
  private final Map<Per, List<Gres>> gpus = new EnumMap<>(Per.class);
  private final Map<String, String> claims = new HashMap<>();
  private boolean hintsOneThread;
  private List<Gres> gresPerNode = List.of();
  private List<String> partitions = List.of();
  private @Nullable TimeLimit timeLimit;
  private @Nullable Per memoryPer;

  void add(Given given) {
    String name = given.option().name();
    try {
      switch (given.option().effect()) {
        case MODELLED -> addModelled(name, given.value() == null ? "" : given.value());
        case NOT_MODELLED -> notModelled.add(name);
        case HARMLESS -> {}
      }
    } catch (IllegalArgumentException e) {
      String message = String.valueOf(e.getMessage());
      int end = message.lastIndexOf("; ");
      throw OptionScanner.fault(
          given.word(),
          "--" + name + ": " + (end < 0 ? message : message.substring(0, end)),
          end < 0 ? "see sbatch --help for its form" : message.substring(end + 2));
    }
  }

  JobRequest build() {
    List<GresRequest> gres = new ArrayList<>();

    gpus.forEach((per, list) -> list.forEach(each -> gres.add(new GresRequest(each, per))));
    gresPerNode.forEach(each -> gres.add(new GresRequest(each, Per.NODE)));
    gres.sort((a, b) -> a.per().compareTo(b.per()));
    Resources asked = resources.gres(gres).build();
    // sbatch drops a hint beside an option that says how to use threads.
    boolean hinted = hintsOneThread && asked.threadsPerCore() == 0 && asked.tasksPerCore() == 0;
    return new JobRequest(
        hinted ? asked.toBuilder().threadsPerCore(1).build() : asked,
        partitions,
        timeLimit,
        options.isEmpty() ? Settings.NONE : new Settings(options),
        List.copyOf(notModelled));
  }

  private void addModelled(String name, String value) {
    switch (name) {
      case "nodes" -> nodes(value);
      case "ntasks" -> resources.tasks(Amounts.count(value));
      case "cpus-per-task" -> cpusPerTask(name, value);
      case "ntasks-per-node", "tasks-per-node" -> resources.tasksPerNode(Amounts.count(value));
      case "threads-per-core" -> resources.threadsPerCore(Amounts.count(value));
      case "cpus-per-gpu" -> resources.cpusPerGpu(Amounts.count(value));
      case "ntasks-per-core" -> resources.tasksPerCore(Amounts.count(value));
      case "ntasks-per-gpu" -> resources.tasksPerGpu(Amounts.count(value));
      case "gres-flags" -> gresFlags(value);
      case "prefer" -> resources.preferred(value);
      case "segment" -> resources.segment(Amounts.count(value));
      case "hint" -> hint(value);
      case "mem" -> memory(value, Per.NODE);
      case "mem-per-cpu" -> memory(value, Per.CPU);
      case "mem-per-gpu" -> memory(value, Per.GPU);
      case "gres" ->
          gresPerNode = value.equalsIgnoreCase("none") ? List.of() : Amounts.gres("", value);
      case "gpus" -> gpus.put(Per.JOB, Amounts.gres("gpu:", value));
      case "gpus-per-node" -> gpus.put(Per.NODE, Amounts.gres("gpu:", value));
      case "gpus-per-task" -> gpusPerTask(value);
      case "tres-per-task" -> tresPerTask(value);
      case "exclusive" -> exclusive(value);
      case "constraint" -> resources.constraint(value);
      case "nodelist" -> resources.required(hosts(name, value));
      case "exclude" -> resources.excluded(hosts(name, value));
      case "contiguous" -> resources.contiguous(true);
      case "switches" -> switches(value);
      case "partition" -> partitions = Splitter.on(',').omitEmptyStrings().splitToList(value);
      case "time" -> timeLimit = limit(value);
      case "requeue", "no-requeue" -> requeue(name, value);
      case "no-kill" -> keep(name, value.matches("(?i)off|no") ? null : "");
      default -> keep(name, checked(name, value));
    }
  }

  private void keep(String name, @Nullable String value) {
    if (value == null) {
      options.remove(name);
    } else {
      options.put(name, value);
    }
  }

  /** Returns the value in its one spelling, or null if it asks for nothing. */
  private static @Nullable String checked(String name, String value) {
    return switch (name) {
      case "hold", "oversubscribe" -> "";
      case "array" -> {
        ArraySpec.parse(value);
        yield value;
      }
      case "begin", "deadline" -> {
        SlurmTimes.parse(value, Instant.EPOCH);
        yield value;
      }
      case "dependency" -> Dependencies.parse(value).conditions().isEmpty() ? null : value;
      case "licenses" -> Licenses.parse(value).counts().isEmpty() ? null : value;
      case "time-min" -> limit(value).toString();
      case "nice" ->
          value.isEmpty()
              ? "100"
              : Long.toString(Quantities.whole(value, -LARGEST_NICE, LARGEST_NICE));
      case "priority" ->
          Long.toString(
              value.equalsIgnoreCase("TOP")
                  ? LARGEST_PRIORITY
                  : Quantities.whole(value, 0, LARGEST_PRIORITY));
      case "kill-on-invalid-dep" -> {
        checkArgument(value.matches("(?i)yes|no"), "'%s' is no answer; write yes or no", value);
        yield value.toLowerCase(Locale.ROOT);
      }
      default -> value.isEmpty() ? null : value;
    };
  }

  private static TimeLimit limit(String value) {
    TimeLimit limit = TimeLimit.parse(value);
    return limit.seconds() == 0 ? TimeLimit.UNLIMITED : limit;
  }

  private void nodes(String value) {
    if (Amounts.leadingDigits(value) == value.length()) {
      resources.nodes(Amounts.nodes(value), Amounts.nodes(value));
      return;
    }
    int least = Integer.MAX_VALUE;
    int most = 0;
    for (String item : Splitter.on(',').split(value)) {
      List<String> bounds = Splitter.on('-').limit(2).splitToList(item.split(":", 2)[0]);
      int min = Amounts.nodes(bounds.get(0));
      int max = Amounts.nodes(bounds.get(bounds.size() - 1));
      checkArgument(min <= max, "%s is above %s; write the smaller count first", min, max);
      least = Math.min(least, min);
      most = Math.max(most, max);
    }
    if (value.contains(",") || value.contains(":")) {
      notModelled.add("nodes"); // only the bounds of a list of sizes are kept
    }
    resources.nodes(least, most);
  }

  private void hint(String value) {
    for (String hint : Splitter.on(',').split(value.toLowerCase(Locale.ROOT))) {
      switch (hint) {
        case "nomultithread" -> hintsOneThread = true;
        case "multithread" -> {}
        case "compute_bound", "memory_bound" -> notModelled.add("hint");
        default ->
            throw new IllegalArgumentException(
                "'"
                    + hint
                    + "' is no hint; write nomultithread, multithread, compute_bound or memory_bound");
      }
    }
  }

  private void memory(String value, Per per) {
    checkArgument(
        memoryPer == null || memoryPer == per,
        "memory is asked for in two ways; keep one of --mem, --mem-per-cpu and --mem-per-gpu");
    resources.memory(new Memory(Amounts.megabytes(value), per));
    memoryPer = per;
  }

  /** Unlike the other options for GPUs, this one takes a type alone for a count of 0. */
  private void gpusPerTask(String value) {
    boolean counted = Amounts.leadingDigits(value.substring(value.lastIndexOf(':') + 1)) > 0;
    List<Gres> asked = Amounts.gres("gpu:", value);
    claim("gpu", "gpus-per-task");
    gpus.put(Per.TASK, counted ? asked : List.of());
  }

  private void cpusPerTask(String option, String value) {
    claim("cpu", option);
    resources.cpusPerTask(Amounts.count(value));
  }

  /** Refuses an option if another that rules it out was given. */
  private void claim(String what, String option) {
    String earlier = claims.put(what, option);
    checkArgument(
        earlier == null || earlier.equals(option),
        "--%s says the same; keep one of the two",
        earlier);
  }

  private void tresPerTask(String value) {
    List<Gres> perTask = new ArrayList<>();
    for (String item : Splitter.on(',').split(value)) {
      if (item.startsWith("cpu=") || item.startsWith("cpu:")) {
        cpusPerTask("tres-per-task", item.substring(4));
      } else if (item.startsWith("license")) {
        notModelled.add("tres-per-task");
      } else {
        checkArgument(
            item.startsWith("gres"), "'%s' is no resource; write cpu=N or gres/NAME=N", item);
        perTask.addAll(Amounts.gres("", item));
      }
    }
    if (!perTask.isEmpty()) {
      if (perTask.stream().anyMatch(Gres::isGpu)) {
        claim("gpu", "tres-per-task");
      }
      gpus.put(Per.TASK, perTask);
    }
  }

  private void gresFlags(String value) {
    for (String flag : Splitter.on(',').split(value.toLowerCase(Locale.ROOT))) {
      switch (flag) {
        case "enforce-binding" -> resources.bindsGres(true);
        case "allow-task-sharing", "multiple-tasks-per-sharing" -> {}
        case "disable-binding", "one-task-per-sharing" -> notModelled.add("gres-flags");
        default ->
            throw new IllegalArgumentException(
                "'"
                    + flag
                    + "' is no flag; write enforce-binding, disable-binding or one-task-per-sharing");
      }
    }
  }

  private void exclusive(String value) {
    switch (value.toLowerCase(Locale.ROOT)) {
      case "", "exclusive" -> resources.exclusive(Exclusive.NODE);
      case "topo" -> resources.exclusive(Exclusive.TOPO);
      case "user" -> resources.exclusive(Exclusive.USER);
      case "mcs" -> notModelled.add("exclusive=mcs");
      case "oversubscribe" -> options.put("oversubscribe", "");
      default ->
          throw new IllegalArgumentException(
              "'" + value + "' is unknown; write --exclusive alone, or with =user, =mcs or =topo");
    }
  }

  private Hostlist hosts(String name, String value) {
    if (value.contains("/")) {
      notModelled.add(name); // the name of a file on the cluster
      return Hostlist.EMPTY;
    }
    return Hostlist.parse(value);
  }

  private void switches(String value) {
    List<String> parts = Splitter.on('@').limit(2).splitToList(value);
    resources.switches((int) Quantities.whole(parts.get(0), 0, Integer.MAX_VALUE));
    if (parts.size() == 2) {
      long wait = Math.min(TimeLimit.parse(parts.get(1)).seconds(), Integer.MAX_VALUE);
      options.put("switches-wait", Long.toString(wait));
    }
  }

  private void requeue(String name, String value) {
    if (!value.isEmpty()) {
      checkArgument(
          value.equalsIgnoreCase("expedite"),
          "'%s' is unknown; write --requeue alone or with =expedite",
          value);
      notModelled.add(name);
    }
    options.remove(name.equals("requeue") ? "no-requeue" : "requeue");
    options.put(name, "");
  }
}
