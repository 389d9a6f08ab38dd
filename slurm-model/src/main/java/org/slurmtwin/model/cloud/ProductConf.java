package org.slurmtwin.model.cloud;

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
   * @param origin where the user wrote some of its keys, which Slurm may not know
   */
  record Line(String text, Optional<Origin> origin) {
    public static Line of(String text) {
      return new Line(text, Optional.empty());
    }
  }

  /** The product's name, for messages. */
  String product();

  /** Returns slurm.conf and the files beside it, by name. */
  Map<String, List<Line>> files(SlurmVersion version);

  /** The name of the file, among those, that declares the nodes and partitions. */
  String partitionFile();
}
