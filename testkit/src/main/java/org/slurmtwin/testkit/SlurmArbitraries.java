package org.slurmtwin.testkit;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.RandomDistribution;
import org.slurmtwin.model.BlockTopology;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.Job;
import org.slurmtwin.model.Topology;
import org.slurmtwin.model.TreeTopology;
import org.slurmtwin.model.cloud.Price;
import org.slurmtwin.model.cloud.VmSize;
import org.slurmtwin.simulator.workload.Workload;
import org.slurmtwin.study.random.Choices;
import org.slurmtwin.study.random.JobGenerator;
import org.slurmtwin.study.search.FaultMenu;
import org.slurmtwin.study.search.RandomConf;
import org.slurmtwin.study.search.ScheduledFault;
import org.slurmtwin.study.search.Trial;
import org.slurmtwin.study.search.random.RandomTrials;

/** Generators for jqwik. {@code @ForAll} finds those that take no argument by their type. */
public final class SlurmArbitraries {
  private static final int STEPS = 240;
  private static final int WINDOW = 1800;
  private static final int LONGEST_JOB = 600;

  private SlurmArbitraries() {}

  /** Up to five runs of names, some padded with zeros, which may repeat or be out of order. */
  public static Arbitrary<Hostlist> hostlists() {
    Arbitrary<List<String>> run =
        drawn(
            4,
            choose -> {
              String form = choose.among("n%d", "gpu-%d", "c%03d", "r1n%02d");
              int first = choose.between(1, 120);
              return IntStream.rangeClosed(first, first + choose.below(12))
                  .mapToObj(number -> String.format(Locale.ROOT, form, number))
                  .toList();
            });
    return run.list()
        .ofMinSize(1)
        .ofMaxSize(5)
        .map(runs -> Hostlist.of(runs.stream().flatMap(List::stream).toList()));
  }

  /** Configurations that slurmctld starts on. */
  public static Arbitrary<RandomConf> configs() {
    return drawn(32, choose -> RandomConf.draw(choose, choose.between(1, 12), choose.below(3) * 4));
  }

  /**
   * Files by name: a valid configuration with one slip in slurm.conf, which may or may not be
   * fatal.
   */
  public static Arbitrary<Map<String, String>> nearlyValidConfigs() {
    return Combinators.combine(configs(), numbers(3))
        .as((conf, numbers) -> ConfMutations.in(conf.files(), choices(numbers)));
  }

  public static Arbitrary<Cluster> clusters() {
    return configs().map(conf -> Trial.on(conf.files(), "").cluster());
  }

  /** Made-up sizes of plausible shape and price. */
  public static Arbitrary<VmSize> vmSizes() {
    return drawn(
        6,
        choose -> {
          int cores = 1 << choose.below(7);
          int vcpus = cores * choose.between(1, 2);
          double memoryMb = 1024.0 * vcpus * (1 << choose.below(4));
          int gpus = choose.among(List.of(0, 0, 1, 4, 8));
          double hourly = (5 * vcpus + 200 * gpus) / 100.0;
          var price =
              new Price(OptionalDouble.of(hourly), OptionalDouble.of(hourly / 4), "USD", "made up");
          return new VmSize(
              "Made_" + vcpus,
              "made",
              vcpus,
              cores,
              vcpus,
              memoryMb,
              gpus,
              choose.onceIn(3),
              price);
        });
  }

  /** A tree or blocks over {@code n1} and up. */
  public static Arbitrary<Topology> topologies() {
    return Arbitraries.integers()
        .between(2, 64)
        .flatMap(count -> topologies(Hostlist.parse("n[1-" + count + "]")));
  }

  /** A tree of two levels, or blocks, over just these nodes. */
  public static Arbitrary<Topology> topologies(Hostlist nodes) {
    checkArgument(!nodes.isEmpty(), "a topology needs a node");
    return drawn(
        2,
        choose -> {
          int size = Math.min(nodes.distinct().size(), 1 << choose.below(5));
          List<TreeTopology.Switch> switches = new ArrayList<>();
          List<BlockTopology.Block> blocks = new ArrayList<>();
          for (List<String> unit : Lists.partition(nodes.distinct().names(), size)) {
            switches.add(
                new TreeTopology.Switch("s" + switches.size(), Hostlist.of(unit), List.of()));
            blocks.add(new BlockTopology.Block("b" + blocks.size(), Hostlist.of(unit)));
          }
          List<String> leaves = switches.stream().map(TreeTopology.Switch::name).toList();
          switches.add(new TreeTopology.Switch("top", Hostlist.EMPTY, leaves));
          return choose.onceIn(2)
              ? new BlockTopology("default", blocks, List.of(size))
              : new TreeTopology("default", switches);
        });
  }

  /** One to 30 jobs that the cluster accepts and can run, named {@code j1} and up. */
  public static Arbitrary<List<Job>> jobs(Cluster cluster) {
    return jobs(JobGenerator.of(cluster));
  }

  public static Arbitrary<Workload> workloads(Cluster cluster) {
    return jobs(cluster).map(Workload::of);
  }

  /** Up to six faults that the trial's cluster and cloud can suffer. Each ends. */
  public static Arbitrary<List<ScheduledFault>> faultSchedules(Trial trial) {
    FaultMenu generator = FaultMenu.of(trial);
    return generator.kinds().isEmpty()
        ? Arbitraries.just(List.of())
        : drawn(8, choose -> generator.draw(choose, WINDOW)).list().ofMaxSize(6);
  }

  /** Your cluster and cloud, with jobs that fit them and faults in place of its own. */
  public static Arbitrary<Trial> trials(Trial base) {
    JobGenerator generator = JobGenerator.of(base.withJobs(List.of()).scenario(), base.jobs());
    return Combinators.combine(
            jobs(generator), faultSchedules(base), Arbitraries.longs().between(1, 1000))
        .as((jobs, faults, seed) -> base.withJobs(jobs).withFaults(faults).withSeed(seed));
  }

  /** Whole scenarios, on clusters of up to 20 nodes. */
  public static Arbitrary<Trial> trials() {
    return drawn(48, choose -> RandomTrials.stage(choose, choose.between(1, 20)))
        .flatMap(SlurmArbitraries::trials);
  }

  private static Arbitrary<List<Job>> jobs(JobGenerator generator) {
    return drawn(16, choose -> generator.draw(choose, "", WINDOW, LONGEST_JOB))
        .list()
        .ofMinSize(1)
        .ofMaxSize(30)
        .map(
            jobs ->
                IntStream.range(0, jobs.size())
                    .mapToObj(i -> jobs.get(i).withName("j" + (i + 1)))
                    .toList());
  }

  /** jqwik shrinks the numbers, and lower numbers make simpler things. */
  private static <T> Arbitrary<T> drawn(int decisions, Function<Choices, T> make) {
    return numbers(decisions).map(numbers -> make.apply(choices(numbers)));
  }

  private static Arbitrary<List<Integer>> numbers(int count) {
    Arbitrary<Integer> number =
        Arbitraries.integers()
            .between(0, STEPS - 1)
            .withDistribution(RandomDistribution.uniform())
            .withoutEdgeCases();
    return Combinators.combine(Collections.nCopies(count, number)).as(List::copyOf);
  }

  private static Choices choices(List<Integer> numbers) {
    Iterator<Integer> rest = numbers.iterator();
    return bound -> rest.hasNext() ? (int) ((long) rest.next() * bound / STEPS) : 0;
  }
}
