package org.slurmtwin.conf.check.rules;

import static org.slurmtwin.conf.finding.Findings.brief;

import com.google.common.base.Splitter;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.slurmtwin.conf.finding.Finding;
import org.slurmtwin.conf.finding.Findings;
import org.slurmtwin.conf.resolve.Config;
import org.slurmtwin.conf.resolve.GresFile;
import org.slurmtwin.conf.resolve.GresLine;
import org.slurmtwin.conf.resolve.NodeGres;
import org.slurmtwin.conf.resolve.NodeLine;
import org.slurmtwin.conf.setting.Fields;
import org.slurmtwin.conf.setting.Setting;
import org.slurmtwin.model.Geometry;
import org.slurmtwin.model.Gres;
import org.slurmtwin.model.internal.Behavior;

final class BadGresAffinity implements Rule.OfConfig {
  private static final String NAME = "bad-gres-affinity";
  private static final String DRAINED = "drained when it registers";
  private static final int MOST_LINKS = 1023;

  @Override
  public RuleDoc doc() {
    return RuleDoc.warning(NAME)
        .why(
            """
            A node is drained if a device's Cores or Links do not fit it. Cores counts cores, not \
            threads. From 24.11 it must be whole sockets, and from 25.11 one socket or all. Links \
            has one number for each GPU. RestrictedCoresPerGPU needs Cores, and enough of them.\
            """)
        .bad(
            """
            GresTypes=gpu
            NodeName=n1 Sockets=2 CoresPerSocket=4 ThreadsPerCore=2 Gres=gpu:1
            --- gres.conf
            Name=gpu File=/dev/nvidia0 Cores=8-15
            """)
        .good(
            """
            GresTypes=gpu
            NodeName=n1 Sockets=2 CoresPerSocket=4 ThreadsPerCore=2 Gres=gpu:1
            --- gres.conf
            Name=gpu File=/dev/nvidia0 Cores=4-7
            """);
  }

  @Override
  public void check(Config config, Findings findings) {
    boolean overrides = config.fields().lists("SlurmdParameters", "config_overrides");
    for (GresFile.Group group :
        config.gres().map(file -> file.groups(config.nodes())).orElse(List.of())) {
      if (!group.certain()) {
        continue;
      }
      // Otherwise slurmd reports the machine's own layout, which the files do not tell.
      if (overrides || group.nodeLine().fields().has("CoresPerSocket")) {
        group.nodeLine().spec().gres().stream()
            .map(Gres::name)
            .distinct()
            .flatMap(name -> NodeGres.of(group, name).stream())
            .filter(part -> !part.devices().isEmpty())
            .forEach(part -> checkCores(part.line().orElseThrow(), group.nodeLine(), findings));
      }
      if (!group.detectsDevices()) {
        checkLinks(group, findings);
        checkRestrictedCores(group, findings);
      }
    }
    for (NodeLine node : config.nodes().lines()) {
      if (restrictedCores(node) > 0 && node.spec().gpus() == 0) {
        reportRestriction(node, "the node has no GPU", findings).fix("remove it");
      }
    }
  }

  private static void checkCores(GresLine line, NodeLine node, Findings findings) {
    for (Setting setting : line.coresSetting().stream().toList()) {
      Geometry shape = node.spec().geometry();
      // Beyond the CPUs of a cloud node, slurmctld stops, which is reported already.
      boolean stops =
          node.isCloud()
              && line.cores(shape.cpus()).filter(all -> all.get(shape.cpus())).isPresent();
      String fault =
          line.cores(shape.cores())
              .map(cores -> faultOf(cores, shape, findings))
              .orElse("is no list of cores");
      if (!fault.isEmpty() && !stops) {
        int last = shape.coresPerSocket() - 1;
        findings
            .warning(NAME, setting.span(), brief(setting) + " " + fault)
            .label(node + " is " + DRAINED)
            .unsimulatedLoss()
            .fix(
                "list the cores of the device's socket; the first has 0"
                    + (last > 0 ? "-" + last : ""));
      }
    }
  }

  private static String faultOf(BitSet cores, Geometry shape, Findings findings) {
    int perSocket = shape.coresPerSocket();
    long sockets = cores.stream().map(core -> core / perSocket).distinct().count();
    if (cores.get(shape.cores())) {
      return "goes beyond the node's " + shape.cores() + " cores";
    } else if (findings.has(Behavior.GRES_CORES_ARE_SOCKETS)
        && cores.cardinality() < sockets * perSocket) {
      return "takes only part of a socket";
    } else if (findings.has(Behavior.GRES_CORES_ARE_ONE_SOCKET)
        && sockets > 1
        && cores.cardinality() < shape.cores()) {
      return "takes " + sockets + " sockets, but not all";
    }
    return "";
  }

  private static void checkLinks(GresFile.Group group, Findings findings) {
    List<NodeGres> gpus = NodeGres.gpus(group);
    long count = group.nodeLine().spec().gpus();
    for (NodeGres gpu : tellsGpusApart(group) ? gpus : List.<NodeGres>of()) {
      Fields fields = gpu.line().orElseThrow().entry().fields();
      fields
          .get("Links")
          .or(() -> fields.get("Link"))
          .filter(
              links -> isUsed(links) && Splitter.on(',').splitToList(links.value()).size() > count)
          .ifPresent(
              links ->
                  findings
                      .warning(
                          NAME, links.span(), "Links has more items than the " + count + " GPUs")
                      .label(group.nodeLine() + " is " + DRAINED)
                      .unsimulatedLoss()
                      .fix("give one number for each GPU in the node's Gres"));
    }
  }

  /** slurmd drops Links unless they are numbers, with one -1 for the device itself. */
  private static boolean isUsed(Setting links) {
    return Collections.frequency(links.items(), "-1") == 1
        && links.items().stream()
            .allMatch(
                item -> item.matches("-[12]|\\d{1,4}") && Integer.parseInt(item) <= MOST_LINKS);
  }

  private static void checkRestrictedCores(GresFile.Group group, Findings findings) {
    NodeLine node = group.nodeLine();
    long each = restrictedCores(node);
    List<NodeGres> gpus = NodeGres.gpus(group);
    if (each == 0 || gpus.isEmpty()) {
      return;
    }
    if (!tellsGpusApart(group)) {
      reportRestriction(node, "its GPUs have no Cores", findings).fix("give Cores in gres.conf");
    }
    Map<BitSet, Long> wanted = new HashMap<>();
    for (NodeGres gpu : gpus) {
      gpu.line()
          .flatMap(line -> line.cores(node.spec().geometry().cpus()))
          .filter(cores -> !cores.isEmpty())
          .ifPresent(cores -> wanted.merge(cores, each * gpu.count(), Long::sum));
    }
    if (wanted.entrySet().stream().anyMatch(one -> one.getValue() > one.getKey().cardinality())) {
      reportRestriction(node, "its GPUs have too few Cores for that", findings).fix("lower it");
    }
  }

  /** The controller looks at single GPUs only if they have types, cores or shares. */
  private static boolean tellsGpusApart(GresFile.Group group) {
    return group.nodeLine().spec().gres().stream().anyMatch(gres -> NodeGres.isShared(gres.name()))
        || NodeGres.gpus(group).stream()
            .anyMatch(
                gpu ->
                    !gpu.type().isEmpty()
                        || gpu.line().flatMap(GresLine::coresSetting).isPresent());
  }

  private static long restrictedCores(NodeLine node) {
    return node.fields().number("RestrictedCoresPerGPU", 0);
  }

  private static Finding reportRestriction(NodeLine node, String why, Findings findings) {
    return findings
        .warning(
            NAME,
            node.entry().spanOf("RestrictedCoresPerGPU"),
            "RestrictedCoresPerGPU is set, but " + why)
        .label(DRAINED)
        .unsimulatedLoss();
  }
}
