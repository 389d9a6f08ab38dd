package org.slurmtwin.conf.resolve;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.slurmtwin.model.Gres;

/**
 * A part of one of a node's resources, once Slurm has matched its Gres with gres.conf.
 *
 * <p>Each item of the Gres takes lines of its name and type until its count is reached. Lines that
 * are left over are dropped. If the lines fall short, the rest is a part with no line or device.
 *
 * @param type the line's spelling of the item's type; empty if the item has none
 */
public record NodeGres(String type, long count, List<String> devices, Optional<GresLine> line) {
  /** Whether this resource is a share of a GPU. */
  public static boolean isShared(String name) {
    return name.equals("shard") || name.equals("mps");
  }

  /** Returns the parts of one resource. */
  public static List<NodeGres> of(GresFile.Group group, String name) {
    List<NodeGres> parts = new ArrayList<>();
    List<GresLine> unused = group.linesOf(name);
    for (Gres item : group.nodeLine().spec().gres()) {
      long wanted = item.name().equals(name) ? item.count() : 0;
      List<GresLine> left = new ArrayList<>();
      for (GresLine line : unused) {
        if (wanted > 0 && (item.type().isEmpty() || item.type().equalsIgnoreCase(line.type()))) {
          long count = Math.min(wanted, line.count());
          int files = (int) Math.min(wanted, line.devices().size());
          String type = item.type().isEmpty() ? "" : line.type();
          parts.add(new NodeGres(type, count, line.devices().subList(0, files), Optional.of(line)));
          wanted -= count;
        } else {
          left.add(line);
        }
      }
      if (wanted > 0) {
        parts.add(new NodeGres(item.type(), wanted, List.of(), Optional.empty()));
      }
      unused = left;
    }
    return parts;
  }

  /** Returns the parts of the node's GPUs that count, which are those with a device. */
  public static List<NodeGres> gpus(GresFile.Group group) {
    return of(group, "gpu").stream().filter(part -> !part.devices().isEmpty()).toList();
  }

  public boolean hasMultipleFiles() {
    return line.filter(one -> one.entry().fields().has("MultipleFiles")).isPresent();
  }
}
