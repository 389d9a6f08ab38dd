package org.slurmtwin.cloud.catalog;

import com.google.common.base.Ascii;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.slurmtwin.io.Findings;
import org.slurmtwin.io.Tree;

/**
 * The sizes in what {@code aws ec2 describe-instance-types} prints, or in ParallelCluster's
 * instance-types-data.json, which has the same records by name.
 */
final class InstanceTypes {
  private InstanceTypes() {}

  /** Returns the records of instance types; none if the JSON is of another kind. */
  static List<Tree> in(Tree json) {
    Tree list = json.kind() == Tree.Kind.LIST ? json : json.get("InstanceTypes");
    Collection<Tree> all = list.isPresent() ? list.items() : json.fields().values();
    return all.stream().filter(type -> type.get("InstanceType").isPresent()).toList();
  }

  static List<SizeRow> read(List<Tree> types, VmCatalog known, Findings findings) {
    List<SizeRow> rows = new ArrayList<>();
    for (Tree type : types) {
      Map<SizeColumn, String> cells = new EnumMap<>(SizeColumn.class);
      cells.put(SizeColumn.NAME, type.get("InstanceType").text());
      Tree cpu = type.get("VCpuInfo");
      OptionalLong vcpus = cpu.get("DefaultVCpus").whole("DefaultVCpus", 1, 65_535, findings);
      OptionalLong threads =
          cpu.get("DefaultThreadsPerCore").whole("DefaultThreadsPerCore", 1, 8, findings);
      vcpus.ifPresent(count -> cells.put(SizeColumn.VCPUS, Long.toString(count)));
      if (vcpus.isPresent() && threads.isPresent()) {
        cells.put(
            SizeColumn.PCPUS, Long.toString(Math.max(1, vcpus.getAsLong() / threads.getAsLong())));
      }
      type.get("MemoryInfo")
          .get("SizeInMiB")
          .whole("SizeInMiB", 16, 1_000_000_000, findings)
          .ifPresent(mib -> cells.put(SizeColumn.MEMORY_GIB, Double.toString((double) mib / 1024)));
      addGpus(type.get("GpuInfo"), cells, findings);
      var row = new SizeRow(cells);
      row.check(known, type.place(), findings);
      rows.add(row);
    }
    return rows;
  }

  /** ParallelCluster tells Slurm of NVIDIA's GPUs only. */
  private static void addGpus(Tree info, Map<SizeColumn, String> cells, Findings findings) {
    long count = 0;
    for (Tree gpu : info.get("Gpus").items()) {
      if (gpu.get("Manufacturer").text().equalsIgnoreCase("NVIDIA")) {
        count += gpu.get("Count").whole("Count", 0, 1024, findings).orElse(0);
        cells.put(SizeColumn.GPU_TYPE, Ascii.toLowerCase(gpu.get("Name").text()).replace(" ", ""));
      }
    }
    if (info.isPresent()) {
      cells.put(SizeColumn.GPUS, Long.toString(count));
    }
  }
}
