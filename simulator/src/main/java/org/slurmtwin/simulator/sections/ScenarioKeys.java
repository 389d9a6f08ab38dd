package org.slurmtwin.simulator.sections;

import com.google.common.collect.ImmutableList;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import org.slurmtwin.io.Findings;
import org.slurmtwin.io.Tree;
import org.slurmtwin.model.Diagnostic;
import org.slurmtwin.model.InputException;
import org.slurmtwin.model.cloud.CloudCluster;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.cloud.CloudSettings;

/**
 * A scenario file's keys on the cloud and on recovery, read apart from its jobs. Studies use it to
 * vary them without reading the trace again.
 */
public final class ScenarioKeys {
  public static final ImmutableList<String> OF_DESCRIPTION =
      ImmutableList.of("template", "status", "node_arrays", "parameters");

  /** The keys of {@code cloud} that hold for each array which does not set them itself. */
  public static final ImmutableList<String> OF_VM_TRAITS = ImmutableList.copyOf(TraitKeys.KEYS);

  private final Findings findings;
  private final CloudSection cloud;
  private final DescriptionKeys description;
  private final RecoverySections recovery;
  private Optional<CloudCluster> described = Optional.empty();

  public ScenarioKeys(Tree top, Values values, Findings findings) {
    this.findings = findings;
    cloud = new CloudSection(top.get("cloud"), values);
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

  /** The cluster of the scenario's template, status or node arrays. */
  public Optional<CloudCluster> described() {
    return described;
  }

  /** Returns the scenario with these keys, fitted to its cluster, in place of its own. */
  public Scenario applyTo(Scenario scenario) {
    Scenario changed = addTo(scenario);
    findings.throwIfFatal();
    return changed;
  }

  /** The same, but leaves the faults among the findings, to be reported with later ones. */
  public Scenario addTo(Scenario scenario) {
    CloudSettings given = described.map(CloudSettings::of).orElse(CloudSettings.DEFAULT);
    return recovery.addTo(scenario).withCloud(cloud.fittedTo(scenario.cluster(), given));
  }
}
