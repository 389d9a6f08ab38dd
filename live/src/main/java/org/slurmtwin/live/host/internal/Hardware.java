package org.slurmtwin.live.host.internal;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Splitter;
import com.google.common.primitives.Longs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slurmtwin.model.internal.NaturalOrder;

/**
 * What a process may use of its machine: the least of what there is and what its cgroups allow.
 *
 * @param gpus device files
 */
public record Hardware(
    int sockets, int coresPerSocket, int threadsPerCore, long memoryMb, List<String> gpus) {
  private static final long MIB = 1 << 20;

  public int cpus() {
    return sockets * coresPerSocket * threadsPerCore;
  }

  /** Reads proc, sys and dev under {@code root}. */
  public static Hardware of(Path root) throws IOException {
    List<Integer> cpus = cpuList(field(root.resolve("proc/self/status"), "Cpus_allowed_list"));
    long memory =
        number(field(root.resolve("proc/meminfo"), "MemTotal").replace(" kB", ""), 0) * 1024;
    long allowed = Long.MAX_VALUE;
    for (Path group : cgroups(root)) {
      memory = Math.min(memory, number(line(group.resolve("memory.max")), memory));
      memory = Math.min(memory, number(line(group.resolve("memory.limit_in_bytes")), memory));
      List<String> share = Splitter.on(' ').splitToList(line(group.resolve("cpu.max")) + " ");
      allowed = Math.min(allowed, wholeCpus(share.get(0), share.get(1)));
      allowed =
          Math.min(
              allowed,
              wholeCpus(
                  line(group.resolve("cpu.cfs_quota_us")),
                  line(group.resolve("cpu.cfs_period_us"))));
    }
    Map<String, Map<String, Integer>> threads = new HashMap<>();
    List<Integer> usable = new ArrayList<>();
    for (int cpu : cpus) {
      Path place = root.resolve("sys/devices/system/cpu/cpu" + cpu + "/topology");
      if (Files.exists(place)) { // a CPU that is allowed may be offline
        usable.add(cpu);
        threads
            .computeIfAbsent(line(place.resolve("physical_package_id")), first -> new HashMap<>())
            .merge(line(place.resolve("core_id")), 1, Integer::sum);
      }
    }
    int count = (int) Math.min(allowed, (usable.isEmpty() ? cpus : usable).size());
    if (count == 0 || memory < MIB) {
      throw new IOException(root.resolve("proc") + " shows no CPUs or no memory; this needs Linux");
    }
    Set<Integer> cores = threads.values().stream().map(Map::size).collect(Collectors.toSet());
    Set<Integer> siblings =
        threads.values().stream()
            .flatMap(socket -> socket.values().stream())
            .collect(Collectors.toSet());
    // A share of CPU time, or an uneven set of CPUs, has no layout that Slurm could state.
    return count == usable.size() && cores.size() == 1 && siblings.size() == 1
        ? new Hardware(
            threads.size(),
            cores.iterator().next(),
            siblings.iterator().next(),
            memory / MIB,
            gpus(root))
        : new Hardware(1, count, 1, memory / MIB, gpus(root));
  }

  /** Returns this process's cgroups of either version, and all above them. */
  private static Set<Path> cgroups(Path root) throws IOException {
    Path mount = root.resolve("sys/fs/cgroup");
    Set<Path> groups = new LinkedHashSet<>(List.of(mount));
    Path memberships = root.resolve("proc/self/cgroup");
    for (String line :
        Files.exists(memberships) ? Files.readAllLines(memberships) : List.<String>of()) {
      List<String> parts = Splitter.on(':').limit(3).splitToList(line);
      if (parts.size() == 3) {
        Path group = mount.resolve(parts.get(1));
        groups.add(group);
        for (String step : Splitter.on('/').omitEmptyStrings().split(parts.get(2))) {
          group = group.resolve(step);
          groups.add(group);
        }
      }
    }
    return groups;
  }

  private static long wholeCpus(String quota, String period) {
    long time = number(quota, -1);
    return time <= 0 ? Long.MAX_VALUE : Math.max(1, time / Math.max(1, number(period, 100_000)));
  }

  private static List<String> gpus(Path root) throws IOException {
    if (!Files.isDirectory(root.resolve("dev"))) {
      return List.of();
    }
    try (Stream<Path> devices = Files.list(root.resolve("dev"))) {
      return devices
          .map(device -> "/dev/" + device.getFileName())
          .filter(name -> name.matches("/dev/nvidia\\d+"))
          .sorted(NaturalOrder.INSTANCE)
          .toList();
    }
  }

  private static List<Integer> cpuList(String text) {
    List<Integer> cpus = new ArrayList<>();
    for (Matcher range = Pattern.compile("(\\d{1,5})(?:-(\\d{1,5}))?").matcher(text);
        range.find(); ) {
      IntStream.rangeClosed(
              Integer.parseInt(range.group(1)),
              Integer.parseInt(requireNonNullElse(range.group(2), range.group(1))))
          .forEach(cpus::add);
    }
    return cpus;
  }

  private static String field(Path file, String key) throws IOException {
    return Files.readAllLines(file).stream()
        .filter(line -> line.startsWith(key + ":"))
        .map(line -> line.substring(key.length() + 1).strip())
        .findFirst()
        .orElse("");
  }

  private static String line(Path file) throws IOException {
    return Files.exists(file) ? String.join(" ", Files.readAllLines(file)).strip() : "";
  }

  private static long number(String text, long fallback) {
    return requireNonNullElse(Longs.tryParse(text), fallback);
  }
}
