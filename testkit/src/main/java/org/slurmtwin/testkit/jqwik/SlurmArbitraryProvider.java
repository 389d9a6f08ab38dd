package org.slurmtwin.testkit.jqwik;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.providers.ArbitraryProvider;
import net.jqwik.api.providers.TypeUsage;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Topology;
import org.slurmtwin.model.cloud.VmSize;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.workload.Workload;
import org.slurmtwin.study.search.RandomConf;
import org.slurmtwin.study.search.Trial;
import org.slurmtwin.testkit.SlurmArbitraries;

/** Lets {@code @ForAll} find {@link SlurmArbitraries} by type. jqwik loads it as a service. */
public final class SlurmArbitraryProvider implements ArbitraryProvider {
  private static final Map<Class<?>, Supplier<Arbitrary<?>>> BY_TYPE =
      Map.of(
          Hostlist.class, SlurmArbitraries::hostlists,
          RandomConf.class, SlurmArbitraries::configs,
          Cluster.class, SlurmArbitraries::clusters,
          VmSize.class, SlurmArbitraries::vmSizes,
          Topology.class, SlurmArbitraries::topologies,
          Workload.class, () -> SlurmArbitraries.clusters().flatMap(SlurmArbitraries::workloads),
          Trial.class, SlurmArbitraries::trials,
          Scenario.class, () -> SlurmArbitraries.trials().map(Trial::scenario));

  public SlurmArbitraryProvider() {}

  @Override
  public boolean canProvideFor(TypeUsage type) {
    return BY_TYPE.containsKey(type.getRawType());
  }

  @Override
  public Set<Arbitrary<?>> provideFor(TypeUsage type, SubtypeProvider subtypes) {
    return Set.of(requireNonNull(BY_TYPE.get(type.getRawType())).get());
  }
}
