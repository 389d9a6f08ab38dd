package org.slurmtwin.cloud.aws;

import com.google.common.collect.ImmutableMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.slurmtwin.cloud.autoscaler.Autoscaler;
import org.slurmtwin.cloud.product.ConfKeys;
import org.slurmtwin.cloud.product.Product;
import org.slurmtwin.model.SlurmVersion;
import org.slurmtwin.model.internal.Behavior;

/** What ParallelCluster sets up from a configuration. */
record ParallelCluster(
    List<Line> main,
    List<Line> partitions,
    List<Line> gres,
    List<Line> slurmdbd,
    boolean schedulesMemory,
    Autoscaler autoscaler,
    List<String> assumptions)
    implements Product {
  static final String PARTITION_FILE = "slurm_parallelcluster.conf";

  @Override
  public String product() {
    return "ParallelCluster";
  }

  @Override
  public String partitionFile() {
    return PARTITION_FILE;
  }

  @Override
  public Map<String, List<Line>> files(SlurmVersion version) {
    List<Line> conf = new ArrayList<>(main);
    if (!version.has(Behavior.CLOUD_NODES_ARE_SHOWN)) {
      conf.add(0, Line.of("PrivateData=cloud"));
    }
    ConfKeys cgroup =
        new ConfKeys()
            .set("ConstrainCores", "yes")
            .set("ConstrainRAMSpace", schedulesMemory ? "yes" : "");
    return ImmutableMap.of(
        "slurm.conf",
        conf,
        PARTITION_FILE,
        partitions,
        "gres.conf",
        gres,
        "cgroup.conf",
        cgroup.lines());
  }
}
