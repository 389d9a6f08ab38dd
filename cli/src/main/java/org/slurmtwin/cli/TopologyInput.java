package org.slurmtwin.cli;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.slurmtwin.conf.syntax.SourceText;
import org.slurmtwin.conf.syntax.Sources;
import org.slurmtwin.conf.topology.TopologyFile;
import org.slurmtwin.io.InputFiles;
import org.slurmtwin.topology.discover.RawData;

/** Reads the files of the topology commands. */
final class TopologyInput {
  private static final int MOST_DUMP_BYTES = 512 << 20;
  private static final int FIRST_BYTES = 8 << 20;

  private TopologyInput() {}

  static RawData dump(Path file) throws IOException {
    long size = Files.size(file);
    if (size > Sources.MAX_BYTES && size <= MOST_DUMP_BYTES) {
      // A wrong file of this size would fill a small heap before its first line is judged.
      try (InputStream in = Files.newInputStream(file)) {
        SourceText.refuseEndlessLine(file.toString(), in.readNBytes(FIRST_BYTES));
      }
    }
    return new RawData(file.toString(), text(file, MOST_DUMP_BYTES));
  }

  static TopologyFile topologies(Path file) throws IOException {
    return TopologyFile.read(file.toString(), text(file));
  }

  static String text(Path file) throws IOException {
    return text(file, Sources.mostBytesOf(file));
  }

  private static String text(Path file, int mostBytes) throws IOException {
    return SourceText.decode(file.toString(), InputFiles.read(file, mostBytes)).text();
  }
}
