package org.slurmtwin.topology.placement.select;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.slurmtwin.model.SlurmVersion.NEWEST;
import static org.slurmtwin.topology.placement.select.Fixtures.request;
import static org.slurmtwin.topology.placement.select.Fixtures.setOf;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slurmtwin.model.BlockTopology;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.model.Partition;
import org.slurmtwin.model.Resources;
import org.slurmtwin.model.Resources.Exclusive;
import org.slurmtwin.model.TimeLimit;
import org.slurmtwin.model.Topology;
import org.slurmtwin.model.TreeTopology;
import org.slurmtwin.model.TreeTopology.Switch;
import org.slurmtwin.topology.placement.cluster.Bits;
import org.slurmtwin.topology.placement.cluster.JobResources;
import org.slurmtwin.topology.placement.cluster.NodeLoad;
import org.slurmtwin.topology.placement.cluster.NodeRanking;
import org.slurmtwin.topology.placement.cluster.NodeTable;
import org.slurmtwin.topology.placement.distribute.Choice;
import org.slurmtwin.topology.placement.request.Admission;
import org.slurmtwin.topology.placement.request.Constraint;
import org.slurmtwin.topology.placement.request.NormalizedRequest;
import org.slurmtwin.topology.placement.request.PartitionChecks;
import org.slurmtwin.topology.placement.request.Refusals;
import org.slurmtwin.topology.placement.select.Fixtures.Ask;

/** What a scheduler relies on and recordings of single requests cannot show. */
class SelectorTest {
  private static final Map<String, String> BY_CORE = Map.of("SelectTypeParameters", "CR_Core");
  private static final Topology TREE =
      new TreeTopology(
          "tree",
          List.of(
              new Switch("left", Hostlist.parse("n[0-3]"), List.of()),
              new Switch("right", Hostlist.parse("n[4-7]"), List.of()),
              new Switch("root", Hostlist.EMPTY, List.of("left", "right"))));
  private static final Topology BLOCKS =
      new BlockTopology(
          "blocks",
          List.of(
              new BlockTopology.Block("left", Hostlist.parse("n[0-3]")),
              new BlockTopology.Block("right", Hostlist.parse("n[4-7]"))),
          List.of(4));

  private static Cluster eightNodes(Map<String, String> partition, Topology... topologies) {
    List<NodeSpec> specs = Collections.nCopies(8, Fixtures.node(4, 1, 1, 0));
    return Fixtures.cluster(NEWEST, BY_CORE, partition, specs, topologies);
  }

  /** A cluster in use. */
  private static final class Site {
    final NodeTable table;
    final Selector selector;
    final NodeLoad load;
    final Choice choice;
    NodeRanking ranking = NodeRanking.NONE;

    Site(Cluster cluster) {
      table = NodeTable.of(cluster);
      selector = new Selector(table);
      choice = new Choice(table);
      load = new NodeLoad(table);
    }

    String choose(Resources asked) {
      return choose(request(selector, table, asked));
    }

    String choose(NormalizedRequest request) {
      boolean fits = selector.choose(request, table.existing(), load, ranking, choice);
      return fits ? table.hostlist(choice.allocation()).toString() : "nothing";
    }

    JobResources start(Resources asked) {
      assertThat(choose(asked)).isNotEqualTo("nothing");
      JobResources job = choice.allocation();
      load.add(job);
      return job;
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"flat", "tree"})
  void rankOutweighsWeightAndIsReadLive(String topology) {
    List<NodeSpec> specs =
        List.of(Fixtures.node(4, 1, 1, 0), Fixtures.node(4, 1, 2, 0), Fixtures.node(4, 1, 3, 0));
    var site =
        new Site(
            Fixtures.cluster(
                NEWEST,
                BY_CORE,
                Map.of("Topology", topology),
                specs,
                new Topology.Flat("flat"),
                TREE));
    long[] off = setOf(site.table, "n0");
    site.ranking = NodeRanking.of(setOf(site.table, "n1"), off);

    assertThat(site.choose(Resources.ofTasks(1))).isEqualTo("n2");
    assertThat(site.choose(Resources.ofTasks(8))).isEqualTo("n[1-2]");
    Bits.remove(off, 0);
    assertThat(site.choose(Resources.ofTasks(8))).isEqualTo("n[0,2]");
  }

  @ParameterizedTest
  @CsvSource({"flat, n[3-5]", "tree, n[4-6]", "blocks, n[4-6]"})
  void eachPartitionFollowsItsOwnTopology(String topology, String nodes) {
    var site =
        new Site(eightNodes(Map.of("Topology", topology), TREE, BLOCKS, new Topology.Flat("flat")));
    Ask first = Ask.wholeNodes(3);
    first.excluded = Hostlist.parse("n[3-7]");
    site.start(first.build());

    assertThat(site.choose(Ask.wholeNodes(3).build())).isEqualTo(nodes);
  }

  @Test
  void aSwitchLimitHoldsUntilItIsLifted() {
    var site = new Site(eightNodes(Map.of(), TREE));
    Ask ask = Ask.wholeNodes(5);
    ask.switches = 1;
    NormalizedRequest request = request(site.selector, site.table, ask.build());

    assertThat(site.choose(request)).isEqualTo("nothing");
    assertThat(site.choose(request.withoutSwitchLimit())).isEqualTo("n[0-4]");
    assertThat(site.selector.leavesSpanned(site.choice.allocation())).isEqualTo(2);
    assertThat(site.selector.blocksSpanned(site.choice.allocation())).isZero();
  }

  @Test
  void aBlockClosedByAJobOpensWhenItEnds() {
    var site = new Site(eightNodes(Map.of(), BLOCKS));
    var ask = new Ask();
    ask.nodes = 2;
    ask.exclusive = Exclusive.TOPO;
    JobResources owner = site.start(ask.build());
    var copy = new NodeLoad(site.table);
    copy.copyFrom(site.load);

    assertThat(site.selector.blocksSpanned(owner)).isEqualTo(1);
    assertThat(site.choose(Ask.wholeNodes(5).build())).isEqualTo("nothing");
    copy.remove(owner);
    site.load.copyFrom(copy);
    assertThat(site.choose(Ask.wholeNodes(5).build())).isEqualTo("n[0,4-7]");
  }

  @Test
  void anOversubscribedCoreIsFreeOnlyWhenItsLastJobEnds() {
    var site = new Site(eightNodes(Map.of("OverSubscribe", "FORCE:2")));
    JobResources first = site.start(Resources.ofTasks(32));
    JobResources second = site.start(Resources.ofTasks(32));

    assertThat(site.choose(Resources.ofTasks(1))).isEqualTo("nothing");
    site.load.remove(first);
    assertThat(site.load.freeCpus()).isZero();
    assertThat(site.choose(Resources.ofTasks(1))).isEqualTo("n0");
    site.load.remove(second);
    assertThat(site.load.freeCpus()).isEqualTo(32);
  }

  @ParameterizedTest
  @CsvSource({
    "State, DOWN, 1, PartitionDown",
    "MaxNodes, 2, 3, PartitionNodeLimit",
    "MinNodes, 4, 3, PartitionNodeLimit",
    "State, UP, 9, PartitionConfig"
  })
  void namesWhyAJobWaitsForEver(String key, String value, int nodes, String reason) {
    Cluster cluster = eightNodes(Map.of(key, value));
    var selector = new Selector(NodeTable.of(cluster));

    assertThat(selector.admit(Ask.wholeNodes(nodes).build(), cluster.partitions().get(0), false))
        .isEqualTo(new Admission.WaitsForever(reason));
  }

  @Test
  void aTimeLimitIsRefusedOnlyWhereLimitsAreEnforced() {
    Cluster cluster = eightNodes(Map.of("MaxTime", "00:10:00"));
    Partition partition = cluster.partitions().get(0);
    var over = new TimeLimit(601);

    assertThat(PartitionChecks.checkTimeLimit(cluster, partition, new TimeLimit(600))).isEmpty();
    assertThat(PartitionChecks.checkTimeLimit(cluster, partition, over))
        .contains(new Admission.WaitsForever("PartitionTimeLimit"));
    assertThat(
            PartitionChecks.checkTimeLimit(
                cluster.withSettings(cluster.settings().with("EnforcePartLimits", "ALL")),
                partition,
                over))
        .contains(Refusals.TIME_LIMIT);
  }

  @ParameterizedTest
  @ValueSource(strings = {"(", "a&", "[a|b", "a*", "a*0", "a)", "[a|b]&[a|b]", "[[a]]", "c"})
  void aMalformedConstraintIsAnInvalidFeature(String text) {
    long[] both = {3};

    assertThat(Constraint.parse("[a|(a&b)]&b*2", both, name -> both)).isPresent();
    assertThat(Constraint.parse(text, both, name -> name.matches("[ab]") ? both : new long[1]))
        .isEmpty();
  }

  @Test
  void allocationsOutliveAReconfiguration() {
    var site = new Site(Cluster.uniform("n[1-3]", NodeSpec.of(4, 1000)));
    JobResources job = site.start(Resources.ofTasks(10));
    Cluster changed = Cluster.uniform("a,n[2-3]", NodeSpec.of(8, 1000));

    NodeTable table = site.table.next(changed);
    var load = new NodeLoad(table);
    load.add(job.without(0));

    assertThat(List.of(table.indexOf("n2"), table.indexOf("a"), table.indexOf("b")))
        .containsExactly(1, 3, -1);
    assertThat(table.exists(0)).isFalse();
    assertThat(Bits.toArray(table.members(changed.partitions().get(0)))).containsExactly(1, 2, 3);
    assertThat(load.freeCpus(table.existing())).isEqualTo(6 + 8);
    load.remove(job.only(2));
    load.remove(job.only(1));
    assertThat(load.freeCpus()).isEqualTo(new NodeLoad(table).freeCpus());
  }

  @ParameterizedTest
  @ValueSource(strings = {"flat", "tree"})
  void aChoiceOutlivesLaterChoicesAndChangesOfTheLoad(String topology) {
    var site = new Site(eightNodes(Map.of("Topology", topology), new Topology.Flat("flat"), TREE));
    JobResources early = site.start(Resources.ofTasks(1));
    var held = new Choice(site.table);
    NormalizedRequest rest = request(site.selector, site.table, Resources.ofTasks(31));
    site.selector.choose(rest, site.table.existing(), site.load, NodeRanking.NONE, held);

    site.load.remove(early);
    site.start(Resources.ofTasks(6));

    assertThat(held.cpus()).isEqualTo(31);
    assertThat(site.table.hostlist(held.allocation())).hasToString("n[0-7]");
    assertThat(held.allocation().cpus(0)).isEqualTo(3);
    assertThat(held.allocation().totalCpus()).isEqualTo(31);
  }

  @Test
  void misuseIsReported() {
    var site = new Site(eightNodes(Map.of()));
    JobResources job = site.start(Resources.ofTasks(32));

    assertThatIllegalStateException().isThrownBy(() -> site.load.add(job));
    assertThat(site.choose(Resources.ofTasks(1))).isEqualTo("nothing");
    assertThatIllegalStateException().isThrownBy(site.choice::allocation);
  }
}
