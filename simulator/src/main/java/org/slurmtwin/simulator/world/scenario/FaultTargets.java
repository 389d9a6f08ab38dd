package org.slurmtwin.simulator.world.scenario;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Node;
import org.slurmtwin.simulator.cloud.CloudSettings;
import org.slurmtwin.simulator.cloud.HaSettings;
import org.slurmtwin.simulator.cloud.VmArray;

/** The names that events may use besides those of nodes and controllers. */
public final class FaultTargets {
  public static final String ALL = "ALL";

  /** Where jobs are submitted. */
  public static final String LOGIN = "login";

  public static final String SPOT = "spot";
  public static final String AUTOSCALER = "autoscaler";
  public static final String STORAGE = "storage";
  public static final String DATABASE = "database";
  public static final String SLURMDBD = "slurmdbd";
  public static final String SLURMDBD_BACKUP = "slurmdbd-backup";

  private FaultTargets() {}

  /** Spells out {@code ALL} where it stands for nodes. */
  public static List<String> expand(FaultType.Target kind, Hostlist targets, Cluster cluster) {
    if (!kind.takesNodes() || !targets.contains(ALL)) {
      return targets.names();
    }
    return Stream.concat(
            targets.names().stream().filter(name -> !name.equals(ALL)),
            cluster.nodes().stream().map(Node::name))
        .toList();
  }

  /** Returns the names that a scenario offers for a kind of target, apart from its nodes. */
  public static Set<String> of(
      FaultType.Target kind, Cluster cluster, CloudSettings cloud, HaSettings ha) {
    Set<String> names = new LinkedHashSet<>();
    switch (kind) {
      case HOSTS -> {
        names.add(ALL);
        names.addAll(cluster.controllers());
        names.addAll(List.of(AUTOSCALER, STORAGE, DATABASE, SLURMDBD, SLURMDBD_BACKUP));
      }
      case NODES -> names.add(ALL);
      case SUPPLY -> {
        names.addAll(List.of(ALL, SPOT));
        for (VmArray array : cloud.arrays()) {
          names.add(array.name());
          array.offers().forEach(offer -> names.add(offer.size().name()));
        }
      }
      case RACKS -> cloud.arrays().forEach(array -> names.addAll(array.rackNames()));
      case ZONES -> {
        cloud.arrays().forEach(array -> names.addAll(array.zones()));
        names.addAll(ha.zones().values());
      }
      case NOTHING -> {}
    }
    return names;
  }
}
