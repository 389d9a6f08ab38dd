package org.slurmtwin.model.cloud;

import com.google.common.collect.ImmutableSortedMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slurmtwin.model.Internal;
import org.slurmtwin.model.Origin;
import org.slurmtwin.model.SlurmVersion;

/** The Slurm configuration that a cloud's product derives from its user's file. */
@Internal
public interface ProductConf extends SlurmSetup {
  /**
   * A line of a file.
   *
   * @param origins where the user wrote some of its keys, by the column at which each begins here
   */
  record Line(String text, ImmutableSortedMap<Integer, Origin> origins) {
    public static Line of(String text) {
      return new Line(text, ImmutableSortedMap.of());
    }

    public static Line of(String text, Origin origin) {
      return new Line(text, ImmutableSortedMap.of(0, origin));
    }

    /** The user's key that a fault in this column is most likely due to. */
    public Optional<Origin> originAt(int column) {
      return Optional.ofNullable(origins.floorEntry(column))
          .or(() -> Optional.ofNullable(origins.firstEntry()))
          .map(Map.Entry::getValue);
    }
  }

  /** The product's name, for messages. */
  String product();

  /** Returns slurm.conf and the files beside it, by name. */
  Map<String, List<Line>> files(SlurmVersion version);

  /** The lines of slurmdbd.conf, with no password; none unless slurmdbd runs on a controller. */
  List<Line> slurmdbd();

  /** The name of the file, among those, that declares the nodes and partitions. */
  String partitionFile();
}
