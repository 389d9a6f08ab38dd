package org.slurmtwin.emulator.scontrol;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.collect.Maps;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slurmtwin.conf.SlurmConf;
import org.slurmtwin.conf.edit.ConfWriter;
import org.slurmtwin.emulator.command.Call;
import org.slurmtwin.emulator.format.TimeText;
import org.slurmtwin.emulator.view.ClusterView;
import org.slurmtwin.model.Cluster;

/**
 * The fields of nodes, partitions and the configuration that follow from slurm.conf alone, as
 * {@code slurmtwin show} has them. They are worked out again only when the configuration changes.
 */
final class ConfiguredFields {
  private record Fields(
      Cluster cluster,
      Function<String, Map<String, String>> nodes,
      Map<String, Map<String, String>> partitions,
      Map<String, String> config) {}

  /** Slurm prints its keys in alphabetical order, but for each of these, which follows another. */
  private static final Map<String, String> PREDECESSORS =
      Splitter.on(CharMatcher.whitespace())
          .omitEmptyStrings()
          .withKeyValueSeparator('=')
          .split(
              """
              AccountingStorageExternalHost=AccountingStorageHost AuthAltParameters=AuthAltTypes
              GpuFreqDef=GresTypes HashPlugin=HASH_VAL JobAcctGatherParams=JobAcctGatherType
              MCSParameters=MCSPlugin PreemptExemptTime=PreemptType PriorityParameters=PrEpPlugins
              PrioritySiteFactorParameters=PriorityParameters
              PrioritySiteFactorPlugin=PrioritySiteFactorParameters
              PriorityCalcPeriod=PriorityDecayHalfLife SlurmUser=SelectTypeParameters
              SlurmctldSyslogDebug=SlurmctldPort SlurmctldParameters=SlurmctldTimeout
              SlurmctldPidFile=SlurmSchedLogLevel
              """);

  private final ClusterView view;
  private @Nullable Fields known;

  ConfiguredFields(ClusterView view) {
    this.view = view;
  }

  Map<String, String> ofNode(String name) {
    return fields().nodes.apply(name);
  }

  Map<String, String> ofPartition(String name) {
    return requireNonNull(fields().partitions.get(name));
  }

  @SuppressWarnings("ReferenceEquality") // each change makes a new cluster
  private Fields fields() {
    Cluster cluster = view.cluster();
    if (known == null || known.cluster != cluster) {
      var shown =
          SlurmConf.reader()
              .version(cluster.version())
              .lenient()
              .parse(ConfWriter.write(cluster))
              .scontrol();
      known =
          new Fields(
              cluster,
              shown.nodesByName(),
              Maps.uniqueIndex(
                  shown.partitions().toList(), it -> it.getOrDefault("PartitionName", "")),
              shown.config());
    }
    return known;
  }

  private static String placeOf(String key) {
    String before = PREDECESSORS.get(key);
    return before == null ? Ascii.toLowerCase(key).replace('_', '~') : placeOf(before) + " ";
  }

  /** {@code scontrol show config}, up to its pings. */
  void printConfig(Call call, TimeText times) {
    Map<String, String> all = new TreeMap<>(comparing(ConfiguredFields::placeOf));
    all.putAll(fields().config);
    all.put("BOOT_TIME", times.of(view.epoch(), ""));
    all.put("HASH_VAL", "Match");
    all.put("NEXT_JOB_ID", Long.toString(view.nextJobId()));
    all.put("SLURM_CONF", call.variable("SLURM_CONF").orElse("/etc/slurm/slurm.conf"));
    all.put("SLURM_VERSION", view.release());
    call.println("Configuration data as of " + times.of(view.now(), ""));
    all.forEach((key, value) -> call.println(Strings.padEnd(key, 23, ' ') + " = " + value));
    call.println("");
  }
}
