package org.slurmtwin.emulator.json;

import static java.util.Objects.requireNonNull;
import static org.slurmtwin.io.JsonWriter.object;

import com.google.common.base.Ascii;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slurmtwin.emulator.view.ClusterView;
import org.slurmtwin.emulator.view.JobSize;
import org.slurmtwin.emulator.view.JobView;
import org.slurmtwin.model.Geometry;
import org.slurmtwin.model.Resources;
import org.slurmtwin.model.Settings;

/** What a job holds of each of its nodes. */
final class JobResourcesJson {
  private final int version;
  private final List<String> selectType;
  private final Map<String, Geometry> shapes = new HashMap<>();

  JobResourcesJson(ClusterView view, int version) {
    this.version = version;
    selectType = selectType(view.cluster().settings(), "CR_Core_Memory", version);
    view.cluster().nodes().forEach(node -> shapes.put(node.name(), node.spec().geometry()));
  }

  /**
   * The unit of SelectTypeParameters: {@code CR_CORE_MEMORY}, or before version 45 {@code CORE}.
   */
  static List<String> selectType(Settings settings, String fallback, int version) {
    return Settings.ofOptions(settings.text("SelectTypeParameters", fallback))
        .values()
        .keySet()
        .stream()
        .map(Ascii::toUpperCase)
        .filter(word -> word.matches("CR_(CPU|CORE|SOCKET)(_MEMORY)?|CR_MEMORY"))
        .map(word -> version >= 45 ? word : word.substring(3).replace("_MEMORY", ""))
        .toList();
  }

  Map<String, Object> of(JobView job) {
    JobSize size = job.size();
    List<String> names = size.nodes().names();
    Resources asked = job.request().resources();
    return new Fields(version)
        .put("select_type", selectType)
        .put("cpus", size.cpus())
        .put("threads_per_core", Values.positive(asked.threadsPerCore()))
        .put("nodes.count", names.size())
        .put("nodes.list", size.nodes().toString())
        .put("nodes.select_type", List.of("ONE_ROW"))
        .put("nodes.whole", asked.exclusive() == Resources.Exclusive.NODE)
        .put(
            "nodes.allocation",
            IntStream.range(0, names.size()).mapToObj(k -> node(size, k, names.get(k))))
        .toMap();
  }

  private Map<String, Object> node(JobSize size, int k, String name) {
    Geometry shape = requireNonNull(shapes.getOrDefault(name, Geometry.ofCpus(size.cpus(k))));
    int cores = (int) Math.ceil((double) size.cpus(k) * shape.cores() / shape.cpus());
    return new Fields(version)
        .put("index", k)
        .put("name", name)
        .put("cpus.count", size.cpus(k))
        .put("memory.allocated", size.memoryMb(k))
        .fill(0, "cpus.used memory.used")
        .put("sockets", sockets(shape, cores))
        .toMap();
  }

  /** The view counts a job's cores and does not name them, so it is shown on the first ones. */
  private static Stream<Object> sockets(Geometry shape, int held) {
    int each = shape.coresPerSocket();
    return IntStream.range(0, shape.cores() / each)
        .mapToObj(socket -> object("index", socket, "cores", cores(each, held - socket * each)));
  }

  private static Stream<Object> cores(int count, int held) {
    return IntStream.range(0, count)
        .mapToObj(
            core ->
                object(
                    "index", core, "status", List.of(core < held ? "ALLOCATED" : "UNALLOCATED")));
  }
}
