package org.slurmtwin.emulator.submit;

import com.google.common.base.Splitter;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.slurmtwin.emulator.command.Arguments;

/** The options of one job, or of one component, from all sources. A later one outranks. */
final class JobOptions {
  static final List<String> MEMORY = List.of("mem", "mem-per-cpu", "mem-per-gpu");

  private static final List<String> CPUS = List.of("cpus-per-task", "cpus-per-gpu");
  private static final List<String> GEOMETRY =
      List.of("sockets-per-node", "cores-per-socket", "threads-per-core");
  private static final Map<String, String> SYNONYMS =
      Map.of(
          "cluster", "clusters",
          "cpu_bind", "cpu-bind",
          "pack-group", "het-group",
          "tasks-per-node", "ntasks-per-node");

  /** A flag has an empty value. */
  private final Map<String, String> values = new LinkedHashMap<>();

  private final Set<String> fromEnvironment = new HashSet<>();

  void add(List<Arguments.Given> options) {
    options.forEach(given -> add(given.name(), given.value() == null ? "" : given.value(), false));
  }

  void addFromEnvironment(List<Arguments.Given> options) {
    options.forEach(given -> add(given.name(), given.value() == null ? "" : given.value(), true));
  }

  void set(String name, String value) {
    values.remove(name);
    values.put(name, value);
  }

  void remove(String name) {
    values.remove(name);
  }

  boolean has(String name) {
    return values.containsKey(name);
  }

  /** Whether it was given other than by a variable, which in a job tells of the job itself. */
  boolean isExplicit(String name) {
    return has(name) && !fromEnvironment.contains(name);
  }

  Optional<String> get(String name) {
    return Optional.ofNullable(values.get(name));
  }

  String text(String name) {
    return values.getOrDefault(name, "");
  }

  /** Of an option that {@link OptionChecks} holds to be a number; 0 if it is not given. */
  int number(String name) {
    return text(name).isEmpty() ? 0 : Integer.parseInt(text(name));
  }

  Map<String, String> all() {
    return Collections.unmodifiableMap(values);
  }

  private void add(String given, String value, boolean variable) {
    String name = SYNONYMS.getOrDefault(given, given);
    if (name.equals("tres-per-task") && value.matches("((cpu|gres/gpu)[=:][\\w:=]+,?)+")) {
      for (String item : Splitter.on(',').omitEmptyStrings().split(value)) {
        boolean cpus = item.startsWith("cpu");
        add(
            cpus ? "cpus-per-task" : "gpus-per-task",
            item.substring(cpus ? 4 : 9).replace('=', ':'),
            variable);
      }
      return;
    }
    if (name.equals("extra-node-info")) {
      List<String> counts = Splitter.on(':').limit(GEOMETRY.size()).splitToList(value);
      for (int i = 0; i < counts.size(); i++) {
        if (!counts.get(i).equals("*")) {
          add(GEOMETRY.get(i), counts.get(i), variable);
        }
      }
      return;
    }
    // A variable gives way to an option that rules it out.
    for (String rival :
        MEMORY.contains(name) ? MEMORY : CPUS.contains(name) ? CPUS : List.of(name)) {
      if (variable && !rival.equals(name) && isExplicit(rival)) {
        return;
      } else if (fromEnvironment.remove(rival)) {
        values.remove(rival);
      }
    }
    set(name, value);
    if (variable) {
      fromEnvironment.add(name);
    }
  }
}
