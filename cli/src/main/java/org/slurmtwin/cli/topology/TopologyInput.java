package org.slurmtwin.cli.topology;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.slurmtwin.conf.syntax.SourceText;
import org.slurmtwin.conf.syntax.Sources;
import org.slurmtwin.conf.topology.TopologyFile;
import org.slurmtwin.io.InputFiles;
import org.slurmtwin.io.TextFiles;
import org.slurmtwin.topology.discover.RawData;

/** Reads the files of the topology commands. */
final class TopologyInput {
  private static final int MOST_DUMP_BYTES = 512 << 20;
  private static final int FIRST_BYTES = 8 << 20;

  private TopologyInput() {}

  static RawData dump(Path file) throws IOException {
    long size = Files.size(file);
    if (size > InputFiles.MOST_BYTES && size <= MOST_DUMP_BYTES) {
      // A wrong file of this size would fill a small heap before its first line is judged.
      try (InputStream in = TextFiles.open(file)) {
        SourceText.refuseEndlessLine(
            file.toString(), new String(in.readNBytes(FIRST_BYTES), UTF_8));
      }
    }
    String text = TextFiles.read(file, MOST_DUMP_BYTES);
    SourceText.refuseEndlessLine(file.toString(), text);
    return new RawData(file.toString(), text);
  }

  static TopologyFile topologies(Path file) {
    return TopologyFile.read(file.toString(), text(file));
  }

  /** Slurm reads these files too, so they are decoded as slurm.conf is. */
  static String text(Path file) {
    InputFiles.refuseFolder(file);
    return Sources.onDisk(file).readMain().text();
  }
}
