package example;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.Map;
import org.slurmtwin.conf.SlurmConf;
import org.slurmtwin.conf.edit.ConfWriter;
import org.slurmtwin.conf.generate.Generator;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.model.Topology;
import org.slurmtwin.model.cloud.CloudCluster;
import org.slurmtwin.topology.discover.Domains;

/** From a cloud cluster to Slurm's files, to a cluster, to JSON and back. */
final class Configuration {
  private Configuration() {}

  static Map<String, String> files(CloudCluster lab) {
    Topology scaleSets = Domains.fromScaleSets(lab).toTree("default").topology();
    return Generator.of(lab).all().withTopology(scaleSets).texts();
  }

  static Cluster throughText(Map<String, String> files) {
    Cluster cluster = SlurmConf.reader().parse(files).cluster();
    Map<String, String> rewritten = ConfWriter.write(cluster.with("KillWait", "60"));
    return SlurmConf.reader().parse(rewritten).cluster();
  }

  static Cluster throughJson(Cluster cluster) throws JsonProcessingException {
    ObjectMapper mapper = new ObjectMapper();
    String json = mapper.writeValueAsString(cluster);
    return mapper.readValue(json, Cluster.class);
  }
}
