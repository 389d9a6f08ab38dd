package org.slurmtwin.live.scaling.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.slurmtwin.cloud.autoscaler.Vm;
import org.slurmtwin.io.JsonWriter;
import org.slurmtwin.io.Tree;
import org.slurmtwin.model.Hostlist;

/** All that outlasts a pass, and its form as JSON. */
final class Memory {
  static final int VERSION = 1;

  SortedMap<String, Long> notes = new TreeMap<>();
  final SortedMap<String, Tracked> vms = new TreeMap<>();

  /** Nodes that left the ordinary course, and have not finished powering down since. */
  final Set<String> watched = new HashSet<>();

  /** The topology file has changed, and the controller may not know. */
  boolean topologyUnsent;

  String toJson(String cluster) {
    Map<String, Object> records = new LinkedHashMap<>();
    vms.forEach((node, vm) -> records.put(node, keys(vm)));
    return JsonWriter.compact(
            ImmutableMap.of(
                "version",
                VERSION,
                "cluster",
                cluster,
                "notes",
                notes,
                "vms",
                records,
                "watched",
                Hostlist.sortedOf(watched),
                "topology_unsent",
                topologyUnsent))
        + "\n";
  }

  private static Map<String, Object> keys(Tracked vm) {
    return ImmutableMap.<String, Object>builder()
        .put("phase", Ascii.toLowerCase(vm.phase.name()))
        .put("since", vm.since)
        .put("until", vm.until)
        .put("status", Ascii.toLowerCase(vm.status.name()))
        .put("id", vm.id)
        .put("size", vm.size)
        .put("spot", vm.spot)
        .put("keep_alive", vm.keepAlive)
        .put("for_boot", vm.forBoot)
        .put("ran_before", vm.ranBefore)
        .put("stop_tried", vm.stopTried)
        .buildOrThrow();
  }

  /** Throws an {@link IllegalArgumentException} if the JSON is not what {@link #toJson} gives. */
  static Memory of(Tree json) {
    checkArgument(number(json.get("version")) == VERSION);
    var memory = new Memory();
    json.get("notes").fields().forEach((key, value) -> memory.notes.put(key, number(value)));
    json.get("vms").fields().forEach((node, keys) -> memory.vms.put(node, tracked(keys)));
    memory.watched.addAll(Hostlist.parse(json.get("watched").text()).names());
    memory.topologyUnsent = flag(json.get("topology_unsent"));
    return memory;
  }

  private static Tracked tracked(Tree keys) {
    var vm =
        new Tracked(
            Tracked.Phase.valueOf(Ascii.toUpperCase(keys.get("phase").text())),
            number(keys.get("since")),
            number(keys.get("until")));
    vm.status = Vm.Status.valueOf(Ascii.toUpperCase(keys.get("status").text()));
    vm.id = keys.get("id").text();
    vm.size = keys.get("size").text();
    vm.spot = flag(keys.get("spot"));
    vm.keepAlive = flag(keys.get("keep_alive"));
    vm.forBoot = flag(keys.get("for_boot"));
    vm.ranBefore = flag(keys.get("ran_before"));
    vm.stopTried = number(keys.get("stop_tried"));
    return vm;
  }

  private static long number(Tree value) {
    return Long.parseLong(value.text());
  }

  private static boolean flag(Tree value) {
    return Boolean.parseBoolean(value.text());
  }
}
