package org.slurmtwin.simulator.cloud;

import static com.google.common.base.Preconditions.checkArgument;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.slurmtwin.cloud.autoscaler.Autoscaler;
import org.slurmtwin.cloud.autoscaler.Offer;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Internal;
import org.slurmtwin.model.cloud.Bucket;
import org.slurmtwin.model.cloud.CloudCluster;
import org.slurmtwin.model.cloud.NodeArray;

/**
 * How the cloud behaves, and who drives it.
 *
 * @param traits of every VM, unless its array says otherwise
 * @param arrays a cloud node that is in none gets a VM that has no price and no quota
 * @param servers controller and login VMs, which are billed from start to end
 * @param autoscaler if empty, the power programs just start and stop VMs
 * @param topologyFollows whether Slurm's topology is kept true to the racks that VMs land in
 */
public record CloudSettings(
    VmTraits traits,
    List<VmArray> arrays,
    List<CloudCluster.Server> servers,
    Optional<Autoscaler> autoscaler,
    SiteScripts scripts,
    boolean topologyFollows,
    Polling polling) {
  public static final CloudSettings DEFAULT =
      new CloudSettings(
          VmTraits.NONE,
          List.of(),
          List.of(),
          Optional.empty(),
          SiteScripts.NONE,
          false,
          Polling.DEFAULT);

  /** Assumed where no boot time is given; within Slurm's default ResumeTimeout. */
  @Internal
  public static final Distribution USUAL_BOOT = Distribution.always(Duration.ofSeconds(45));

  public CloudSettings {
    arrays = List.copyOf(arrays);
    servers = List.copyOf(servers);
    checkArgument(
        arrays.stream().map(VmArray::name).distinct().count() == arrays.size(),
        "two arrays have one name");
  }

  /**
   * Returns the sizes, prices, limits and servers of a described cluster. An array of several sizes
   * becomes one for each, named {@code <array>-<size>}. All quota is free at time 0.
   */
  public static CloudSettings of(CloudCluster cluster) {
    List<VmArray> arrays = new ArrayList<>();
    for (NodeArray array : cluster.arrays()) {
      for (Bucket bucket : array.buckets()) {
        if (bucket.nodeCount() > 0) {
          arrays.add(
              new VmArray(
                  array.name() + (array.buckets().size() > 1 ? "-" + bucket.size().name() : ""),
                  Hostlist.parse(bucket.hostlist()),
                  List.of(new Offer(bucket.size(), array.spot(), bucket.limits())),
                  array.region(),
                  VmTraits.NONE,
                  List.of(),
                  Optional.empty(),
                  bucket.imex()));
        }
      }
    }
    return DEFAULT.withArrays(arrays).withServers(cluster.servers());
  }

  public CloudSettings withBoot(Distribution boot) {
    return withTraits(traits.with(VmTraits.Step.BOOT, boot));
  }

  public CloudSettings withTraits(VmTraits traits) {
    return new CloudSettings(
        traits, arrays, servers, autoscaler, scripts, topologyFollows, polling);
  }

  public CloudSettings withArrays(List<VmArray> arrays) {
    return new CloudSettings(
        traits, arrays, servers, autoscaler, scripts, topologyFollows, polling);
  }

  /** Changes one array. Throws {@link IllegalArgumentException} if none has that name. */
  public CloudSettings withArray(String name, UnaryOperator<VmArray> change) {
    List<String> names = arrays.stream().map(VmArray::name).toList();
    checkArgument(names.contains(name), "there is no array %s among %s", name, names);
    return withArrays(
        arrays.stream()
            .map(array -> array.name().equals(name) ? change.apply(array) : array)
            .toList());
  }

  public CloudSettings withTopologyFollowing(boolean topologyFollows) {
    return new CloudSettings(
        traits, arrays, servers, autoscaler, scripts, topologyFollows, polling);
  }

  public CloudSettings withServers(List<CloudCluster.Server> servers) {
    return new CloudSettings(
        traits, arrays, servers, autoscaler, scripts, topologyFollows, polling);
  }

  public CloudSettings withAutoscaler(Autoscaler autoscaler) {
    return new CloudSettings(
        traits, arrays, servers, Optional.of(autoscaler), scripts, topologyFollows, polling);
  }

  public CloudSettings withScripts(SiteScripts scripts) {
    return new CloudSettings(
        traits, arrays, servers, autoscaler, scripts, topologyFollows, polling);
  }

  public CloudSettings withPolling(Polling polling) {
    return new CloudSettings(
        traits, arrays, servers, autoscaler, scripts, topologyFollows, polling);
  }

  /** Whether the cloud or any array has a time for the step. */
  @Internal
  public boolean gives(VmTraits.Step step) {
    return traits.times().containsKey(step)
        || arrays.stream().anyMatch(array -> array.traits().times().containsKey(step));
  }

  /** Whether there is anything to bill. */
  @Internal
  public boolean isBilled() {
    return !servers.isEmpty()
        || arrays.stream()
            .flatMap(array -> array.offers().stream())
            .anyMatch(
                offer ->
                    !VmArray.isDeclared(offer.size())
                        || offer.size().price().hourly(offer.spot()).isPresent());
  }
}
