package org.slurmtwin.commands.sacct;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.commands.Sbatch;
import org.slurmtwin.commands.text.Fields;
import org.slurmtwin.commands.values.Dependencies;
import org.slurmtwin.commands.values.Dependencies.Condition;
import org.slurmtwin.commands.values.Dependencies.Kind;
import org.slurmtwin.commands.values.Licenses;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.model.Resources;
import org.slurmtwin.model.Settings;
import org.slurmtwin.model.TimeLimit;

/** Works out what a job asked for: from its SubmitLine, overruled by the recorded columns. */
final class Requests {
  private static final int CACHED = 1 << 14;
  private static final int LONGEST_KEY = 2048;
  private static final JobRequest NOTHING = Sbatch.parse("");

  /** Eligible, the job's id and its recorded end tell better what these did. */
  private static final Set<String> SUPERSEDED =
      Set.of("array", "begin", "deadline", "hold", "job-name", "dependency", "kill-on-invalid-dep");

  private final Row row;
  private final int[] keyColumns;
  private final Map<String, JobRequest> cache = new HashMap<>();
  private final byte[] key = new byte[LONGEST_KEY];

  Requests(Row row) {
    this.row = row;
    keyColumns =
        Arrays.stream(Column.values())
            .filter(Column::isPartOfRequest)
            .mapToInt(row.header::index)
            .filter(index -> index >= 0)
            .toArray();
  }

  JobRequest read(boolean ran, long runtime, boolean heterogeneous) {
    long assumedMinutes = row.header.hasTimeLimit() ? 0 : runtime / 60 + 1;
    String known = heterogeneous ? null : key(ran, assumedMinutes);
    JobRequest request = known == null ? null : cache.get(known);
    if (request == null) {
      request = build(ran, assumedMinutes, heterogeneous);
      if (cache.size() == CACHED) {
        cache.clear();
      }
      if (known != null) {
        cache.put(known, request);
      }
    }
    return request;
  }

  /** Joins all that the request depends on, since most rows repeat an earlier one's. */
  private @Nullable String key(boolean ran, long assumedMinutes) {
    Fields fields = row.fields;
    int length = 0;
    for (long bits = assumedMinutes * 2 + (ran ? 1 : 0); length < Long.BYTES; bits >>= 8) {
      key[length++] = (byte) bits;
    }
    for (int index : keyColumns) {
      int size = fields.to(index) - fields.from(index);
      if (length + size >= LONGEST_KEY) {
        return null;
      }
      System.arraycopy(fields.bytes(), fields.from(index), key, length, size);
      length += size;
      key[length++] = 0;
    }
    return new String(key, 0, length, ISO_8859_1);
  }

  private JobRequest build(boolean ran, long assumedMinutes, boolean heterogeneous) {
    JobRequest line =
        row.isEmpty(Column.SUBMIT_LINE) ? NOTHING : Sbatch.recover(row.text(Column.SUBMIT_LINE));
    var options = new TreeMap<>(line.options().values());
    options.keySet().removeAll(SUPERSEDED);
    if (ran && !line.options().has("begin")) {
      line.option("dependency")
          .map(Requests::byName)
          .ifPresent(list -> options.put("dependency", list));
    }
    overrule(options, "account", Column.ACCOUNT);
    overrule(options, "qos", Column.QOS);
    overrule(options, "reservation", Column.RESERVATION);
    overrule(options, "licenses", Column.LICENSES);
    Licenses.parse(options.getOrDefault("licenses", ""));
    List<String> notModelled = new ArrayList<>(line.notModelled());
    notModelled.removeAll(List.of("clusters", "cluster", "uid")); // these had their effect already

    String exclusive = "exclusive=" + row.text(Column.EXCLUSIVE).toLowerCase(Locale.ROOT);
    if (List.of("USER", "MCS").contains(row.text(Column.EXCLUSIVE))
        && !notModelled.contains(exclusive)) {
      notModelled.add(exclusive);
    }
    String partitions = row.name(Column.PARTITION);
    // The line of a heterogeneous job describes its first part only.
    var resources =
        new ResourceInference(row, (heterogeneous ? NOTHING : line).resources(), ran).resources();
    if (resources.exclusive() == Resources.Exclusive.NODE) {
      options.remove("oversubscribe");
    }
    return new JobRequest(
        resources,
        partitions.isEmpty()
            ? line.partitions()
            : Splitter.on(',').omitEmptyStrings().splitToList(partitions),
        assumedMinutes == 0
            ? limit(line)
            : line.timeLimit() != null ? line.timeLimit() : TimeLimit.ofMinutes(assumedMinutes),
        options.isEmpty() ? Settings.NONE : new Settings(options),
        notModelled);
  }

  private void overrule(Map<String, String> options, String name, Column column) {
    String value = row.name(column);
    if (!value.isEmpty()) {
      options.put(name, value);
    }
  }

  private @Nullable TimeLimit limit(JobRequest line) {
    Column column = row.isEmpty(Column.TIME_LIMIT) ? Column.TIME_LIMIT_RAW : Column.TIME_LIMIT;
    return switch (row.text(column)) {
      case "", "INVALID" -> line.timeLimit();
      case "Partition_Limit" -> null;
      case "UNLIMITED" -> TimeLimit.UNLIMITED;
      default -> {
        long seconds = column == Column.TIME_LIMIT ? row.seconds(column) : row.count(column) * 60L;
        yield seconds <= 0 ? TimeLimit.UNLIMITED : new TimeLimit(seconds);
      }
    };
  }

  /**
   * Refers to jobs by their names in the workload. The job did run, so whatever outcome it waited
   * for came about: only the other job's end matters. Returns null where Eligible must stand in.
   */
  private static @Nullable String byName(String written) {
    Dependencies list = Dependencies.parse(written);
    List<Condition> named = new ArrayList<>();
    for (Condition each : list.conditions()) {
      if (each.kind() == Kind.SINGLETON || each.kind() == Kind.AFTERCORR) {
        return null;
      }
      String name =
          each.task() == Dependencies.ALL_TASKS ? each.job() : each.job() + "_" + each.task();
      named.add(
          new Condition(
              each.kind() == Kind.AFTER ? Kind.AFTER : Kind.AFTERANY,
              name,
              true,
              Dependencies.ALL_TASKS,
              each.delayMinutes()));
    }
    return new Dependencies(list.anyOf(), named).toString();
  }
}
