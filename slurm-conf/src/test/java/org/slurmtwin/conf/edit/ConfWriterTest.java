package org.slurmtwin.conf.edit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.slurmtwin.conf.SlurmConf;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.NodeSpec;
import org.slurmtwin.model.Settings;
import org.slurmtwin.model.SlurmVersion;
import org.slurmtwin.model.TreeTopology;

class ConfWriterTest {
  private static final Map<String, String> SITE =
      Map.of(
          "slurm.conf",
          """
          ClusterName=lab
          SlurmctldHost=ctl1(10.0.0.1)
          SlurmctldHost=ctl2
          Prolog=/etc/slurm/a.sh
          Prolog=/etc/slurm/b.sh
          GresTypes=gpu,shard,scratch
          TopologyPlugin=topology/tree
          NodeName=z[1-4] NodeAddr=10.0.1.[1-4] Boards=2 SocketsPerBoard=2 CoresPerSocket=4 RealMemory=9000 Weight=5 Features=a,b CpuSpecList=0-1
          NodeName=b,a NodeAddr=10.0.2.2,10.0.2.1 CPUs=2 RealMemory=10 Gres=scratch:no_consume:4G
          NodeName=g[1-3] Sockets=2 CoresPerSocket=8 ThreadsPerCore=2 RealMemory=1 Gres=gpu:a100:4,shard:16
          DownNodes=z2 State=DRAIN Reason="bad fan \\#2"
          NodeSet=fast Feature=a
          PartitionName=DEFAULT MaxTime=2-0
          PartitionName=main Nodes=fast,a,b Default=YES
          PartitionName=gpu Nodes=g[1-3] PriorityTier=3
          """,
          "gres.conf",
          """
          NodeName=g[1-2] Name=gpu Type=a100 File=/dev/nvidia[0-1] Cores=0-7
          NodeName=g[1-2] Name=gpu Type=a100 File=/dev/nvidia[2-3] Cores=8-15
          NodeName=g[1-2] Name=shard Count=16 File=/dev/nvidia[0-3]
          NodeName=g3 Name=gpu Type=a100 File=/dev/nvidia[0-2]
          """,
          "topology.conf",
          "SwitchName=s1 Nodes=z[1-4],a,b\nSwitchName=s2 Nodes=g[1-3]\nSwitchName=top Switches=s[1-2]\n");

  private static Cluster read(Map<String, String> files) {
    return SlurmConf.reader().parse(files).cluster();
  }

  @Test
  void aSiteComesBackEqual() {
    Map<String, String> written = ConfWriter.write(read(SITE));
    assertThat(read(written)).isEqualTo(read(SITE));
    assertThat(written.get("slurm.conf"))
        .contains("Prolog=/etc/slurm/a.sh\nProlog=/etc/slurm/b.sh\n")
        .containsPattern("NodeName=a,b .*NodeAddr=10.0.2.1,10.0.2.2");
  }

  @ParameterizedTest
  @EnumSource(SlurmVersion.class)
  void aTopologyIsWrittenAsItsReleaseReadsIt(SlurmVersion version) {
    Map<String, String> files =
        new ConfBuilder("lab", version)
            .controller("ctl")
            .set("SelectType", "select/cons_tres")
            .nodes("n[1-2]", "CPUs=2")
            .partition("p", "Nodes=ALL")
            .build();
    var tree =
        new TreeTopology(
            "any", List.of(new TreeTopology.Switch("s", Hostlist.parse("n[1-2]"), List.of())));
    Cluster cluster = SlurmConf.reader().version(version).parse(files).cluster().withTopology(tree);
    Map<String, String> written = ConfWriter.write(cluster);
    assertThat(written).containsOnlyKeys("slurm.conf", "topology.conf");
    assertThat(SlurmConf.reader().version(version).parse(written).cluster()).isEqualTo(cluster);
  }

  @Test
  void aValueCannotAddALine() {
    Cluster cluster =
        Cluster.uniform(
            "n1",
            NodeSpec.of(1, 1).withSettings(Settings.of(Map.of("Reason", "x\nProlog=/bin/evil"))));
    assertThatThrownBy(() -> ConfWriter.write(cluster)).hasMessageContaining("line break");
  }

  @Test
  void aTopologyMayNameOnlyTheClustersNodes() {
    var tree =
        new TreeTopology(
            "t", List.of(new TreeTopology.Switch("s", Hostlist.parse("n[1-3]"), List.of())));
    assertThatThrownBy(() -> Cluster.uniform("n[1-2]", NodeSpec.of(1, 1)).withTopology(tree))
        .hasMessageContaining("n3");
  }
}
