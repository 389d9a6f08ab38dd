package org.slurmtwin.simulator.cloud;

import static com.google.common.base.Preconditions.checkArgument;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.slurmtwin.cloud.autoscaler.Autoscaler;
import org.slurmtwin.cloud.autoscaler.Offer;
import org.slurmtwin.cloud.product.Product;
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
 * @param pods the arrays whose nodes are pods
 */
public record CloudSettings(
    VmTraits traits,
    List<VmArray> arrays,
    List<CloudCluster.Server> servers,
    Optional<Autoscaler> autoscaler,
    SiteScripts scripts,
    boolean topologyFollows,
    Polling polling,
    List<PodSet> pods) {
  public static final CloudSettings DEFAULT =
      new CloudSettings(
          VmTraits.NONE,
          List.of(),
          List.of(),
          Optional.empty(),
          SiteScripts.NONE,
          false,
          Polling.DEFAULT,
          List.of());

  /** Assumed where no boot time is given; within Slurm's default ResumeTimeout. */
  @Internal
  public static final Distribution USUAL_BOOT = Distribution.always(Duration.ofSeconds(45));

  public CloudSettings {
    arrays = List.copyOf(arrays);
    servers = List.copyOf(servers);
    pods = List.copyOf(pods);
    checkArgument(
        arrays.stream().map(VmArray::name).distinct().count() == arrays.size(),
        "two arrays have one name");
  }

  /**
   * Returns the sizes, prices, limits and servers of a described cluster. An array of several sizes
   * becomes one for each, named {@code <array>-<size>}. All quota is free at time 0. A
   * ParallelCluster configuration and a blueprint also give their product's autoscaler.
   */
  public static CloudSettings of(CloudCluster cluster) {
    Product product = cluster.slurm() instanceof Product it ? it : null;
    List<VmArray> arrays = new ArrayList<>();
    for (NodeArray array : cluster.arrays()) {
      for (Bucket bucket : array.buckets()) {
        if (bucket.nodeCount() > 0) {
          arrays.add(
              new VmArray(
                  array.name() + (array.buckets().size() > 1 ? "-" + bucket.size().name() : ""),
                  Hostlist.parse(bucket.hostlist()),
                  Stream.concat(
                          Stream.of(bucket.size()),
                          product == null ? Stream.empty() : bucket.alternatives().stream())
                      .map(size -> new Offer(size, array.spot(), bucket.limits()))
                      .toList(),
                  array.region(),
                  VmTraits.NONE,
                  List.of(),
                  Optional.empty(),
                  bucket.imex()));
        }
      }
    }
    CloudSettings settings = DEFAULT.withArrays(arrays).withServers(cluster.servers());
    return product == null ? settings : settings.withAutoscaler(product.autoscaler());
  }

  public CloudSettings withBoot(Distribution boot) {
    return withTraits(traits.with(VmTraits.Step.BOOT, boot));
  }

  public CloudSettings withTraits(VmTraits traits) {
    return new CloudSettings(
        traits, arrays, servers, autoscaler, scripts, topologyFollows, polling, pods);
  }

  public CloudSettings withArrays(List<VmArray> arrays) {
    return new CloudSettings(
        traits, arrays, servers, autoscaler, scripts, topologyFollows, polling, pods);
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
        traits, arrays, servers, autoscaler, scripts, topologyFollows, polling, pods);
  }

  public CloudSettings withServers(List<CloudCluster.Server> servers) {
    return new CloudSettings(
        traits, arrays, servers, autoscaler, scripts, topologyFollows, polling, pods);
  }

  public CloudSettings withAutoscaler(Autoscaler autoscaler) {
    return new CloudSettings(
        traits, arrays, servers, Optional.of(autoscaler), scripts, topologyFollows, polling, pods);
  }

  public CloudSettings withScripts(SiteScripts scripts) {
    return new CloudSettings(
        traits, arrays, servers, autoscaler, scripts, topologyFollows, polling, pods);
  }

  public CloudSettings withPolling(Polling polling) {
    return new CloudSettings(
        traits, arrays, servers, autoscaler, scripts, topologyFollows, polling, pods);
  }

  /** Each set needs an array with its name and its nodes. */
  public CloudSettings withPods(List<PodSet> pods) {
    return new CloudSettings(
        traits, arrays, servers, autoscaler, scripts, topologyFollows, polling, pods);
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
