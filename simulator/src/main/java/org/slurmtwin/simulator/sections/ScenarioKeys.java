package org.slurmtwin.simulator.sections;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Maps;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.slurmtwin.io.Findings;
import org.slurmtwin.io.Tree;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.cloud.CloudCluster;
import org.slurmtwin.simulator.cloud.Checkpoints;
import org.slurmtwin.simulator.cloud.CloudSettings;
import org.slurmtwin.simulator.cloud.HaSettings;
import org.slurmtwin.simulator.cloud.VmArray;
import org.slurmtwin.simulator.workload.Workload;

/**
 * A scenario file's keys on the cloud and on recovery, read apart from its jobs. Studies use it to
 * vary them without reading the trace again.
 */
public final class ScenarioKeys {
  public static final ImmutableList<String> OF_DESCRIPTION =
      ImmutableList.<String>builder().addAll(DescriptionKeys.FORMATS).add("parameters").build();

  /** Those that name a file which takes {@code parameters}. */
  public static final ImmutableList<String> WITH_PARAMETERS =
      ImmutableList.copyOf(DescriptionKeys.WITH_PARAMETERS);

  /** The keys of {@code cloud} that hold for each array which does not set them itself. */
  public static final ImmutableList<String> OF_VM_TRAITS = ImmutableList.copyOf(TraitKeys.KEYS);

  /** What the keys say. */
  public record Fitted(CloudSettings cloud, HaSettings ha, Optional<Checkpoints> checkpoints) {}

  private final Findings findings;
  private final Tree keys;
  private final CloudSection cloud;
  private final DescriptionKeys description;
  private final RecoverySections recovery;
  private Optional<CloudCluster> described = Optional.empty();

  public ScenarioKeys(Tree top, Values values, Findings findings) {
    this.findings = findings;
    keys = top.get("cloud");
    cloud = new CloudSection(keys, values);
    description = new DescriptionKeys(top, values);
    recovery = new RecoverySections(top, values);
  }

  /** Throws {@link InputException} with the faults in {@code top}, the content of that file. */
  public static ScenarioKeys read(Path file, Tree top) {
    var findings = new Findings(warning -> {});
    var keys = new ScenarioKeys(top, new Values(file, findings), findings);
    keys.readDescription(warning -> {});
    return keys;
  }

  /** Opens the files that the keys name, unless a fault has been found. */
  public void readDescription(Consumer<Diagnostic> warnings) {
    findings.throwIfFatal();
    described = description.read(cloud.market, warnings);
  }

  /** The cluster of the scenario's description. */
  public Optional<CloudCluster> described() {
    return described;
  }

  /**
   * Fits the keys to a scenario's cluster and jobs. Throws {@link InputException} if they do not
   * fit.
   */
  public Fitted fit(Cluster cluster, Workload workload) {
    Fitted fitted = fitLeniently(cluster, workload);
    findings.throwIfFatal();
    return fitted;
  }

  /** The same, but leaves the faults among the findings, to be reported with later ones. */
  public Fitted fitLeniently(Cluster cluster, Workload workload) {
    CloudSettings given = described.map(CloudSettings::of).orElse(CloudSettings.DEFAULT);
    recovery.check(cluster.controllers(), workload);
    HaSettings ha =
        recovery.haOver(
            described.map(HaSettings::of).orElse(HaSettings.DEFAULT), cluster.controllers());
    return new Fitted(cloud.fittedTo(cluster, given), ha, recovery.checkpoints);
  }

  /**
   * Fits keys from {@link SettingsWriter}, perhaps changed since, to the cloud that they were
   * written from. That cloud supplies what they leave out: its VMs, and an autoscaler of the user's
   * own.
   */
  public Fitted fitOver(CloudSettings built, Cluster cluster, Workload workload) {
    recovery.check(cluster.controllers(), workload);
    List<VmArray> usual =
        built.arrays().stream()
            .map(array -> array.withOffers(array.offers().subList(0, 1)))
            .toList();
    CloudSettings fitted = cloud.fittedTo(cluster, built.withArrays(usual));
    findings.throwIfFatal();
    Map<String, VmArray> before = Maps.uniqueIndex(built.arrays(), VmArray::name);
    fitted =
        fitted.withArrays(
            fitted.arrays().stream()
                .map(array -> withOffersOf(before.getOrDefault(array.name(), array), array))
                .toList());

    return new Fitted(fitted, recovery.ha, recovery.checkpoints);
  }

  /** The keys make the usual offer anew, and know of no fallback but their own. */
  private VmArray withOffersOf(VmArray built, VmArray fitted) {
    Tree own = keys.get("arrays").get(fitted.name());
    boolean changed =
        keys.get("quotas").isPresent()
            || keys.get("spot_discount").isPresent()
            || Stream.of("size", "price", "spot", "spot_price", "max_count", "group_size")
                .anyMatch(key -> own.get(key).isPresent());
    return own.get("fallback").isPresent()
        ? fitted
        : fitted.withOffers(
            Stream.concat(
                    Stream.of((changed ? fitted : built).offers().get(0)),
                    built.offers().stream().skip(1))
                .toList());
  }
}
