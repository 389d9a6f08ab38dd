package example;

import java.nio.file.Path;
import java.util.List;
import org.slurmtwin.conf.SlurmConf;
import org.slurmtwin.model.Cluster;

/** Lists each partition's nodes, with slurmtwin-slurm-conf alone. */
public final class Inventory {
  private Inventory() {}

  public static void main(String[] args) {
    partitions(Path.of(args[0])).forEach(System.out::println);
  }

  static List<String> partitions(Path slurmConf) {
    Cluster cluster = SlurmConf.read(slurmConf).cluster();
    return cluster.partitions().stream().map(p -> p.name() + ": " + p.nodes()).toList();
  }
}
