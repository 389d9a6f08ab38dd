package org.slurmtwin.conf.canonical;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.resolve.GresFile;
import org.slurmtwin.conf.resolve.GresLine;
import org.slurmtwin.conf.resolve.TopologyDraft;
import org.slurmtwin.conf.schema.Key;
import org.slurmtwin.conf.schema.Section;
import org.slurmtwin.conf.schema.Word;
import org.slurmtwin.conf.setting.Entry;
import org.slurmtwin.conf.setting.Globals;
import org.slurmtwin.conf.setting.Items;
import org.slurmtwin.conf.setting.Setting;
import org.slurmtwin.conf.show.Scontrol;
import org.slurmtwin.model.Geometry;
import org.slurmtwin.model.Gres;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.NodeSet;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.model.Partition;
import org.slurmtwin.model.Settings;
import org.slurmtwin.model.SlurmVersion;
import org.slurmtwin.model.Topology;
import org.slurmtwin.model.internal.NaturalOrder;

/** A configuration as values that are equal whenever Slurm takes them alike. */
public final class CanonicalConfig {
  /** Keys whose values {@link Globals#controllers} gives. */
  private static final Pattern CONTROLLER =
      Pattern.compile("(Control|Backup)(Machine|Controller|Addr)");

  private static final Pattern NOTHING =
      Pattern.compile(
          "\\(null( type)?\\)|Unknown|autodetect|0-0|(\\w+/)?none|topology/(default|flat)");
  private static final Set<String> UNORDERED =
      Set.of(
          "GresTypes",
          "Licenses",
          "AccountingStorageTRES",
          "PriorityWeightTRES",
          "TaskPlugin",
          "SuspendExcParts",
          "SuspendExcStates",
          "AllowAccounts",
          "AllowGroups",
          "AllowQos",
          "DenyAccounts",
          "DenyQos",
          "TRESBillingWeights");

  /** Fields of scontrol's partition that follow from others. */
  private static final Set<String> DERIVED =
      Set.of("PartitionName", "Nodes", "NodeSets", "TotalCPUs", "TotalNodes", "TRES");

  private static final List<String> POWER_KEYS =
      List.of("SuspendTime", "SuspendTimeout", "ResumeTimeout");
  private static final List<String> ADDRESS_KEYS =
      List.of("NodeHostname", "NodeAddr", "BcastAddr", "Port");

  private CanonicalConfig() {}

  /** Returns what a release takes for a global key that is not set; empty for nothing. */
  public static String ofDefault(Key key, SlurmVersion version) {
    String printed = key.type() == Key.Type.SECRET ? "" : key.printedDefault(version).orElse("");
    return plain(
        key, printed.replaceFirst("^([\\d.]+)( ?[a-zA-Z/%]+)$", "$1").replace("root(0)", "root"));
  }

  public static Map<String, String> ofGlobals(Config config) {
    Map<String, String> values =
        ofFile(Section.GLOBAL, Optional.of(config.globals()), config.version());
    values.keySet().removeIf(key -> CONTROLLER.matcher(key).matches());
    values.put(
        "SlurmctldHost",
        config.globals().controllers().stream().map(Setting::value).collect(joining(" ")));
    values.put("SelectTypeParameters", config.globals().selectTypeParameters());
    values.put("AccountingStorageTRES", String.join(",", config.globals().trackedResources()));
    if (config.globals().hasDatabase()) {
      values.replace("AccountingStoragePort", "0", "6819");
    }
    return values;
  }

  public static Map<String, String> ofFile(
      Section section, Optional<Globals> file, SlurmVersion version) {
    Map<String, String> values = new LinkedHashMap<>();
    for (Key key : section.keys()) {
      if (key.status(version) == Key.Status.ACCEPTED && key.type() != Key.Type.RECORD) {
        List<Setting> set = file.map(globals -> globals.each(key.name())).orElse(List.of());
        String written = set.stream().map(Setting::value).collect(joining(" "));
        values.put(key.name(), set.isEmpty() ? ofDefault(key, version) : plain(key, written));
      }
    }
    return values;
  }

  private static String plain(Key key, String value) {
    if (key.type() == Key.Type.SECRET) {
      return value;
    } else if (NOTHING.matcher(value).matches() && !value.matches("(auth|cred)/none")) {
      return "";
    } else if (key.name().matches("(Def|Max)MemPer(Node|CPU)")
        && value.matches("0|UNLIMITED|INFINITE")) {
      return "";
    }
    return switch (key.type()) {
      case BOOLEAN -> value.toUpperCase(Locale.ROOT);
      case FLOAT -> value.isEmpty() ? "" : Double.toString(Double.parseDouble(value));
      case OPTIONS -> sorted(Items.of(value).stream().map(item -> spelt(key, item)));
      default -> UNORDERED.contains(key.name()) ? sorted(Items.of(value).stream()) : value;
    };
  }

  private static String spelt(Key key, String option) {
    String name = Items.name(option);
    return key.word(name).map(Word::name).orElse(name) + option.substring(name.length());
  }

  public static Map<String, String> ofSpec(NodeSpec spec) {
    Geometry shape = spec.geometry();
    Map<String, String> values = new LinkedHashMap<>();
    values.put("CPUs", "" + shape.cpus());
    values.put("Boards", "" + shape.boards());
    values.put("Sockets", "" + shape.sockets());
    values.put("CoresPerSocket", "" + shape.coresPerSocket());
    values.put("ThreadsPerCore", "" + shape.threadsPerCore());
    values.put("RealMemory", "" + spec.memoryMb());
    values.put("Weight", "" + spec.weight());
    values.put("Features", sorted(spec.features().stream()));
    values.put("Gres", sorted(spec.gres().stream().map(Gres::toString)));
    values.put("State", spec.state().name());
    values.putAll(spec.settings().values());
    values.remove("TmpDisk", "0");
    ADDRESS_KEYS.forEach(values::remove);
    return values;
  }

  /** Returns the addresses and the port that differ from a node's defaults. */
  public static Map<String, String> ofAddresses(String node, Config config) {
    Map<String, String> values = new LinkedHashMap<>();
    ADDRESS_KEYS.forEach(
        key -> config.nodes().address(node, key).ifPresent(value -> values.put(key, value)));
    values.remove("NodeAddr", values.getOrDefault("NodeHostname", node));
    values.remove("NodeHostname", node);
    values.remove("Port", config.fields().text("SlurmdPort", "6818"));
    return values;
  }

  /**
   * Returns each partition's keys, without its nodes and without what it takes from global keys.
   */
  public static Map<String, Map<String, String>> ofPartitions(Config config) {
    Map<String, Map<String, String>> all = new LinkedHashMap<>();
    Iterator<Map<String, String>> rows = new Scontrol(config).partitions().iterator();
    for (Partition partition : config.cluster().partitions()) {
      Settings settings = partition.settings();
      Map<String, String> values = new LinkedHashMap<>(rows.next());
      values.keySet().removeAll(DERIVED);
      values.replaceAll(
          (key, value) -> UNORDERED.contains(key) ? sorted(Items.of(value).stream()) : value);
      values.values().removeIf(value -> value.matches("UNLIMITED|\\(null\\)|N/A|NONE|NO"));
      values.put("MaxTime", partition.maxTime().toString());
      Stream.concat(POWER_KEYS.stream(), Stream.of("PreemptMode"))
          .forEach(key -> values.put(key, settings.text(key, "")));
      values.put("DisableRootJobs", settings.text("DisableRootJobs", ""));
      values.remove("DisableRootJobs", config.fields().text("DisableRootJobs", "NO"));
      values.remove("PreemptMode", config.globals().effective("PreemptMode"));
      values.put("PowerDownOnIdle", settings.isYes("PowerDownOnIdle") ? "YES" : "");
      all.put(partition.name(), values);
    }
    return all;
  }

  /** Returns what gres.conf says of each node that has a Gres. */
  public static Map<String, String> ofDevices(Config config) {
    Map<String, String> byNode = new HashMap<>();
    for (GresFile.Group group :
        config.gres().map(file -> file.groups(config.nodes())).orElse(List.of())) {
      String lines =
          group.lines().stream().map(CanonicalConfig::ofGresLine).sorted().collect(joining("; "));
      group.names().forEach(name -> byNode.put(name, lines));
    }
    return byNode;
  }

  private static String ofGresLine(GresLine line) {
    return line.entry().fields().all().stream()
        .filter(setting -> !setting.key().name().equals("NodeName"))
        .map(
            setting ->
                setting.key()
                    + "="
                    + (setting.key().name().equals("File")
                        ? Hostlist.of(line.devices())
                        : setting.value()))
        .sorted()
        .collect(joining(" "));
  }

  /** Returns the switches, blocks and node sets, by what they are called in a message. */
  public static Map<String, Map<String, String>> ofGroups(Config config) {
    Map<String, Map<String, String>> all = new LinkedHashMap<>();
    for (NodeSet set : config.cluster().nodeSets()) {
      all.put(
          "node set " + set.name(),
          new TreeMap<>(Map.of("Nodes", folded(set.listed()), "Feature", set.feature())));
    }
    for (Entry action : config.entries(Section.POWER_ACTION)) {
      Map<String, String> values = new TreeMap<>();
      action.fields().all().forEach(setting -> values.put(setting.key().name(), setting.value()));
      all.put("power action " + action.name(), values);
    }
    for (TopologyDraft draft : config.topologies()) {
      String of = draft.name().equals(Topology.DEFAULT_NAME) ? "" : " of " + draft.name();
      String isDefault = draft.equals(config.topologies().get(0)) ? "YES" : "NO";
      all.put(
          "topology " + draft.name(),
          new TreeMap<>(
              Map.of(
                  "Kind",
                  Ascii.toLowerCase(draft.kind().name()),
                  "Default",
                  isDefault,
                  "BlockSizes",
                  String.join(",", draft.sizes()))));
      for (TopologyDraft.Unit unit : draft.units()) {
        String noun = draft.kind() == TopologyDraft.Kind.TREE ? "switch " : "block ";
        all.put(
            noun + unit.name() + of,
            new TreeMap<>(
                Map.of(
                    "Nodes",
                    folded(unit.nodes()),
                    "Switches",
                    folded(Hostlist.of(unit.children())))));
      }
    }
    return all;
  }

  private static String folded(Hostlist names) {
    return Hostlist.of(names.names().stream().distinct().sorted(NaturalOrder.INSTANCE).toList())
        .toString();
  }

  private static String sorted(Stream<String> items) {
    return items.distinct().sorted().collect(joining(","));
  }
}
