package org.slurmtwin.conf.check.rules;

import static java.util.stream.Collectors.toSet;
import static org.slurmtwin.conf.finding.Findings.brief;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.slurmtwin.conf.finding.Finding;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.resolve.GresFile;
import org.slurmtwin.conf.resolve.GresLine;
import org.slurmtwin.conf.resolve.NodeGres;
import org.slurmtwin.model.Gres;

final class GresCountMismatch implements Rule.OfConfig {
  private static final String NAME = "gres-count-mismatch";
  private static final String DRAINED = "drained when it registers";

  @Override
  public RuleDoc doc() {
    return RuleDoc.warning(NAME)
        .why(
            """
            slurm.conf and gres.conf disagree about a node's devices. With too few, the node is \
            drained when it registers; any extra stay unused. Types must agree in letter case \
            too. Shards and MPS count only on the node's GPUs, and take their types.\
            """)
        .bad(
            """
            GresTypes=gpu
            NodeName=n1 Gres=gpu:2
            --- gres.conf
            Name=gpu File=/dev/nvidia0
            """)
        .good(
            """
            GresTypes=gpu
            NodeName=n1 Gres=gpu:2
            --- gres.conf
            Name=gpu File=/dev/nvidia[0-1]
            """);
  }

  @Override
  public void check(Config config, Findings findings) {
    for (GresFile.Group group :
        config.gres().map(file -> file.groups(config.nodes())).orElse(List.of())) {
      for (Gres gres : group.listsAllDevices() ? group.nodeLine().spec().gres() : List.<Gres>of()) {
        if (gres.isGpu()) {
          checkGpus(gres, group, findings);
        } else if (NodeGres.isShared(gres.name())) {
          checkShares(gres, group, findings);
        } else {
          checkCounter(gres, group, findings);
        }
      }
    }
  }

  private static void checkGpus(Gres gres, GresFile.Group group, Findings findings) {
    List<GresLine> lines = group.linesOf("gpu");
    // Other rules report GPUs with no line or no File.
    if (lines.isEmpty() || lines.get(0).devices().isEmpty() || gres.count() == 0) {
      return;
    }
    long listed =
        lines.stream()
            .filter(line -> gres.type().isEmpty() || line.type().equals(gres.type()))
            .mapToLong(GresLine::count)
            .sum();
    long taken =
        NodeGres.gpus(group).stream()
            .filter(part -> part.type().equals(gres.type()))
            .mapToLong(NodeGres::count)
            .sum();
    if (taken < gres.count()) {
      Finding drained = report(gres, taken, group, findings).label(DRAINED);
      // A simulation drains the node only if it has too few GPUs of all types together.
      if (NodeGres.gpus(group).stream().mapToLong(NodeGres::count).sum()
          >= group.nodeLine().spec().gpus()) {
        drained.unsimulatedLoss();
      }
    } else if (listed > gres.count()) {
      report(gres, listed, group, findings).label("the others stay unused");
    }
  }

  /** Shares are dealt out over the GPUs, and take their types. */
  private static void checkShares(Gres gres, GresFile.Group group, Findings findings) {
    List<NodeGres> parts = NodeGres.of(group, gres.name());
    List<NodeGres> gpus = NodeGres.gpus(group);
    boolean even = parts.stream().anyMatch(part -> part.devices().isEmpty());
    if (gpus.isEmpty() || gres.count() == 0 || (even && parts.size() > 1)) {
      return; // slurmd stops before the node registers
    }
    Map<String, Long> byFile = new HashMap<>();
    for (NodeGres part : parts) {
      for (String file : part.hasMultipleFiles() ? List.<String>of() : part.devices()) {
        byFile.putIfAbsent(file, part.count() / part.devices().size());
      }
    }
    long found = 0;
    long sharesLeft = gres.count();
    long gpusLeft = gpus.stream().mapToLong(NodeGres::count).sum();
    for (NodeGres gpu : gpus) {
      boolean counts =
          gres.type().isEmpty() || gpu.type().isEmpty() || gpu.type().equals(gres.type());
      for (String file : gpu.devices()) {
        long shares = even ? sharesLeft / gpusLeft-- : byFile.getOrDefault(file, 0L);
        sharesLeft -= shares;
        found += counts ? shares : 0;
      }
    }
    if (found < gres.count()) {
      report(gres, found, group, findings)
          .label(DRAINED)
          .unsimulatedLoss()
          .fix(
              "on each line, give the File of GPUs of this type and a Count that they divide evenly");
    } else if (!gres.type().isEmpty()) {
      Set<String> types = parts.stream().map(NodeGres::type).collect(toSet());
      gpus.stream()
          .map(NodeGres::type)
          .filter(type -> !type.isEmpty() && !types.contains(type))
          .findFirst()
          .ifPresent(
              type ->
                  findings
                      .warning(
                          NAME,
                          group.nodeLine().entry().spanOf("Gres"),
                          gres.name() + " has types here, but not the GPUs' type " + brief(type))
                      .label(DRAINED)
                      .unsimulatedLoss()
                      .fix("give " + gres.name() + " a count without a type"));
    }
  }

  /** Slurm makes up a shortfall of other resources, but keeps only the last part of a type. */
  private static void checkCounter(Gres gres, GresFile.Group group, Findings findings) {
    List<NodeGres> parts =
        NodeGres.of(group, gres.name()).stream()
            .filter(part -> !gres.type().isEmpty() && part.type().equals(gres.type()))
            .toList();
    if (parts.size() > 1 && parts.get(0).devices().isEmpty()) {
      long first = parts.get(0).count();
      report(gres, first, group, findings).label("the node gets only a part of it");
    }
  }

  private static Finding report(Gres gres, long found, GresFile.Group group, Findings findings) {
    String where =
        group.linesOf(gres.name()).stream()
            .findFirst()
            .map(line -> line.span().place())
            .orElse("gres.conf");
    return findings
        .warning(
            NAME,
            group.nodeLine().entry().spanOf("Gres"),
            group + " has " + brief(gres) + " here, but " + found + " in " + where)
        .fix("give the same type and count in both files");
  }
}
