package org.slurmtwin.cloud.cyclecloud;

import static org.slurmtwin.cloud.cyclecloud.Attributes.CONFIG;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slurmtwin.io.Findings;
import org.slurmtwin.io.Place;
import org.slurmtwin.model.cloud.Bucket;
import org.slurmtwin.model.cloud.CloudCluster;
import org.slurmtwin.model.cloud.Limit;
import org.slurmtwin.model.cloud.NodeArray;
import org.slurmtwin.model.cloud.NodeShape;
import org.slurmtwin.model.cloud.VmSize;
import org.slurmtwin.model.internal.Names;

/** Applies azslurm's rules to node arrays: their partitions, node names and node counts. */
final class ArrayBuilder {
  private static final String FEATURE = CONFIG + "slurm.dynamic_feature";
  private static final String DYNAMIC_CONFIG = CONFIG + "slurm.dynamic_config";
  private static final String PARTITION = CONFIG + "slurm.partition";
  private static final String HPC = CONFIG + "slurm.hpc";
  private static final Pattern NVLINK_RACK = Pattern.compile("(?i)GB[23]00");
  private static final Pattern FEATURE_WORD =
      Pattern.compile("(?i)(?<!\\w)features?=[\"']?([^\\s\"']+)");

  private final DefaultResources resources;
  private final Findings findings;
  private final Map<String, String> ownerByPrefix = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  ArrayBuilder(DefaultResources resources, Findings findings) {
    this.resources = resources;
    this.findings = findings;
  }

  List<NodeArray> build(Draft draft, Place file) {
    if (draft.arrays().isEmpty()) {
      findings.fatal(
          "no-arrays",
          file,
          "no node array runs jobs",
          "add one, and leave its slurm.autoscale and autoscale.enabled on");
    }
    return draft.arrays().stream().flatMap(array -> build(array).stream()).toList();
  }

  private Optional<NodeArray> build(Draft.Array draft) {
    Attributes array = draft.attributes();
    String partition = array.get(PARTITION).isPresent() ? array.text(PARTITION) : draft.name();
    boolean kubernetes = array.flag(CONFIG + "slurm.kubernetes", false);
    List<String> features = features(array);
    if (kubernetes && features.isEmpty()) {
      features = List.of(draft.name());
    }
    if (!namesAreSafe(array, partition, features)) {
      return Optional.empty();
    }
    NodeArray.Kind kind = features.isEmpty() ? NodeArray.Kind.LISTED : NodeArray.Kind.DYNAMIC;
    if (array.get(HPC).isEmpty()) {
      findings.warn(
          "hpc-unset",
          array.place(),
          draft.name() + " does not set slurm.hpc; true is assumed",
          "set it: azslurm stops without it");
    }
    List<Bucket> buckets =
        draft.offers().stream().flatMap(offer -> bucket(draft, offer).stream()).toList();
    return Optional.of(
        new NodeArray(
            draft.name(),
            kubernetes ? NodeArray.Kind.KUBERNETES : kind,
            partition,
            array.flag(CONFIG + "slurm.default_partition", false),
            features,
            array.text("Region"),
            array.flag("Interruptible", false),
            array.number("MaxPrice", -1, 1e6).stream().filter(price -> price >= 0).findFirst(),
            buckets));
  }

  private static List<String> features(Attributes array) {
    if (array.get(FEATURE).isPresent() || array.get(DYNAMIC_CONFIG).isEmpty()) {
      return array.list(FEATURE);
    }
    Matcher word = FEATURE_WORD.matcher(array.text(DYNAMIC_CONFIG));
    if (!word.find()) {
      array.refuse(DYNAMIC_CONFIG, "name a feature, as in -Z --conf \"Feature=dyn\"");
      return List.of();
    }
    return Splitter.on(',').omitEmptyStrings().splitToList(word.group(1));
  }

  private boolean namesAreSafe(Attributes array, String partition, List<String> features) {
    if (!Names.isSafe(array.owner())) {
      findings.fatal(
          "bad-name",
          array.place(),
          "'" + array.owner() + "' cannot name a node array",
          "use " + Names.RULE);
    } else if (partition.equalsIgnoreCase("default")) {
      findings.fatal(
          "bad-name",
          array.written(PARTITION).place(),
          "Slurm reads the partition name '" + partition + "' as defaults for the others",
          "give " + array.owner() + " another partition name");
    } else if (!Names.isSafe(partition)) {
      array.refuse(PARTITION, "use " + Names.RULE);
    } else if (!features.stream().allMatch(Names::isSafe)) {
      array.refuse(
          array.get(FEATURE).isPresent() ? FEATURE : DYNAMIC_CONFIG,
          "for each feature use " + Names.RULE);
    } else {
      return true;
    }
    return false;
  }

  private Optional<Bucket> bucket(Draft.Array draft, Draft.Offer offer) {
    Attributes array = draft.attributes();
    VmSize size = offer.entry().size();
    String prefix = Names.forHost(array.text(CONFIG + "slurm.node_prefix")) + draft.name() + "-";
    if (draft.offers().size() > 1) {
      // By size, not numbered through, so that a change of one limit renames no other node.
      prefix +=
          Names.forHost(size.name().replaceFirst("^Standard_", "")).toLowerCase(Locale.ROOT) + "-";
    }
    String rival = ownerByPrefix.putIfAbsent(prefix, draft.name());
    if (rival != null || !Names.isSafe(prefix)) {
      findings.fatal(
          "bad-name",
          array.place(),
          "the node names "
              + prefix
              + "N of "
              + draft.name()
              + (rival == null ? " are too long" : " are taken by " + rival),
          "change the array's name or its slurm.node_prefix, and list each size once");
      return Optional.empty();
    }
    boolean hpc = array.flag(HPC, true);
    List<Limit> limits =
        offer.limits().stream()
            .filter(limit -> hpc || limit.scope() != Limit.Scope.PLACEMENT_GROUP)
            .toList();
    String group = hpc ? offer.groups().stream().findFirst().orElse(size.name() + "_pg0") : "";
    if (hpc && offer.groups().size() > 1) {
      findings.warn(
          "several-groups",
          array.place(),
          draft.name()
              + " runs in "
              + offer.groups().size()
              + " placement groups, which share no InfiniBand; new VMs go to "
              + group,
          "shut down the VMs of the other groups");
    }
    boolean imex =
        array.flag(CONFIG + "slurm.imex.enabled", NVLINK_RACK.matcher(size.name()).find());
    NodeShape shape = new ShapeBuilder(array, offer, findings).build(resources);
    return Optional.of(
        new Bucket(
            size,
            List.of(),
            prefix,
            1,
            nodeCount(array, offer, limits),
            shape,
            group,
            imex,
            limits));
  }

  private int nodeCount(Attributes array, Draft.Offer offer, List<Limit> limits) {
    long count = offer.maxCount();
    for (Limit limit : limits) {
      if (limit.scope() == Limit.Scope.PLACEMENT_GROUP && limit.max() < count) {
        Attributes.Value groupSize = array.written("Azure.MaxScalesetSize");
        findings.warn(
            "group-too-small",
            groupSize.place(),
            "%s gets %s nodes, not %s: one placement group holds no more"
                .formatted(array.owner(), limit.max(), count),
            "raise " + groupSize.title() + ", or turn hpc off");
        count = limit.max();
      }
    }
    if (count > CloudCluster.MAX_NODES) {
      findings.fatal(
          "too-many-nodes",
          array.place(),
          "%s may have %s nodes, but Slurm holds at most %s"
              .formatted(array.owner(), count, CloudCluster.MAX_NODES),
          "set " + array.written("MaxCount").title() + " lower");
      return 0;
    }
    return (int) count;
  }
}
