package org.slurmtwin.live.scaling.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.slurmtwin.cloud.autoscaler.Vm;
import org.slurmtwin.cloud.guard.Evidence;
import org.slurmtwin.cloud.guard.PassMemory;
import org.slurmtwin.cloud.guard.VmRecord;
import org.slurmtwin.io.JsonWriter;
import org.slurmtwin.io.Tree;
import org.slurmtwin.model.Hostlist;

/** All that outlasts a pass, and its form as JSON. */
final class PersistentState {
  static final int VERSION = 1;

  final PassMemory pass = new PassMemory();
  final SortedMap<String, VmRecord> vms = new TreeMap<>();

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
                pass.notes,
                "vms",
                records,
                "watched",
                Hostlist.sortedOf(pass.watched),
                "topology_unsent",
                topologyUnsent,
                "own_reasons",
                pass.ownReasons))
        + "\n";
  }

  private static Map<String, Object> keys(VmRecord vm) {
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
        .put("evidence", Ascii.toLowerCase(vm.evidence.name()))
        .put("controller", vm.controller)
        .put("used_at", vm.usedAt)
        .buildOrThrow();
  }

  /** Throws an {@link IllegalArgumentException} if the JSON is not what {@link #toJson} gives. */
  static PersistentState of(Tree json) {
    checkArgument(number(json.get("version")) == VERSION);
    var memory = new PersistentState();
    json.get("notes").fields().forEach((key, value) -> memory.pass.notes.put(key, number(value)));
    json.get("vms").fields().forEach((node, keys) -> memory.vms.put(node, record(keys)));
    json.get("own_reasons").items().forEach(reason -> memory.pass.ownReasons.add(reason.text()));
    memory.pass.watched.addAll(Hostlist.parse(json.get("watched").text()).names());
    memory.topologyUnsent = flag(json.get("topology_unsent"));
    return memory;
  }

  private static VmRecord record(Tree keys) {
    var vm =
        new VmRecord(
            VmRecord.Phase.valueOf(Ascii.toUpperCase(keys.get("phase").text())),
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
    vm.controller = keys.get("controller").text();
    if (keys.get("evidence").isPresent()) {
      vm.usedAt = number(keys.get("used_at"));
      vm.evidence = Evidence.valueOf(Ascii.toUpperCase(keys.get("evidence").text()));
    } else if (vm.stopTried != 0) { // release 0.1 kept none, but its stops are seen through
      vm.evidence = Evidence.RELEASED;
    } else if (vm.forBoot || vm.ranBefore) {
      vm.evidence = Evidence.IN_USE;
    }
    return vm;
  }

  private static long number(Tree value) {
    return Long.parseLong(value.text());
  }

  private static boolean flag(Tree value) {
    return Boolean.parseBoolean(value.text());
  }
}
