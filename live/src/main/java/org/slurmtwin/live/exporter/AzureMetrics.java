package org.slurmtwin.live.exporter;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Ascii;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slurmtwin.live.error.SourceException;
import org.slurmtwin.live.source.internal.Programs;

/** The metrics that come from CycleCloud's own programs. */
final class AzureMetrics {
  private static final Pattern PARTITION_OR_NODES =
      Pattern.compile("(?im)^(PartitionName|NodeName)=(\\S+)");

  private final Programs programs;

  AzureMetrics(Programs programs) {
    this.programs = programs;
  }

  List<MetricSnapshot> partitions() throws SourceException {
    Map<String, String> nodeLists =
        nodeLists(programs.read(AzureMetrics::text, "azslurm", "partitions"));
    var info =
        new GaugeFamily(
            "azslurm_partition_info",
            "Nodes that can be obtained for a partition.",
            "partition",
            "nodelist",
            "vm_size",
            "azure_count",
            "ncpus",
            "ngpus",
            "memory_gib");
    for (JsonNode row : programs.read(AzureMetrics::rows, "azslurm", "limits")) {
      String array = row.path("nodearray").asText();
      long quota =
          Math.min(
              row.path("family_available_count").asLong(),
              row.path("regional_available_count").asLong());
      info.add(
          row.path("available_count").asDouble(),
          array,
          nodeLists.getOrDefault(array, ""),
          row.path("vm_size").asText(),
          Long.toString(quota),
          row.path("ncpus").asText(),
          row.path("ngpus").asText(),
          row.path("memgb").asText().replaceAll("[^\\d.]", ""));
    }
    return GaugeFamily.snapshots(info);
  }

  /** azure.conf gives each partition's nodes on the line after it. */
  private static Map<String, String> nodeLists(String azureConf) {
    Map<String, String> lists = new HashMap<>();
    String partition = "";
    for (Matcher line = PARTITION_OR_NODES.matcher(azureConf); line.find(); ) {
      if (Ascii.equalsIgnoreCase(line.group(1), "PartitionName")) {
        partition = line.group(2);
      } else {
        lists.putIfAbsent(partition, line.group(2));
      }
    }
    return lists;
  }

  List<MetricSnapshot> region() throws SourceException {
    String region =
        programs
            .read(
                AzureMetrics::text, "jetpack", "config", "azure.metadata.compute.location", "None")
            .strip();
    return GaugeFamily.snapshots(
        new GaugeFamily("jetpack_cluster_info", "Where the cluster is.", "region").add(1, region));
  }

  private static String text(InputStream in) throws IOException {
    return new String(in.readNBytes(1 << 24), UTF_8);
  }

  private static JsonNode rows(InputStream in) throws IOException {
    JsonNode rows = new ObjectMapper().readTree(in);
    checkArgument(rows.isArray(), "it is no JSON list");
    return rows;
  }
}
