package org.slurmtwin.emulator.json;

import static org.slurmtwin.emulator.json.Values.NO_ITEMS;
import static org.slurmtwin.emulator.json.Values.UNSET;
import static org.slurmtwin.emulator.json.Values.number;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import java.util.List;
import java.util.Map;
import org.slurmtwin.emulator.view.ClusterView;
import org.slurmtwin.emulator.view.TresAmounts;
import org.slurmtwin.model.Partition;
import org.slurmtwin.model.Settings;

/** A partition. */
final class PartitionJson {
  private static final ImmutableMap<String, String> FLAGS =
      ImmutableMap.of(
          "Default", "DEFAULT",
          "Hidden", "HIDDEN",
          "DisableRootJobs", "NO_ROOT",
          "RootOnly", "ROOT_ONLY",
          "ReqResv", "REQ_RESV",
          "LLN", "LLN",
          "PowerDownOnIdle", "PDOI");

  /** The bit of {@code maximums.shares} that stands for OverSubscribe=FORCE. */
  private static final int FORCED = 0x8000;

  private static final int USUAL_SHARERS = 4;

  private final Settings settings;
  private final int version;
  private final Fields fields;

  private PartitionJson(Settings settings, int version) {
    this.settings = settings;
    this.version = version;
    fields = new Fields(version);
  }

  static Map<String, Object> of(Partition partition, ClusterView view, int version) {
    var json = new PartitionJson(partition.settings(), version);
    TresAmounts tres = view.configuredTres(partition);
    json.fields
        .put("name", partition.name())
        .put("partition.state", List.of(partition.state().name()))
        .put("nodes.configured", partition.nodes().toString())
        .put("nodes.total", partition.nodes().size())
        .put("cpus.total", tres.get("cpu"))
        .put("tres.configured", tres.toString())
        .put("priority.tier", partition.priorityTier())
        .put("defaults.time", partition.defaultTime().map(Values::minutes).orElse(UNSET))
        .put("maximums.time", Values.minutes(partition.maxTime()))
        .fill("", "cluster node_sets defaults.job")
        .put("cpus.task_binding", version >= 45 ? NO_ITEMS : 0);
    json.access();
    json.limits();
    json.memory("defaults", "Def");
    json.memory("maximums", "Max");
    json.sharing();
    json.policies();
    return json.fields.toMap();
  }

  private void access() {
    fields
        .put("nodes.allowed_allocation", names("AllocNodes"))
        .put("accounts.allowed", names("AllowAccounts"))
        .put("accounts.deny", names("DenyAccounts"))
        .put("groups.allowed", names("AllowGroups"))
        .put("qos.allowed", names("AllowQos"))
        .put("qos.deny", names("DenyQos"))
        .put("qos.assigned", settings.text("QOS", ""))
        .put("alternate", settings.text("Alternate", ""));
  }

  private String names(String key) {
    String list = settings.text(key, "");
    return Ascii.equalsIgnoreCase(list, "ALL") ? "" : list;
  }

  private void limits() {
    fields
        .put("minimums.nodes", settings.number("MinNodes", 0))
        .put("maximums.nodes", number(settings.number("MaxNodes", Settings.INFINITE)))
        .put("maximums.cpus_per_node", number(settings.number("MaxCPUsPerNode", Settings.INFINITE)))
        .put(
            "maximums.cpus_per_socket",
            number(settings.number("MaxCPUsPerSocket", Settings.INFINITE)))
        .put("maximums.over_time_limit", ifGiven("OverTimeLimit"));
  }

  /** Up to version 44, {@code memory_per_cpu} is either amount, with the top bit for "per CPU". */
  private void memory(String group, String prefix) {
    long perCpu = settings.number(prefix + "MemPerCPU", 0);
    long perNode = settings.number(prefix + "MemPerNode", 0);
    fields
        .put(group + ".partition_memory_per_cpu", Values.positive(perCpu))
        .put(group + ".partition_memory_per_node", perCpu > 0 ? UNSET : number(perNode))
        .put(
            group + ".memory_per_cpu",
            version >= 45 ? 0 : perCpu > 0 ? perCpu | Long.MIN_VALUE : perNode);
  }

  private void sharing() {
    List<String> words =
        Splitter.on(':').splitToList(Ascii.toUpperCase(settings.text("OverSubscribe", "NO")));
    String mode = words.get(0);
    boolean exclusive = mode.equals("EXCLUSIVE");
    boolean shares = mode.equals("YES") || mode.equals("FORCE");
    int count = words.size() > 1 ? Integer.parseInt(words.get(1)) : USUAL_SHARERS;
    // Version 45 has words for this, and leaves the older keys at 0.
    int jobs = version >= 45 || exclusive ? 0 : shares ? count : 1;
    boolean forced = jobs > 0 && mode.equals("FORCE");
    String whole =
        exclusive
            ? "NODE"
            : settings.isYes("ExclusiveTopo")
                ? "TOPO"
                : settings.isYes("ExclusiveUser") ? "USER" : "NO";
    fields
        .put("maximums.shares", forced ? jobs | FORCED : jobs)
        .put("maximums.oversubscribe.jobs", jobs)
        .put("maximums.oversubscribe.flags", forced ? List.of("force") : NO_ITEMS)
        .since(45, "partition.oversubscribe", shares ? mode + ":" + count : "NO")
        .since(45, "partition.exclusive", whole);
  }

  private void policies() {
    List<String> selectType = JobResourcesJson.selectType(settings, "", version);
    List<String> flags = FLAGS.keySet().stream().filter(settings::isYes).map(FLAGS::get).toList();
    List<String> preemptMode =
        Splitter.on(',')
            .splitToStream(Ascii.toUpperCase(settings.text("PreemptMode", "CLUSTER_GLOBAL")))
            .filter(mode -> !mode.equals("GANG"))
            .map(mode -> mode.equals("OFF") ? "DISABLED" : mode)
            .toList();
    fields
        .put("select_type", selectType.isEmpty() && version >= 45 ? List.of("NONE") : selectType)
        .put("priority.job_factor", settings.number("PriorityJobFactor", 1))
        .put("tres.billing_weights", settings.text("TRESBillingWeights", ""))
        .put("grace_time", settings.number("GraceTime", 0))
        .put("suspend_time", ifGiven("SuspendTime"))
        .put("timeouts.resume", ifGiven("ResumeTimeout"))
        .put("timeouts.suspend", ifGiven("SuspendTimeout"))
        .since(43, "topology", settings.text("Topology", ""))
        .since(45, "flags", flags)
        .since(45, "preempt_mode", preemptMode);
  }

  private Object ifGiven(String key) {
    long value = settings.number(key, 0);
    return !settings.has(key) ? UNSET : value < 0 ? Values.INFINITE : number(value);
  }
}
