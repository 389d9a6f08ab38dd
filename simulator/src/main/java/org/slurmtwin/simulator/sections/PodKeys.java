package org.slurmtwin.simulator.sections;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.slurmtwin.cloud.autoscaler.Offer;
import org.slurmtwin.io.Findings;
import org.slurmtwin.io.Tree;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.model.cloud.CloudCluster;
import org.slurmtwin.model.cloud.Price;
import org.slurmtwin.model.cloud.VmSize;
import org.slurmtwin.model.internal.Names;
import org.slurmtwin.simulator.cloud.PodSet;
import org.slurmtwin.simulator.cloud.VmArray;
import org.slurmtwin.simulator.world.pods.PodNodes;

/** Reads an array's {@code pods}, and fits them to the cluster. */
final class PodKeys {
  private PodKeys() {}

  static Optional<PodSet> read(String name, Tree array, Values values) {
    Tree keys = array.get("pods");
    Findings findings = values.findings();
    keys.expect(Tree.Kind.RECORD, "pods", findings)
        .allowOnly("pods", List.of("min", "max", "idle", "conf"), findings);
    values.require(keys, "pods", "{max: 16, idle: 5m}", "max");
    OptionalLong max = keys.get("max").whole("max", 1, CloudCluster.MAX_NODES, findings);
    long min =
        keys.get("min").whole("min", 0, max.orElse(CloudCluster.MAX_NODES), findings).orElse(0);
    Duration idle = values.duration(keys.get("idle"), "idle").orElse(PodSet.USUAL_IDLE);
    String conf =
        values
            .parse(keys.get("conf"), "conf", String::strip)
            .map(text -> CharMatcher.javaIsoControl().replaceFrom(text, ' '))
            .orElse("");
    if (array.get("nodes").isPresent()) {
      findings.fatal(
          "bad-value",
          array.get("nodes").place(),
          "pods are named after their array",
          "leave out nodes");
    }
    return max.isPresent() && Names.isSafe(name)
        ? Optional.of(new PodSet(name, (int) min, (int) max.getAsLong(), idle, conf))
        : Optional.empty();
  }

  /** Pods keep what is {@code known} of their VMs, unless that is just what their conf declared. */
  static Optional<VmArray> base(
      ArraySection section, Cluster cluster, Optional<VmArray> known, Findings findings) {
    PodSet set = section.pods.orElseThrow();
    Optional<Offer> offer = known.map(array -> array.offers().get(0));
    Optional<VmSize> size =
        section.size().or(() -> offer.map(Offer::size).filter(it -> !VmArray.isDeclared(it)));
    return located(
        section,
        findings,
        () -> {
          NodeSpec spec = PodNodes.of(set, size, cluster).nodes().get(0).spec();
          VmSize usual =
              size.orElse(
                  VmArray.declaredSize(
                      spec, offer.map(it -> it.size().price()).orElse(Price.UNKNOWN)));
          return VmArray.of(
              set.name(),
              set.nodes(),
              List.of(
                  new Offer(
                      usual,
                      offer.filter(Offer::spot).isPresent(),
                      offer.map(Offer::limits).orElse(List.of()))));
        });
  }

  /** A refusal's message has its fix after a semicolon. */
  static <T> Optional<T> located(ArraySection section, Findings findings, Supplier<T> step) {
    try {
      return Optional.of(step.get());
    } catch (IllegalArgumentException e) {
      List<String> parts = Splitter.on("; ").limit(2).splitToList(String.valueOf(e.getMessage()));
      findings.fatal(
          "bad-value", section.tree.get("pods").place(), parts.get(0), parts.get(parts.size() - 1));
      return Optional.empty();
    }
  }
}
